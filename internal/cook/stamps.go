package cook

import (
	"maps"
	"os"
	"slices"
	"strings"
	"sync"
	"time"

	"rengine/internal/assetid"
)

// stamps remembers the hash of each file, so that one that has not been touched is not read.
type stamps struct {
	mutex sync.Mutex
	known map[string]stamp
	dirty bool
}

type stamp struct {
	Path                    string
	Size, Modified, Changed int64
	Hash                    uint64 // of every byte
	Mark                    uint64 // by which the ledger knows the file
}

// settleTime covers coarse file clocks: a file may change again within it and keep its times.
const settleTime = 2 * time.Second

func (s *stamps) of(name, file string) stamp {
	info, err := os.Stat(file)
	if err != nil {
		return stamp{Hash: unreadable}
	}
	now := stamp{Path: name, Size: info.Size(), Modified: info.ModTime().UnixNano(), Changed: changeTime(info)}
	s.mutex.Lock()
	old, known := s.known[name]
	s.mutex.Unlock()
	if known && old.Size == now.Size && old.Modified == now.Modified && old.Changed == now.Changed {
		return old
	}
	settled := time.Since(info.ModTime()).Abs() > settleTime
	data, err := readFile(file)
	if err != nil {
		return stamp{Hash: unreadable}
	}
	now.Hash, now.Mark = contentHash(data), mark(name, data)
	if settled {
		s.mutex.Lock()
		defer s.mutex.Unlock()
		if s.known == nil {
			s.known = map[string]stamp{}
		}
		s.known[name], s.dirty = now, true
	}
	return now
}

func (s *stamps) load(file string) {
	s.known = map[string]stamp{}
	if all := readChecked[[]stamp](file); all != nil {
		for _, one := range *all {
			s.known[one.Path] = one
		}
	}
}

func (s *stamps) save(file string, l *listing) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if !s.dirty {
		return
	}
	s.dirty = false
	maps.DeleteFunc(s.known, func(name string, _ stamp) bool { return l.files[assetid.OfFile(name)] != name })
	all := slices.SortedFunc(maps.Values(s.known), func(a, b stamp) int { return strings.Compare(a.Path, b.Path) })
	_ = writeChecked(file, &all) // without it the next run only reads more
}
