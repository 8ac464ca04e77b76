package cook

import (
	"bytes"
	"fmt"
	"log/slog"
	"maps"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/zeebo/xxh3"

	"rengine/engine/ecs"
	"rengine/internal/assetid"
	"rengine/internal/atomicfile"
)

const (
	ledgerName    = "assets.sum"
	ledgerVersion = "rengine assets 1"
	ledgerHeader  = "# " + ledgerVersion + "\n# Kept by rengine, to find files that have been moved or renamed. Commit it.\n"
)

// ledger is the project's committed memory of its files: a mark of each one's
// content, and where each that has left its path went. It lets a clone that has
// never been run recognise a file that was moved by any program.
type ledger struct {
	lines map[ecs.AssetID]*line
	text  []byte // as read
}

type line struct {
	path    string
	marks   []uint64 // more than one only after a merge
	movedTo string
}

// readLedger skips what it cannot read, such as the markers of a merge conflict.
func readLedger(file string) *ledger {
	text, _ := readFile(file)
	return parseLedger(text)
}

func parseLedger(text []byte) *ledger {
	l := &ledger{lines: map[ecs.AssetID]*line{}, text: text}
	for row := range strings.Lines(strings.TrimPrefix(string(text), "\ufeff")) {
		quoted, err := strconv.QuotedPrefix(row)
		name, _ := strconv.Unquote(quoted)
		if err != nil || name == "" {
			continue
		}
		rest := strings.TrimSpace(row[len(quoted):])
		if target, err := strconv.Unquote(strings.TrimPrefix(rest, "-> ")); err == nil && inAssetFolder(target) {
			l.line(name).movedTo = target
		} else if mark, err := strconv.ParseUint(rest, 16, 64); err == nil {
			l.line(name).marks = append(l.line(name).marks, mark)
		}
	}
	return l
}

func (l *ledger) line(name string) *line {
	id := assetid.OfFile(name)
	if l.lines[id] == nil {
		l.lines[id] = &line{path: assetid.Clean(name)}
	}
	return l.lines[id]
}

func (l *ledger) sorted() []*line {
	return slices.SortedFunc(maps.Values(l.lines), func(a, b *line) int { return strings.Compare(a.path, b.path) })
}

func (l *ledger) format() []byte {
	text := []byte(ledgerHeader)
	for _, line := range l.sorted() {
		if line.movedTo != "" {
			text = fmt.Appendf(text, "%q -> %q\n", line.path, line.movedTo)
			continue
		}
		for _, mark := range line.marks {
			text = fmt.Appendf(text, "%q %016x\n", line.path, mark)
		}
	}
	return text
}

var firstID = regexp.MustCompile(`"id"\s*:\s*("[^"]+"|\d+)`)

func isScene(name string) bool { return strings.EqualFold(path.Ext(name), ".rscene") }

// mark sums up a file in a way that git's line endings do not change. A scene
// is known by its first entity, so that editing one leaves the ledger alone.
func mark(name string, data []byte) uint64 {
	if isScene(name) {
		if match := firstID.FindSubmatch(data); match != nil {
			return xxh3.Hash(match[1])
		}
	}
	if bytes.IndexByte(data[:min(len(data), 8000)], 0) < 0 && bytes.IndexByte(data, '\r') >= 0 {
		data = bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n"))
	}
	return xxh3.Hash(data)
}

// sighting is a file that exists now.
type sighting struct {
	path  string
	mark  uint64
	isNew bool
}

func (f *Folder) updateLedger(files *listing) *ledger {
	l := readLedger(f.onDisk(ledgerName))
	var sightings []sighting
	for _, file := range files.paths {
		if stamp := f.stamps.of(file, f.own(file)); stamp.Size > 0 { // an empty file is being saved
			sightings = append(sightings, sighting{path: assetid.Clean(file), mark: stamp.Mark})
		}
	}
	l.update(sightings, func(name string) bool { return files.files[assetid.OfFile(name)] != "" })

	old := bytes.ReplaceAll(l.text, []byte("\r\n"), []byte("\n"))
	newer := bytes.Contains(old, []byte("# rengine assets ")) && !bytes.Contains(old, []byte("# "+ledgerVersion+"\n"))
	if text := l.format(); len(l.lines) > 0 && !newer && !f.readOnly && !bytes.Equal(text, old) {
		if err := atomicfile.Write(f.onDisk(ledgerName), text, 0o644); err != nil {
			f.sayOnce(slog.LevelWarn, "files that move cannot be followed: "+err.Error())
		}
	}
	return l
}

func (l *ledger) update(sightings []sighting, exists func(string) bool) {
	byMark, byName := map[uint64][]sighting{}, map[string][]sighting{}
	for _, s := range sightings {
		old := l.lines[assetid.OfFile(s.path)]
		s.isNew = old == nil || old.movedTo != ""
		byMark[s.mark] = append(byMark[s.mark], s)
		if name := assetid.Fold(path.Base(s.path)); s.isNew {
			byName[name] = append(byName[name], s)
		}
	}
	for _, s := range sightings {
		*l.line(s.path) = line{path: s.path, marks: []uint64{s.mark}}
	}
	for _, line := range l.lines {
		if exists(line.path) {
			line.movedTo = ""
		} else if line.movedTo == "" {
			line.movedTo = successor(line, byMark, byName[assetid.Fold(path.Base(line.path))])
		}
	}
	for _, line := range l.sorted() { // a file that moved twice is found from its first path too
		for steps := 0; line.movedTo != "" && steps < 64; steps++ {
			next := l.lines[assetid.OfFile(line.movedTo)]
			if next == nil || next.movedTo == "" {
				break
			}
			line.movedTo = next.movedTo
		}
	}
}

// successor returns the file that a vanished one has become: a new one of the
// same type with its content, or else the only new one with its name.
func successor(gone *line, byMark map[uint64][]sighting, namesakes []sighting) string {
	best, bestScore := "", -1
	for _, mark := range gone.marks {
		for _, s := range byMark[mark] {
			if !s.isNew || !strings.EqualFold(path.Ext(s.path), path.Ext(gone.path)) {
				continue
			}
			if score := sharedEnding(s.path, gone.path); score > bestScore {
				best, bestScore = s.path, score
			}
		}
	}
	if best == "" && len(namesakes) == 1 {
		return namesakes[0].path
	}
	return best
}

func sharedEnding(a, b string) (count int) {
	for count < min(len(a), len(b)) && a[len(a)-1-count] == b[len(b)-1-count] {
		count++
	}
	return count
}
