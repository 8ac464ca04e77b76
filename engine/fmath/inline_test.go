package fmath_test

import (
	"os/exec"
	"strings"
	"testing"
)

func TestHotMethodsCanBeInlined(t *testing.T) {
	output, err := exec.Command("go", "build", "-gcflags=-m", ".").CombinedOutput()
	if err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	names := strings.Fields("Abs Sqrt Clamp Lerp ToInt Vec3.Cross Mat3.MulVec (*Rand).Uint64 (*Rand).Float32")
	for _, vector := range []string{"Vec2.", "Vec3.", "Vec4."} {
		for method := range strings.FieldsSeq("Add Sub Mul Scale Neg Dot Length LengthSquared Normalize Lerp Min Max") {
			names = append(names, vector+method)
		}
	}
	for _, name := range names {
		if !strings.Contains(string(output), "can inline "+name+"\n") {
			t.Errorf("%s is too big to inline", name)
		}
	}
}
