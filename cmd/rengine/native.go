package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"path"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"time"

	"rengine/internal/hostbuild"
	"rengine/internal/project"
	"rengine/internal/runflags"
	"rengine/internal/watch"
)

const (
	saveQuietTime = 30 * time.Millisecond
	// stopTime is how long a game has to end before it is taken to be stuck.
	stopTime = 5 * time.Second
)

// supervisor runs a game with compiled scripts, and replaces it on each save.
// The game keeps its world in the carry file, takes notices to show as quoted
// lines on its standard input, and ends when that input does.
type supervisor struct {
	dir   string
	host  hostbuild.Host
	flags runflags.Flags
	carry string

	game    *exec.Cmd // nil while none runs
	control io.WriteCloser
	ended   chan error
}

func supervise(p *project.Project, host hostbuild.Host, flags runflags.Flags) error {
	saves := make(chan time.Time, 1)
	watcher, err := watch.Start(p.Dir, saveQuietTime, func(paths []string) {
		if slices.ContainsFunc(paths, mayHoldCode) && len(saves) == 0 {
			saves <- time.Now()
		}
	})
	if err != nil {
		return err
	}
	defer watcher.Close()
	executable, err := host.Build(p)
	if err != nil {
		return err
	}
	folder, err := os.MkdirTemp(p.Work(), "carry")
	if err != nil {
		return err
	}
	defer os.RemoveAll(folder)
	interrupted, release := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer release()

	s := &supervisor{dir: p.Dir, host: host, flags: flags, carry: path.Join(folder, "world")}
	if err := s.start(executable, time.Now()); err != nil {
		return err
	}
	for {
		select {
		case <-interrupted.Done():
			return s.stop()
		case err := <-s.ended:
			s.game = nil
			if _, noWorld := os.Stat(s.carry); err == nil || noWorld != nil {
				return err
			}
			fmt.Fprintln(os.Stderr, "the game has stopped and its world is kept: fix it and save to go on, or press Ctrl-C")
		case saved := <-saves:
			if err := s.replace(saved); err != nil {
				fmt.Fprintln(os.Stderr, err)
				s.show(err.Error())
			}
		}
	}
}

// mayHoldCode reports whether a changed path is a Go file, a module file or,
// as far as its name tells, a folder of them.
func mayHoldCode(name string) bool {
	top, _, _ := strings.Cut(name, "/")
	if slices.Contains([]string{"assets", "scenes", "dist"}, top) || strings.HasSuffix(name, "_test.go") {
		return false
	}
	return name == "go.mod" || name == "." || path.Ext(name) == ".go" || path.Ext(name) == "" && top == "scripts"
}

// replace leaves the old game running unless the new one builds.
func (s *supervisor) replace(saved time.Time) error {
	p, err := project.Open(s.dir)
	if err != nil {
		return err
	}
	executable, err := s.host.Build(p)
	if err != nil {
		return err
	}
	_ = s.stop() // the game has said why it failed, and its last checkpoint stands
	if s.flags.Record != "" {
		fmt.Fprintf(os.Stderr, "the recording %s ends here, since the code has changed\n", s.flags.Record)
		s.flags.Record = ""
	}
	return s.start(executable, saved)
}

func (s *supervisor) start(executable string, saved time.Time) error {
	args := append([]string{"carry", s.dir, s.carry, strconv.FormatInt(saved.UnixMilli(), 10)}, s.flags.Args()...)
	game := exec.Command(executable, args...)
	game.Stdout, game.Stderr = os.Stdout, os.Stderr
	control, err := game.StdinPipe()
	if err != nil {
		return err
	}
	if err := game.Start(); err != nil {
		return err
	}
	ended := make(chan error, 1)
	go func() { ended <- game.Wait() }()
	s.game, s.control, s.ended = game, control, ended
	return nil
}

func (s *supervisor) show(notice string) {
	if s.game != nil {
		fmt.Fprintf(s.control, "%q\n", notice)
	}
}

func (s *supervisor) stop() error {
	game := s.game
	if game == nil {
		return nil
	}
	s.game = nil
	s.control.Close()
	stuck := time.AfterFunc(stopTime, func() { _ = game.Process.Kill() })
	defer stuck.Stop()
	return <-s.ended
}
