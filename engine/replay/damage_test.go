package replay_test

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"rengine/engine/replay"
)

func TestCrashedRecordingPlaysUpToTheCut(t *testing.T) {
	app, _, path := game{seed: 7}.begin(t, replay.Options{})
	ends := []int{len(read(t, path))} // of each tick
	for range 4 {
		step(t, app, 1)
		ends = append(ends, len(read(t, path)))
	}
	whole, cut := read(t, path), filepath.Join(t.TempDir(), "cut")
	for size := ends[0]; size <= len(whole); size++ {
		want, exact := slices.BinarySearch(ends, size)
		if !exact {
			want--
		}
		must(t, os.WriteFile(cut, whole[:size], 0o644))
		if r := open(t, cut); !r.Cut() || r.Last() != uint64(want) {
			t.Fatalf("cut at byte %d: last tick %d, want %d; cut %v", size, r.Last(), want, r.Cut())
		}
	}
	// A power cut can leave zeros in place of the last writes.
	must(t, os.WriteFile(cut, append(whole[:ends[3]+20], make([]byte, 4096)...), 0o644))
	if report := (game{seed: 7}).verified(t, open(t, cut), 3); !strings.Contains(report.String(), "cut off after tick 3") {
		t.Errorf("got %s", report)
	}
	whole = read(t, path)
	whole[ends[1]+20] ^= 1
	must(t, os.WriteFile(cut, whole, 0o644))
	if _, err := replay.Open(cut); !errors.Is(err, replay.ErrCorrupt) {
		t.Errorf("damage before the cut gives %v", err)
	}
}

func TestEveryChangedByteAndEveryTruncationIsRefused(t *testing.T) {
	path := game{seed: 7}.record(t, 3, replay.Options{})
	whole := read(t, path)
	for i := range whole {
		changed := slices.Clone(whole)
		changed[i] ^= 1 << (i % 8)
		must(t, os.WriteFile(path, changed, 0o644))
		if r, err := replay.Open(path); r != nil || err == nil {
			t.Fatalf("a change to byte %d is accepted", i)
		}
		must(t, os.WriteFile(path, whole[:i], 0o644))
		if _, err := replay.Open(path); i > 0 && !errors.Is(err, replay.ErrTruncated) {
			t.Fatalf("the first %d bytes give %v", i, err)
		}
	}
	r, err := replay.Salvage(path)
	must(t, err)
	game{seed: 7}.verified(t, r, 2)
}

func TestWrongFilesAreRefusedWithTheCause(t *testing.T) {
	path := game{}.record(t, 3, replay.Options{})
	whole := read(t, path)
	newer := slices.Clone(whole)
	newer[8]++
	for _, c := range []struct {
		data []byte
		size int64
		want error
		text string
	}{
		{nil, 0, replay.ErrNotReplay, "empty"},
		{game{}.app(t).Snapshot(), 0, replay.ErrNotReplay, "--record"},
		{newer, 0, replay.ErrVersion, "version 2"},
		{bytes.ReplaceAll(whole, []byte("\n"), []byte("\r\n")), 0, replay.ErrCorrupt, "line endings"},
		{slices.Concat(whole, whole), 0, replay.ErrCorrupt, "was closed with"},
		{whole[:len(whole)-1], 0, replay.ErrTruncated, "after tick 2"},
		{whole, replay.MaxFileSize + 1, replay.ErrTooLarge, "1024 MiB"},
	} {
		must(t, os.WriteFile(path, c.data, 0o644))
		must(t, os.Truncate(path, max(c.size, int64(len(c.data)))))
		if _, err := replay.Open(path); !errors.Is(err, c.want) || !strings.Contains(err.Error(), c.text) || !strings.Contains(err.Error(), path) {
			t.Errorf("got %v, want %v with %q", err, c.want, c.text)
		}
	}
	if _, err := replay.Open(t.TempDir()); !errors.Is(err, replay.ErrNotReplay) {
		t.Errorf("a folder gives %v", err)
	}
}

// FuzzReplay mends the checksums, so that the fuzzer reaches what lies behind them.
func FuzzReplay(f *testing.F) {
	path := game{seed: 7}.record(f, 9, replay.Options{Identity: replay.Identity{Code: "a", Content: "b"}})
	sound, app := open(f, path), game{seed: 7}.app(f)
	f.Add(read(f, path))
	f.Add(read(f, game{}.record(f, 20, replay.Options{Detail: -1})))
	f.Fuzz(func(t *testing.T, data []byte) {
		_, _ = replay.Parse(data)
		r, err := replay.Parse(replay.Reseal(data))
		if err != nil {
			return
		}
		if report, err := replay.Diff(r, r); err != nil || report.Divergence != nil {
			t.Fatalf("a replay differs from itself: %v\n%s", err, report)
		}
		_, _ = replay.Diff(r, sound)
		if replay.UnpackLast(r) == nil && r.Play(app, r.Last()) == nil && r.First() == 0 && app.Tick() > r.Last() {
			t.Fatalf("played to tick %d of %d", app.Tick(), r.Last())
		}
	})
}

func TestDamageIsNotBlamedOnACrash(t *testing.T) {
	path := game{seed: 7}.record(t, 10, replay.Options{})
	data := read(t, path)
	clear(data[len(data)-4:])
	must(t, os.WriteFile(path, data, 0o644))
	if _, err := replay.Open(path); err == nil || !strings.Contains(err.Error(), "fails its checksum") {
		t.Errorf("got %v", err)
	}
	r, err := replay.Salvage(path)
	must(t, err)
	if text := (game{seed: 7}).verified(t, r, 9).String(); strings.Contains(text, "crash") || !strings.Contains(text, "sound only up to tick 9") {
		t.Errorf("got %s", text)
	}
}
