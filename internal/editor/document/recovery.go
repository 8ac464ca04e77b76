package document

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"

	"rengine/internal/atomicfile"
	"rengine/internal/wire"
)

// The recovery file is recoveryMagic; for each unsaved file its path, the hash of the version that
// it was edited from, and its content; and a hash of all that.
const (
	recoveryMagic    = "rengine recovery 1\n"
	maxRecoveryBytes = 8 * MaxBytes
	// AutosaveDelay is the longest that an edit waits to be put in the recovery file.
	AutosaveDelay = time.Second
)

type draft struct {
	path    string
	base    uint64
	content Content
}

// Autosave keeps a store's unsaved edits in a recovery file. It never touches the files themselves.
type Autosave struct {
	store    *Store
	path     string
	revision uint64
	due      time.Time
	writing  chan error // nil unless a write is under way
}

// NewAutosave returns an autosave into the file at path.
func NewAutosave(store *Store, path string) *Autosave { return &Autosave{store: store, path: path} }

// Update starts a write in the background when one is due, and returns the error of an earlier one.
func (a *Autosave) Update(now time.Time) (err error) {
	select {
	case err = <-a.writing:
		a.writing = nil
	default:
	}
	switch {
	case a.revision == a.store.revision:
	case a.due.IsZero():
		a.due = now.Add(AutosaveDelay)
	case a.writing == nil && !now.Before(a.due):
		drafts, writing := a.drafts(), make(chan error, 1)
		a.writing = writing
		go func() { writing <- a.write(drafts) }()
	}
	return err
}

// Flush brings the recovery file up to date now.
func (a *Autosave) Flush() error {
	a.wait()
	return a.write(a.drafts())
}

// Discard removes the recovery file, as when the user has chosen not to save.
func (a *Autosave) Discard() error {
	a.wait()
	return a.write(nil)
}

func (a *Autosave) wait() {
	if a.writing != nil {
		<-a.writing //nolint:errcheck // the next write supersedes it
		a.writing = nil
	}
}

func (a *Autosave) drafts() (drafts []draft) {
	a.revision, a.due = a.store.revision, time.Time{}
	for _, f := range a.store.Unsaved() {
		drafts = append(drafts, draft{f.Path, f.base, f.content})
	}
	return drafts
}

func (a *Autosave) write(drafts []draft) error {
	if len(drafts) == 0 {
		if err := os.Remove(a.path); !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		return nil
	}
	err := os.MkdirAll(filepath.Dir(a.path), 0o777)
	if err == nil {
		err = atomicfile.Write(a.path, encodeDrafts(drafts), 0o600)
	}
	if err != nil {
		return fmt.Errorf("autosave failed, so save soon: %w", err)
	}
	return nil
}

func encodeDrafts(drafts []draft) []byte {
	data := []byte(recoveryMagic)
	for _, d := range drafts {
		data = wire.AppendText(wire.AppendUint64(wire.AppendText(data, d.path), d.base), d.content.String())
	}
	return sealed(data)
}

func sealed(data []byte) []byte { return wire.AppendUint64(slices.Clip(data), hashOf(data)) }

func decodeDrafts(data []byte) (drafts []draft, err error) {
	end := len(data) - 8
	if end < len(recoveryMagic) || string(data[:len(recoveryMagic)]) != recoveryMagic {
		return nil, errors.New("it is not a recovery file of this version of rengine")
	}
	if sum := (wire.Reader{Data: data[end:]}); sum.Uint64() != hashOf(data[:end]) {
		return nil, errors.New("it is damaged")
	}
	reader := wire.Reader{Data: data[len(recoveryMagic):end]}
	for len(reader.Data) > 0 && reader.Err == nil {
		d := draft{reader.Text(), reader.Uint64(), Text(reader.Text())}
		if !filepath.IsLocal(filepath.FromSlash(d.path)) {
			return nil, fmt.Errorf("it names %q, which is outside the project", d.path)
		}
		drafts = append(drafts, d)
	}
	return drafts, reader.Err
}

// Recover opens the files that an editor left unsaved, with their edits as one step of undo.
// One that has changed on disk since is in conflict. A recovery file that cannot be read is set aside.
func (a *Autosave) Recover() (recovered []*File, err error) {
	info, err := os.Stat(a.path)
	if err != nil {
		return nil, nil
	}
	var data []byte
	var drafts []draft
	if err = errors.New("it is too large"); info.Size() <= maxRecoveryBytes {
		data, err = os.ReadFile(a.path)
	}
	if err == nil {
		drafts, err = decodeDrafts(data)
	}
	if err != nil {
		aside := a.path + time.Now().Format(".20060102-150405")
		return nil, errors.Join(fmt.Errorf("unsaved work could not be recovered, and is kept in %s: %w", aside, err), os.Rename(a.path, aside))
	}
	a.store.Begin("Recover unsaved work")
	defer a.store.Seal()
	for _, d := range drafts {
		if f := a.store.recover(d); f != nil {
			recovered = append(recovered, f)
		}
	}
	a.store.revision++
	return recovered, nil
}

func (s *Store) recover(d draft) *File {
	content, _ := parse(d.path, []byte(d.content.String()))
	f, _ := s.Open(d.path)
	switch {
	case f == nil:
		f = &File{Path: d.path, content: content, saved: Text("")}
		s.files = append(s.files, f)
	case f.content.String() == content.String():
		return nil
	case (f.Scene() == nil) != (content == d.content): // one of the two is a scene that does not parse
		f.content = content
	default:
		s.Edit(f, content)
	}
	f.base = d.base
	s.Refresh(f)
	return f
}
