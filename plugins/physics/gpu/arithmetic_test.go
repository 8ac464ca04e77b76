package gpu

import (
	"bytes"
	"os/exec"
	"strings"
	"testing"

	"rengine/internal/testenv"
	"rengine/internal/vk"
	"rengine/shaders/physics"
)

func TestAShaderAsksForTheArithmeticThatItsDeviceOffers(t *testing.T) {
	file, err := physics.Compiled.ReadFile("spirv/Place.spv")
	if err != nil {
		t.Fatal(err)
	}
	code := make([]uint32, len(file)/4)
	copy(vk.Bytes(code), file)
	for offered := range uint32(4) {
		controls := vk.PhysicalDeviceFloatControlsProperties{ShaderRoundingModeRTEFloat32: offered & 1, ShaderSignedZeroInfNanPreserveFloat32: offered >> 1}
		run := func(program string, args ...string) string {
			command := exec.Command(testenv.Program(t, program), append(args, "-")...)
			command.Stdin = bytes.NewReader(vk.Bytes(declareArithmetic(code, &controls)))
			output, err := command.CombinedOutput()
			if err != nil {
				t.Fatalf("%s, with controls %02b: %v\n%s", program, offered, err, output)
			}
			return string(output)
		}
		run("spirv-val", "--target-env", "vulkan1.3")
		text := run("spirv-dis")
		for bit, mode := range []string{"RoundingModeRTE 32", "SignedZeroInfNanPreserve 32"} {
			if got, want := strings.Contains(text, mode), offered>>bit&1 != 0; got != want {
				t.Errorf("with controls %02b, %s is declared: %v", offered, mode, got)
			}
		}
	}
}
