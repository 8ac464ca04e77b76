package hostbuild

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"rengine/internal/atomicfile"
	"rengine/internal/project"
	"rengine/internal/sdk"
	"rengine/internal/shipping"
	"rengine/internal/toolchain"
)

// program is the executable's name in an archive, without a suffix.
func (o Order) program(p *project.Project) string {
	if o.Server {
		return sdk.Slug(p.Name) + "-server"
	}
	return sdk.Slug(p.Name)
}

// outputs settles where the release goes, before anything is built.
func (o Order) outputs(p *project.Project) (Built, error) {
	name := o.program(p)
	if o.Target != toolchain.Here() {
		name += "-" + o.Target.OS + "-" + o.Target.Arch
	}
	name += o.Target.Suffix()
	built := Built{Executable: o.Output}
	if o.Output == "" {
		built.Executable = project.Shown(p.Path("dist", name))
	} else if info, err := os.Stat(o.Output); err == nil && info.IsDir() || os.IsPathSeparator(o.Output[len(o.Output)-1]) {
		built.Executable = filepath.Join(o.Output, name)
	}
	switch named := shipping.FormatOf(built.Executable); {
	case named != "" && o.Archive != "" && named != o.Archive:
		return Built{}, fmt.Errorf("-o %s names a %s, and --archive asks for a %s", o.Output, named, o.Archive)
	case named != "":
		built = Built{Archive: built.Executable}
	case o.Archive != "":
		built.Archive = strings.TrimSuffix(built.Executable, ".exe") + "." + string(o.Archive)
	}
	return built, errors.Join(checkReplaceable(built.Executable), checkReplaceable(built.Archive))
}

func (o Order) deliver(p *project.Project, built Built, executable, notices []byte) error {
	if err := writeOutput(built.Executable, executable, 0o755); err != nil || built.Archive == "" {
		return err
	}
	folder := strings.TrimSuffix(o.program(p)+"-"+p.Release.Version, "-") + "/"
	archive, err := shipping.FormatOf(built.Archive).Archive(
		shipping.File{Name: folder + o.program(p) + o.Target.Suffix(), Data: executable, Mode: 0o755},
		shipping.File{Name: folder + "THIRD-PARTY-NOTICES.txt", Data: notices, Mode: 0o644})
	if err != nil {
		return err
	}
	return writeOutput(built.Archive, archive, 0o644)
}

func writeOutput(path string, data []byte, mode fs.FileMode) error {
	if path == "" {
		return nil
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	return atomicfile.Write(path, data, mode)
}

// checkReplaceable keeps a slip in -o from destroying anything but a build.
func checkReplaceable(path string) error {
	info, err := os.Stat(path)
	if errors.Is(err, fs.ErrNotExist) || err == nil && !info.IsDir() && info.Size() == 0 {
		return nil
	}
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	if shipping.FormatOf(path) != "" {
		if shipping.IsOwnArchive(file, path) {
			return nil
		}
		return fmt.Errorf("%s exists and is not an archive of a release, so it was left alone; choose another name with -o", path)
	}
	start, err := io.ReadAll(io.LimitReader(file, 4))
	if err != nil {
		return err
	}
	for _, magic := range []string{"\x7fELF", "MZ", "\xcf\xfa\xed\xfe"} {
		if bytes.HasPrefix(start, []byte(magic)) {
			return nil
		}
	}
	return fmt.Errorf("%s exists and is not an executable, so it was left alone; choose another name with -o", path)
}
