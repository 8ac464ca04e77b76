package workbench

import (
	"bufio"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"time"
)

// Release builds the game for players, by running `rengine build release`.
type Release struct {
	// Target is OS/ARCH, or empty for this machine.
	Target string
	Server bool

	// Status is the build's last word, and Fraction how far it has come, or -1 if that is not known.
	Status   string
	Fraction float32
	Failed   bool
	// Built is the executable of the last build, if it worked.
	Built string

	w       *Workbench
	command *exec.Cmd
}

var (
	progressLine = regexp.MustCompile(`^building [^:]+: (?:(\d+) of (\d+) packages, )?\d+ s$`)
	builtLine    = regexp.MustCompile(`^Built (.+): [\d.]+ MB`)
)

// Running reports whether a build is under way.
func (r *Release) Running() bool { return r.command != nil }

// Start saves all files, and builds in the background.
func (r *Release) Start() {
	if r.Running() {
		return
	}
	r.Status, r.Fraction, r.Failed, r.Built = "Checking scripts, scenes and assets", -1, false, ""
	if !r.w.Save() {
		r.finish(errors.New("not all files could be saved"))
		return
	}
	command := exec.Command(r.w.host.Command, "build", "release", ".", "--target="+r.Target, "--server="+strconv.FormatBool(r.Server))
	command.Dir, command.Env, command.WaitDelay = r.w.host.Dir, append(os.Environ(), "RENGINE_PROGRESS=1"), time.Second
	output, err := command.StdoutPipe()
	if command.Stderr = command.Stdout; err == nil {
		err = command.Start()
	}
	if err != nil {
		r.finish(err)
		return
	}
	r.command = command
	go func() {
		post := func(fn func()) { r.w.post(func() { r.ifCurrent(command, fn) }) }
		for lines := bufio.NewReader(output); ; {
			line, err := lines.ReadString('\n')
			if post(func() { r.read(strings.TrimSpace(line)) }); err != nil {
				break
			}
		}
		err := command.Wait()
		post(func() { r.finish(err) })
	}()
}

func (r *Release) ifCurrent(command *exec.Cmd, fn func()) {
	if r.command == command {
		fn()
	}
}

func (r *Release) read(line string) {
	if match := progressLine.FindStringSubmatch(line); match != nil {
		done, _ := strconv.Atoi(match[1])
		if total, _ := strconv.Atoi(match[2]); total > 0 {
			r.Fraction = float32(done) / float32(total)
		}
		r.Status = "B" + line[1:]
	} else if line != "" {
		if match := builtLine.FindStringSubmatch(line); match != nil {
			r.Built = match[1]
		}
		r.Status = r.w.Console.Shorten(line)
		r.w.Console.Add(slog.LevelInfo, line)
	}
}

func (r *Release) finish(err error) {
	if r.command, r.Fraction, r.Failed = nil, 1, err != nil; err != nil {
		r.Status, r.Built = "The build failed. The console says why.", ""
		r.w.Log.Error(fmt.Sprintf("the release was not built: %v", err))
	}
}

// Cancel ends a build that is under way.
func (r *Release) Cancel() {
	if r.Running() {
		_ = r.command.Process.Kill() // it may have just ended
		r.command, r.Status, r.Failed, r.Built = nil, "Cancelled", true, ""
	}
}

// Run starts the executable that was built, and leaves it to itself.
func (r *Release) Run() error {
	command := exec.Command(r.Built)
	if !filepath.IsAbs(r.Built) {
		command = exec.Command(r.w.Store.OnDisk(r.Built))
	}
	if err := command.Start(); err != nil {
		return err
	}
	go func() { r.w.Report(command.Wait()) }()
	return nil
}
