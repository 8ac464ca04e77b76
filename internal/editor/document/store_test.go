package document

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

const (
	scenePath = "scenes/été 1.rscene"
	original  = "\ufeff{\r\n\t\"entities\": [{\"id\": \"a\"}]\r\n}"
	theirs    = `{"entities": [{"id": "pulled"}]}`
)

type fixture struct {
	*testing.T
	*Store
	file *File
}

func (f fixture) saveAll() (err error) {
	for _, file := range f.Unsaved() {
		err = errors.Join(err, f.Save(file))
	}
	return err
}

func open(t *testing.T) fixture {
	f := fixture{T: t, Store: NewStore(t.TempDir())}
	f.must(f.Create(scenePath, []byte(original)))
	return f.reopen()
}

// reopen is the next run of the editor.
func (f fixture) reopen() fixture {
	var err error
	f.Store = NewStore(f.root)
	f.file, err = f.Open(scenePath)
	f.must(err)
	return f
}

func (f fixture) must(err error) {
	f.Helper()
	if err != nil {
		f.Fatal(err)
	}
}

func (f fixture) add(id string) string {
	doc := f.file.Scene().Clone()
	f.must(doc.Add(id))
	f.Edit(f.file, doc)
	return doc.String()
}

func (f fixture) pull(text string) { f.must(os.WriteFile(f.OnDisk(scenePath), []byte(text), 0o666)) }

func (f fixture) want(inEditor, onDisk string, conflict Conflict) {
	f.Helper()
	data, _ := os.ReadFile(f.OnDisk(scenePath))
	if got := f.file.Content().String(); got != inEditor || string(data) != onDisk || f.file.Conflict != conflict {
		f.Errorf("the editor has %q, the disk %q, and the conflict is %d\nwant %q, %q and %d", got, data, f.file.Conflict, inEditor, onDisk, conflict)
	}
}

func (f fixture) autosave() *Autosave { return NewAutosave(f.Store, filepath.Join(f.root, "recovery")) }

func TestEditsUpToASealAreOneStep(t *testing.T) {
	f := open(t)
	f.Begin("Drag")
	f.add("b")
	both := f.add("c")
	f.Seal()
	if f.UndoLabel() != "Drag" || !f.Undo() || f.file.Dirty() || f.Undo() {
		t.Error("one undo should take back both edits, and leave nothing unsaved")
	}
	f.want(original, original, NoConflict)
	f.Redo()
	f.must(f.saveAll())
	f.want(both, both, NoConflict)
	if f.Undo(); !f.file.Dirty() {
		t.Error("undoing past a save should leave the file unsaved")
	}
}

func TestAFileWithoutEditsFollowsTheDisk(t *testing.T) {
	f := open(t)
	saved := f.add("b")
	f.must(f.Save(f.file))
	f.pull(theirs)
	if !f.Refresh(f.file) || f.file.Dirty() {
		t.Error("the change should be news, and leave nothing unsaved")
	}
	f.want(theirs, theirs, NoConflict)
	f.Undo()
	f.want(saved, theirs, NoConflict)
}

func TestSavingNeverOverwritesAChangeOnDiskUnasked(t *testing.T) {
	for _, c := range []struct {
		name, disk string
		conflict   Conflict
	}{{"changed", theirs, BothChanged}, {"with markers", "<<<<<<< HEAD\n" + theirs, Unreadable}, {"deleted", "", Deleted}} {
		t.Run(c.name, func(t *testing.T) {
			f := open(t)
			mine := f.add("b")
			if f.pull(c.disk); c.conflict == Deleted {
				f.must(os.Remove(f.OnDisk(scenePath)))
			}
			if err := f.saveAll(); !errors.Is(err, ErrConflict) { // and no watcher has told of the change
				t.Errorf("saving gave %v", err)
			}
			f.want(mine, c.disk, c.conflict)
			f.must(f.Overwrite(f.file))
			f.want(mine, mine, NoConflict)
		})
	}
}

