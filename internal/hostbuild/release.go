package hostbuild

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"rengine/internal/atomicfile"
	"rengine/internal/project"
	"rengine/internal/sdk"
	"rengine/internal/toolchain"
)

const packFile = "game.pack"

// BuildRelease writes one executable that holds the compiled scripts and the
// cooked data. It returns the file's path and size. An output that is empty
// or a folder gets a name from the project and the target.
func BuildRelease(p *project.Project, target toolchain.Target, server bool, output string) (path string, size int, err error) {
	host := Host{Kind: Release, Draws: !server, Target: target}
	if path, err = host.outputPath(p, output); err != nil {
		return "", 0, err
	}
	pack, err := cook(p)
	if err != nil {
		return "", 0, err
	}
	code, content, err := p.Fingerprints(sdk.Hash())
	if err != nil {
		return "", 0, err
	}
	executable, err := host.build(p, func(game sources) (map[string][]byte, error) {
		return map[string][]byte{"main.go": host.releaseMain(p, game, code, content), packFile: pack}, nil
	})
	if err != nil {
		return "", 0, err
	}
	data, err := os.ReadFile(executable)
	if err != nil {
		return "", 0, err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return "", 0, err
	}
	return path, len(data), atomicfile.Write(path, data, 0o755)
}

// cook returns the project's scenes and assets as a pack. Scenes are checked
// against the scripts' own schemas, so a host with the scripts compiled in does
// the work; it needs neither the interpreter nor a C compiler.
func cook(p *project.Project) ([]byte, error) {
	cooker := Development(Native, false)
	executable, err := cooker.Compile(p)
	if err != nil {
		return nil, err
	}
	inspection, err := cooker.Inspect(p)
	if err != nil {
		return nil, err
	}
	if err := inspection.Admit(); err != nil {
		return nil, err
	}
	pack, err := os.CreateTemp(p.Work(), "*.pack")
	if err != nil {
		return nil, err
	}
	pack.Close()
	defer os.Remove(pack.Name())
	if err := inspection.Cook(p, executable, pack.Name()); err != nil {
		return nil, err
	}
	return os.ReadFile(pack.Name())
}

func (h Host) outputPath(p *project.Project, output string) (string, error) {
	name := sdk.Slug(p.Name)
	if !h.Draws {
		name += "-server"
	}
	if h.Target != toolchain.Here() {
		name += "-" + h.Target.OS + "-" + h.Target.Arch
	}
	name += h.Target.Suffix()
	if output == "" {
		output = project.Shown(p.Path("dist", name))
	} else if info, err := os.Stat(output); err == nil && info.IsDir() || os.IsPathSeparator(output[len(output)-1]) {
		output = filepath.Join(output, name)
	}
	return output, checkReplaceable(output)
}

// checkReplaceable keeps a slip in -o from destroying anything but a build.
func checkReplaceable(path string) error {
	file, err := os.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	defer file.Close()
	start, err := io.ReadAll(io.LimitReader(file, 4))
	if err != nil || len(start) == 0 {
		return err
	}
	for _, magic := range []string{"\x7fELF", "MZ", "\xcf\xfa\xed\xfe"} {
		if bytes.HasPrefix(start, []byte(magic)) {
			return nil
		}
	}
	return fmt.Errorf("%s exists and is not an executable, so it was left alone; choose another name with -o", path)
}
