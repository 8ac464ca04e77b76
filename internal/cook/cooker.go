// Package cook turns a project's files into cooked assets while it is developed.
// It finds them whatever their letter case or past moves, runs the cooker of each,
// keeps the results in a cache, and notices changes. It knows no file format, and a
// release does not link it.
package cook

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"rengine/engine/ecs"
	"rengine/internal/assetid"
)

// Cooker cooks one kind of file.
type Cooker struct {
	// Kind selects the decoder given to asset.Register.
	Kind string
	// Extensions are in lower case, with the dot.
	Extensions []string
	// Key describes all that the result depends on besides files, such as the
	// cooker's version. If it is nil, results are never cached.
	Key func() string
	// Cook may run on several goroutines at once. Its error gets the file's path
	// put before it, unless it holds the path already.
	Cook func(job *Job) ([]byte, error)
}

// Job is the cooking of one file. It notes each file that the cooker asks
// about, found or not, and a change to any of them cooks the file again.
type Job struct {
	Path string // in the project, as it is spelt on disk
	Data []byte

	folder *Folder
	record record
	seen   map[string]bool
}

// record is what a job learnt besides its result.
type record struct {
	Inputs     []input // the file itself first
	References []string
	Warnings   []string
}

// input is one question about a file, and its answer.
type input struct {
	ID    ecs.AssetID
	Name  string
	Found string // the path on disk; empty if there was no such file
	Hash  uint64 // of the content; zero if only the file's presence mattered
}

func (j *Job) first(question, name string) bool {
	seen := j.seen[question+name]
	j.seen[question+name] = true
	return !seen
}

// Find returns where the file with this project path is now.
func (j *Job) Find(name string) (string, error) {
	id := assetid.OfFile(name)
	found, err := j.folder.find(id, name)
	if j.first("find ", name) {
		j.record.Inputs = append(j.record.Inputs, input{ID: id, Name: name, Found: found})
	}
	return found, err
}

// ReadFile returns the content of a file by its project path.
func (j *Job) ReadFile(name string) ([]byte, error) {
	in, data, err := j.folder.readInput(assetid.OfFile(name), name)
	if j.first("read ", name) {
		j.record.Inputs = append(j.record.Inputs, in)
	}
	return data, err
}

// Beside returns where the file is that another, at the project path from, names
// by a relative path. It is found even if one of the two has moved without the other.
func (j *Job) Beside(from, relative string) (string, error) {
	relative = strings.ReplaceAll(relative, `\`, "/")
	if absolute(relative) {
		return "", fmt.Errorf("%s is %w; put the file beside %s and name it by a relative path", relative, ErrOutside, path.Base(from))
	}
	found, err := j.Find(path.Join(path.Dir(from), relative))
	if err == nil {
		return found, nil
	}
	for _, former := range j.folder.formerPaths(from) {
		if found, err := j.Find(path.Join(path.Dir(former), relative)); err == nil {
			return found, nil
		}
	}
	return "", err
}

// Reference returns the ID of another asset, which will be loaded with this one.
// The ID is good even with an error, which says that no such file exists: the game
// then shows a placeholder and reports it, and Pack fails.
func (j *Job) Reference(name string) (ecs.AssetID, error) {
	file, _ := assetid.Split(name)
	if name == "" || needsNoFile(file) {
		return assetid.Of(name), nil
	}
	if j.first("refer ", file) {
		j.record.References = append(j.record.References, file)
	}
	return j.folder.Resolve(name)
}

// IsAsset reports whether a file that Find or Beside gave can be loaded by itself, and so be given to Reference.
func (j *Job) IsAsset(found string) bool {
	return !j.folder.single && inAssetFolder(found) && j.folder.cookerFor(found) != nil
}

// Warn notes something that the user should know, though the file cooks.
func (j *Job) Warn(format string, args ...any) {
	const most = 20
	if text := fmt.Sprintf(format, args...); len(j.record.Warnings) < most && !slices.Contains(j.record.Warnings, text) {
		j.record.Warnings = append(j.record.Warnings, text)
	}
}
