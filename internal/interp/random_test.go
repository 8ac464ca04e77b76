package interp_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"rengine/internal/interp"
	"rengine/internal/interp/randomgo"
)

func TestRandomProgramsPrintWhatCompiledOnesDo(t *testing.T) {
	compareRandomPrograms(t, 0, 200)
}

func compareRandomPrograms(t *testing.T, first, count uint64) {
	const separator = "--- end of program ---\n"
	var (
		all, calls strings.Builder
		scripts    []string
	)
	for seed := first; seed < first+count; seed++ {
		text, entry := randomgo.Program(seed)
		all.WriteString(text)
		fmt.Fprintf(&calls, "%s()\nfmt.Print(%q)\n", entry, separator)
		scripts = append(scripts, randomgo.Header+text+"func main() { "+entry+"() }\n")
	}
	outputs := strings.Split(runNatively(t, randomgo.Header+all.String()+"func main() {\n"+calls.String()+"}\n"), separator)
	dir, refused := t.TempDir(), 0
	defer func() { t.Logf("%d programs, %d refused", count, refused) }()
	for i, script := range scripts {
		got, err := interpret(t, write(t, dir, "main.go", script))
		if interp.ExitCode(err) == 3 && strings.Contains(err.Error(), "compiled builds differ") && refused < int(count)/50 {
			refused++
		} else if err != nil || got != outputs[i] {
			t.Errorf("seed %d: error %v; %s", first+uint64(i), err, firstDifference(got, outputs[i]))
		}
	}
}

// runNatively compiles and runs a file. The go command sees it at a fixed path, so it keeps the result in its cache.
func runNatively(t *testing.T, text string) string {
	t.Helper()
	dir := write(t, t.TempDir(), "main.go", text)
	virtual, _ := filepath.Abs("testdata/native.go")
	overlay, _ := json.Marshal(map[string]any{"Replace": map[string]string{virtual: filepath.Join(dir, "main.go")}})
	write(t, dir, "overlay.json", string(overlay))
	var stderr bytes.Buffer
	command := exec.Command("go", "run", "-overlay", filepath.Join(dir, "overlay.json"), virtual)
	command.Stderr = &stderr
	out, err := command.Output()
	if err != nil {
		t.Fatalf("go run: %v\n%s", err, &stderr)
	}
	return string(out)
}
