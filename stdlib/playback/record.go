package playback

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"rengine/engine/replay"
	"rengine/engine/userdir"
)

const extension = ".replay"

// Record stops, and records from now on. It replaces a recording of that name. With no name, it takes the date
// and the time. A client cannot record, since it lacks the whole world. Closing the game finishes the file too.
func (d *Deck) Record(name string) {
	d.request(func() error {
		if err := d.takeOver(); err != nil {
			return err
		}
		name := cmp.Or(name, d.freshName())
		path, err := d.folder().Path(name + extension)
		if err != nil {
			return fmt.Errorf("cannot record: %w", err)
		}
		// The changes between keyframes serve only to compare two recordings, and would be most of the file.
		if d.recorder, err = replay.Record(d.app, path, replay.Options{Detail: -1}); err != nil {
			return err
		}
		d.State, d.Name = Recording, name
		return d.list()
	})
}

// Remove deletes a recording. It stops first if that one is in use.
func (d *Deck) Remove(name string) {
	d.request(func() (err error) {
		if name == d.Name {
			err = d.stop()
		}
		return errors.Join(err, d.folder().Remove(name+extension), d.list())
	})
}

func (d *Deck) folder() userdir.Folder { return userdir.From(d.app).Saves }

func (d *Deck) freshName() string {
	now := time.Now().Format("2006-01-02 15.04.05")
	name := now
	for n := 2; slices.Contains(d.Names, name); n++ {
		name = fmt.Sprintf("%s (%d)", now, n)
	}
	return name
}

func (d *Deck) stopRecording() error {
	recorder := d.recorder
	d.recorder = nil
	return recorder.Close()
}

func (d *Deck) list() error {
	files, err := d.folder().List()
	written := map[string]time.Time{}
	d.Names = nil
	for _, file := range files {
		name, isReplay := strings.CutSuffix(file, extension)
		if info, err := os.Stat(filepath.Join(string(d.folder()), file)); isReplay && err == nil {
			d.Names, written[name] = append(d.Names, name), info.ModTime()
		}
	}
	slices.SortFunc(d.Names, func(a, b string) int { return cmp.Or(written[b].Compare(written[a]), cmp.Compare(b, a)) })
	return err
}
