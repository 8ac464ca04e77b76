package scenemerge

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"rengine/internal/atomicfile"
	"rengine/internal/scenedoc"
)

// Attributes is the line of .gitattributes that sends scenes to the driver.
const Attributes = "*.rscene merge=rscene\n"

const (
	driverKey       = "merge.rscene.driver"
	driverArguments = " merge-scene %O %A %B %P"
	// lineDriver stands in once the program is moved or deleted. After a driver that cannot run,
	// git reports a conflict but leaves our side in the file, with no sign of theirs.
	lineDriver = "git merge-file -L ours -L base -L theirs %A %O %B"
)

// Install names the running program as the merge driver in the git repository that holds dir.
// It does nothing without git, outside a repository, or if the user has set a driver of their own.
func Install(dir string) error {
	program, err := os.Executable()
	if err != nil {
		return fmt.Errorf("setting up the scene merge driver: %w", err)
	}
	// Git expands the % signs and then hands the line to a shell.
	quoted := "'" + strings.NewReplacer("'", `'\''`, "%", "%%").Replace(filepath.ToSlash(program)) + "'"
	driver := "test -x " + quoted + " || exec " + lineDriver + "; " + quoted + driverArguments
	old, err := currentDriver(dir, "--local") // fails outside a repository
	if err == nil && old == "" {
		old, err = currentDriver(dir, "--includes")
	}
	if err != nil || old == driver || old != "" && !strings.HasSuffix(old, driverArguments) {
		return nil
	}
	if output, err := exec.Command("git", "-C", dir, "config", "--local", driverKey, driver).CombinedOutput(); err != nil {
		return fmt.Errorf("setting up the scene merge driver: %w: %s", err, bytes.TrimSpace(output))
	}
	return nil
}

func currentDriver(dir, scope string) (string, error) {
	output, err := exec.Command("git", "-C", dir, "config", scope, "--default", "", "--get", driverKey).Output()
	return strings.TrimSpace(string(output)), err
}

// Files merges as git asks a driver to: it reads three files and leaves the result in ours.
// The name is the scene's path, for messages. The error of a conflict names each entity and
// field, and the file then has conflict markers around those alone.
func Files(name, base, ours, theirs string) error {
	var data [3][]byte
	for i, path := range []string{base, ours, theirs} {
		var err error
		if data[i], err = scenedoc.ReadFile(path); err != nil {
			return err
		}
	}
	merged, conflict := mergeBytes(name, data[0], data[1], data[2])
	if merged == nil || bytes.Equal(merged, data[1]) {
		return conflict
	}
	return errors.Join(conflict, atomicfile.Write(ours, merged, 0o644))
}

// mergeBytes returns the new content, or nil if there is none, and an error unless the merge is clean.
func mergeBytes(name string, base, ours, theirs []byte) ([]byte, error) {
	result, err := parseAndMerge(name, base, ours, theirs)
	if err != nil {
		merged, lineErr := mergeLines(base, ours, theirs)
		return merged, errors.Join(fmt.Errorf("%w\n%s was merged by lines instead; look it over before you commit", err, name), lineErr)
	}
	merged, other := []byte(result.Ours.String()), []byte(result.Theirs.String())
	if len(result.Conflicts) == 0 {
		return merged, nil
	}
	if !bytes.Equal(merged, other) {
		// With no common ancestor, git marks exactly the lines in which the two differ.
		merged, err = mergeLines(nil, merged, other)
	}
	prefix := name + ": conflict in "
	return merged, errors.Join(errors.New(prefix+strings.Join(result.Conflicts, "\n"+prefix)), err)
}

func parseAndMerge(name string, base, ours, theirs []byte) (Result, error) {
	o, err := scenedoc.Parse(name+" (ours)", ours)
	if err != nil {
		return Result{}, err
	}
	t, err := scenedoc.Parse(name+" (theirs)", withNewlinesOf(ours, theirs))
	if err != nil {
		return Result{}, err
	}
	b := scenedoc.New(name) // both branches added the file
	if len(base) > 0 {
		if b, err = scenedoc.Parse(name+" (common ancestor)", withNewlinesOf(ours, base)); err != nil {
			return Result{}, err
		}
	}
	return Merge(b, o, t)
}

func withNewlinesOf(model, text []byte) []byte {
	text = bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n"))
	if bytes.Contains(model, []byte("\r\n")) {
		return bytes.ReplaceAll(text, []byte("\n"), []byte("\r\n"))
	}
	return text
}

// mergeLines is git's own merge of text, conflict markers included.
func mergeLines(base, ours, theirs []byte) ([]byte, error) {
	dir, err := os.MkdirTemp("", "rscene-merge")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	for name, data := range map[string][]byte{"base": base, "ours": ours, "theirs": theirs} {
		if err := os.WriteFile(filepath.Join(dir, name), data, 0o600); err != nil {
			return nil, err
		}
	}
	command := exec.Command("git", "-c", "merge.conflictStyle=merge", "merge-file", "-p", "ours", "base", "theirs")
	command.Dir = dir
	merged, err := command.Output()
	// An exit status up to 127 is the number of conflicts.
	if status := command.ProcessState.ExitCode(); status < 0 || status > 127 {
		return nil, fmt.Errorf("git merge-file: %w", err)
	}
	return merged, nil
}
