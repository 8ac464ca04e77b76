package document

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"rengine/internal/atomicfile"
	"rengine/internal/scenedoc"
)

// MaxBytes is the size of the largest file that can be opened.
const MaxBytes = scenedoc.MaxBytes

// ErrConflict is wrapped by the error of saving a file that has changed on disk.
var ErrConflict = errors.New("it has changed on disk, so it was not saved; choose which version to keep")

// Store is the open files of one project. It is for one goroutine.
type Store struct {
	History
	// Plugins are folders whose assets and scenes are read where the project has none of its own.
	// They are never written: saving one of their files makes a copy in the project.
	Plugins []string

	root     string
	files    []*File
	revision uint64
}

// NewStore returns a store of the project in a folder.
func NewStore(root string) *Store {
	s := &Store{root: root}
	s.changed = func() { s.revision++ }
	return s
}

// Revision grows whenever a file's content changes, or is saved.
func (s *Store) Revision() uint64 { return s.revision }

// Files returns the open files, oldest first. The caller must not change the slice.
func (s *Store) Files() []*File { return s.files }

// Unsaved returns the files that have unsaved edits.
func (s *Store) Unsaved() []*File {
	return slices.DeleteFunc(slices.Clone(s.files), func(f *File) bool { return !f.Dirty() })
}

// Find returns an open file, or nil.
func (s *Store) Find(path string) *File {
	if at := slices.IndexFunc(s.files, func(f *File) bool { return f.Path == path }); at >= 0 {
		return s.files[at]
	}
	return nil
}

// OnDisk returns where a file of the project lies.
func (s *Store) OnDisk(path string) string { return filepath.Join(s.root, filepath.FromSlash(path)) }

// Source returns where a file is read from: the project, or else a plugin that carries it.
func (s *Store) Source(path string) string {
	if _, err := os.Lstat(s.OnDisk(path)); err != nil && InAssetFolder(path) {
		for _, plugin := range s.Plugins {
			carried := filepath.Join(plugin, filepath.FromSlash(path))
			if _, err := os.Stat(carried); err == nil {
				return carried
			}
		}
	}
	return s.OnDisk(path)
}

func (s *Store) read(path string) ([]byte, error) {
	if !filepath.IsLocal(filepath.FromSlash(path)) {
		return nil, fmt.Errorf("%s is outside the project", path)
	}
	source := s.Source(path)
	info, err := os.Stat(source)
	switch {
	case err != nil:
		return nil, fmt.Errorf("%s: %w", path, errors.Unwrap(err))
	case !info.Mode().IsRegular():
		return nil, fmt.Errorf("%s is not an ordinary file", path)
	case info.Size() > MaxBytes:
		return nil, fmt.Errorf("%s has %d MiB, and the editor opens %d MiB at most", path, info.Size()>>20, MaxBytes>>20)
	}
	return os.ReadFile(source)
}

// Read returns a file's bytes, with its unsaved edits. It does not open it.
func (s *Store) Read(path string) ([]byte, error) {
	if f := s.Find(path); f != nil {
		return []byte(f.content.String()), nil
	}
	return s.read(path)
}

// Open returns a file, which it reads unless it is open. A scene that does not parse is opened
// as a Text, and returned together with the error.
func (s *Store) Open(path string) (*File, error) {
	if f := s.Find(path); f != nil {
		return f, nil
	}
	data, err := s.read(path)
	if err != nil {
		return nil, err
	}
	content, err := parse(path, data)
	f := &File{Path: path, content: content, saved: content, base: hashOf(data)}
	s.files = append(s.files, f)
	return f, err
}

// Create writes a new file, with the folders above it. It never replaces one.
func (s *Store) Create(path string, data []byte) error {
	if _, err := s.read(path); err == nil {
		return fmt.Errorf("%s exists already; choose another name", path)
	} else if !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(s.OnDisk(path)), 0o777); err != nil {
		return err
	}
	return atomicfile.Write(s.OnDisk(path), data, 0o644)
}

// Close forgets a file, with its unsaved edits and its part of the history.
func (s *Store) Close(f *File) {
	s.files = slices.DeleteFunc(slices.Clone(s.files), func(open *File) bool { return open == f })
	s.forget(f)
	s.revision++
}

// Edit gives a file new content, in the current step of undo.
func (s *Store) Edit(f *File, content Content) {
	if content != f.content {
		s.add(change{file: f, before: f.content, after: content})
		s.Replace(f, content)
	}
}

// Replace gives a file new content outside the history, for a text that keeps its own.
func (s *Store) Replace(f *File, content Content) {
	f.content = content
	s.revision++
}

// Save writes a file that has unsaved edits, atomically, unless it has changed on disk.
func (s *Store) Save(f *File) error {
	if s.Refresh(f); !f.Dirty() {
		return nil
	}
	if f.Conflict != NoConflict {
		return fmt.Errorf("%s: %w", f.Path, ErrConflict)
	}
	return s.Overwrite(f)
}

// Overwrite writes a file whatever is on disk, which resolves a conflict.
func (s *Store) Overwrite(f *File) error {
	data, target, permissions := []byte(f.content.String()), s.OnDisk(f.Path), fs.FileMode(0o644)
	if len(data) > MaxBytes {
		return fmt.Errorf("%s would have more than %d MiB; split it", f.Path, MaxBytes>>20)
	}
	if info, err := os.Stat(target); err == nil {
		permissions = info.Mode().Perm()
	}
	err := os.MkdirAll(filepath.Dir(target), 0o777)
	if err == nil {
		err = atomicfile.Write(target, data, permissions)
	}
	if err != nil {
		return fmt.Errorf("cannot save %s: %w", f.Path, err)
	}
	f.saved, f.base, f.Conflict, f.Cause = f.content, hashOf(data), NoConflict, nil
	s.Seal()
	s.revision++
	return nil
}

// Refresh looks at a file on disk. If that has changed it is loaded, unless the file has
// unsaved edits, and then it is in conflict. It reports whether there is any news.
func (s *Store) Refresh(f *File) (news bool) { return s.load(f, false) }

// Reload takes the version on disk, which resolves a conflict. Undo brings the edits back.
func (s *Store) Reload(f *File) { s.load(f, true) }

func (s *Store) load(f *File, discard bool) (news bool) {
	data, err := s.read(f.Path)
	hash := hashOf(data)
	if err != nil {
		hash = absent
	}
	if hash == f.base && !discard {
		f.Conflict, f.Cause = NoConflict, nil
		return false
	}
	var content Content = Text(data)
	if err == nil && f.Scene() != nil {
		content, err = parse(f.Path, data)
	}
	conflict := NoConflict
	switch {
	case errors.Is(err, fs.ErrNotExist):
		conflict = Deleted
	case err != nil:
		conflict = Unreadable
	case f.Dirty() && !discard && f.content.String() != string(data):
		conflict = BothChanged
	default:
		s.adopt(f, content, hash)
	}
	news = conflict == NoConflict || conflict != f.Conflict || hash != f.seen
	f.Conflict, f.Cause, f.seen = conflict, err, hash
	return news
}

// adopt is a step of undo if earlier steps hold the file, which would otherwise undo the change on disk unseen.
func (s *Store) adopt(f *File, content Content, hash uint64) {
	if s.holds(f) {
		s.Begin("Reload " + f.Path)
		s.Edit(f, content)
		s.Seal()
	}
	f.saved, f.base = content, hash
	s.Replace(f, content)
}
