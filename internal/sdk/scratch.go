package sdk

import (
	"os"
	"path/filepath"
	"time"

	"golang.org/x/mod/modfile"

	"rengine/internal/atomicfile"
	"rengine/internal/project"
)

// scratchLife is how long the scratch project of another rengine, or the folder of a job, is kept unused.
const scratchLife = 24 * time.Hour

// Scratch returns a project in the user's cache folder, with no scripts or
// scenes, for commands that need the engine's source and have no project.
func Scratch() (*project.Project, error) {
	cache, err := os.UserCacheDir()
	if err != nil {
		return nil, err
	}
	parent := filepath.Join(cache, "rengine", "scratch")
	p := &project.Project{Dir: filepath.Join(parent, Hash())}
	if p.Module, err = modfile.Parse("go.mod", goMod("scratch"), nil); err != nil {
		return nil, err
	}
	unlock, err := Lock(p, "module")
	if err != nil {
		return nil, err
	}
	defer unlock()
	_ = os.Chtimes(p.Dir, time.Time{}, time.Now())
	if sums, _ := os.ReadFile(p.Path("go.sum")); len(sums) < len(Sums()) { // it is written last, and a kill may cut it short
		atomicfile.Sweep(parent, "*", scratchLife)
		if err := write(p.Dir, inOrder(ModuleFiles("scratch"))); err != nil {
			return nil, err
		}
	}
	return p, Restore(p)
}
