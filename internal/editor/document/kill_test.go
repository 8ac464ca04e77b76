package document

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"
)

func TestAKillDuringASaveOrAnAutosaveLeavesWholeFiles(t *testing.T) {
	filler := strings.Repeat("x", 1<<18)
	if root := os.Getenv("EDIT_FOR_EVER"); root != "" {
		f := fixture{T: t, Store: NewStore(root)}.reopen()
		for n := 0; ; n++ {
			f.add(fmt.Sprint(n, filler))
			f.must(errors.Join(f.autosave().Flush(), f.saveAll()))
			fmt.Print(".")
		}
	}
	for delay := range 8 {
		f := open(t)
		child := exec.Command(os.Args[0], "-test.run=^"+t.Name()+"$")
		child.Env = append(os.Environ(), "EDIT_FOR_EVER="+f.root)
		saved, err := child.StdoutPipe()
		f.must(errors.Join(err, child.Start()))
		_, err = saved.Read(make([]byte, 1))
		time.Sleep(time.Duration(delay) * 2300 * time.Microsecond)
		f.must(errors.Join(err, child.Process.Kill()))
		_ = child.Wait() // it was killed

		next := f.reopen()
		onDisk := strings.Count(next.file.Scene().String(), filler)
		_, err = next.autosave().Recover()
		if recovered := strings.Count(next.file.Scene().String(), filler); err != nil || onDisk == 0 || recovered < onDisk || next.file.Conflict != NoConflict {
			t.Errorf("%d edits were saved and %d recovered, with the conflict %v and the error %v", onDisk, recovered, next.file.Conflict, err)
		}
	}
}