func TestLoadingFromDiskCanBeUndone(t *testing.T) {
	f := open(t)
	mine := f.add("b")
	f.pull(theirs)
	f.Reload(f.file)
	f.want(theirs, theirs, NoConflict)
	f.Undo()
	f.want(mine, theirs, NoConflict)
}

func TestAConflictEndsWhenTheDiskIsMended(t *testing.T) {
	f := open(t)
	f.pull("{")
	f.Refresh(f.file)
	f.want(original, "{", Unreadable)
	f.pull(theirs)
	f.Refresh(f.file)
	f.want(theirs, theirs, NoConflict)
}

func TestAFailedSaveKeepsTheEdits(t *testing.T) {
	f := open(t)
	mine := f.add("b")
	f.must(errors.Join(os.RemoveAll(f.OnDisk("scenes")), os.WriteFile(f.OnDisk("scenes"), nil, 0o666)))
	if err := f.Overwrite(f.file); err == nil || !strings.Contains(err.Error(), scenePath) || !f.file.Dirty() || f.file.Content().String() != mine {
		t.Errorf("saving into what is no folder gave %v", err)
	}
}

func TestNoFileIsMadeOverAnotherOrOutsideTheProject(t *testing.T) {
	f := open(t)
	for _, path := range []string{scenePath, "../outside", "scenes"} {
		if f.Create(path, []byte("new")) == nil {
			t.Errorf("%s was made", path)
		}
	}
	f.want(original, original, NoConflict)
}

func TestAKilledEditorIsRecoveredFromAutosave(t *testing.T) {
	f := open(t)
	mine, saver, now := f.add("b"), f.autosave(), time.Now()
	f.must(errors.Join(saver.Update(now), saver.Update(now.Add(AutosaveDelay))))
	saver.wait()

	next := f.reopen()
	recovered, err := next.autosave().Recover()
	if err != nil || len(recovered) != 1 || !next.file.Dirty() {
		t.Fatalf("recovered %v, with the error %v", recovered, err)
	}
	next.want(mine, original, NoConflict)
	next.Undo()
	next.want(original, original, NoConflict)

	f.pull(theirs)
	pulled := f.reopen()
	_, err = pulled.autosave().Recover()
	pulled.must(err)
	pulled.want(mine, theirs, BothChanged)

	f.must(os.Remove(f.OnDisk(scenePath)))
	if recovered, _ := NewAutosave(NewStore(f.root), saver.path).Recover(); len(recovered) != 1 || recovered[0].Conflict != Deleted || recovered[0].Content().String() != mine {
		t.Errorf("the edits of a deleted file came back as %+v", recovered)
	}
}

func TestSavingLeavesNothingToRecover(t *testing.T) {
	f := open(t)
	f.add("b")
	saver := f.autosave()
	f.must(errors.Join(saver.Flush(), f.saveAll(), saver.Flush()))
	if _, err := os.Stat(saver.path); err == nil {
		t.Error("the recovery file is still there")
	}
}

func TestADamagedRecoveryFileIsSetAside(t *testing.T) {
	f := open(t)
	f.add("b")
	saver := f.autosave()
	f.must(saver.Flush())
	data, _ := os.ReadFile(saver.path)
	data[len(data)/2]++
	f.must(os.WriteFile(saver.path, data, 0o666))
	recovered, err := f.reopen().autosave().Recover()
	if kept, _ := filepath.Glob(saver.path + ".*"); len(recovered) != 0 || err == nil || !strings.Contains(err.Error(), "damaged") || len(kept) != 1 {
		t.Errorf("recovered %v with the error %v, and kept %v", recovered, err, kept)
	}
}

func FuzzRecovery(f *testing.F) {
	whole := encodeDrafts([]draft{{scenePath, 7, Text(original)}, {"scripts/a.go", 0, Text("")}})
	f.Add(whole[:len(whole)-8])
	f.Fuzz(func(t *testing.T, body []byte) {
		data := sealed(body)
		if drafts, err := decodeDrafts(data); err == nil && string(encodeDrafts(drafts)) != string(data) {
			t.Errorf("%q reads as %v, which is written otherwise", data, drafts)
		}
	})
}
