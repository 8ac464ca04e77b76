// Package document owns the files that the editor has open: their unsaved content, the history of
// their edits, saving, changes on disk, and recovery after a crash. It knows no world and no component.
package document

import (
	"path"
	"strings"

	"github.com/zeebo/xxh3"

	"rengine/internal/scenedoc"
)

// Content is one version of a file: a Text, or a *scenedoc.Document that is never changed again.
type Content interface{ String() string }

// Text is the content of any file but a scene. It may be binary.
type Text string

func (t Text) String() string { return string(t) }

// Conflict is why a file's version on disk cannot simply replace the editor's, or be replaced by it.
type Conflict uint8

// The conflicts.
const (
	NoConflict Conflict = iota
	BothChanged
	Deleted
	Unreadable // as with a merge's markers in a scene
)

// File is an open file.
type File struct {
	// Path is in the project, with slashes.
	Path string
	// Conflict keeps the file from being saved until it is resolved.
	Conflict Conflict
	// Cause says why it is Unreadable.
	Cause error

	content, saved Content
	base           uint64 // the hash of what was on disk when saved was
	seen           uint64 // the hash of what caused the conflict
}

// Content returns the file as edited.
func (f *File) Content() Content { return f.content }

// Scene returns the content if it is a scene, or nil.
func (f *File) Scene() *scenedoc.Document {
	doc, _ := f.content.(*scenedoc.Document)
	return doc
}

// Dirty reports whether the file has unsaved edits.
func (f *File) Dirty() bool { return f.content != f.saved }

// IsScene reports whether a path is that of a scene.
func IsScene(file string) bool { return strings.EqualFold(path.Ext(file), ".rscene") }

// InAssetFolder reports whether a path is in one of the folders that games load from.
func InAssetFolder(file string) bool {
	top, _, _ := strings.Cut(strings.ToLower(file), "/")
	return top == "assets" || top == "scenes"
}

// absent is the hash of a file that is not there.
const absent = 0

func hashOf(data []byte) uint64 { return max(xxh3.Hash(data), absent+1) }

// parse returns a scene that cannot be read as a Text, with the reason.
func parse(file string, data []byte) (Content, error) {
	if !IsScene(file) {
		return Text(data), nil
	}
	doc, err := scenedoc.Parse(file, data)
	if err != nil {
		return Text(data), err
	}
	return doc, nil
}
