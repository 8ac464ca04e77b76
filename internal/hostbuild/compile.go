package hostbuild

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"

	"rengine/internal/fusion"
	"rengine/internal/interp/source"
	"rengine/internal/project"
	"rengine/internal/sdk"
	"rengine/internal/toolchain"
)

// settings returns the variables and flags that, with its source, decide what
// a host's executable is.
func (h Host) settings(p *project.Project) (env, flags []string) {
	env = []string{"GOOS=" + h.Target.OS, "GOARCH=" + h.Target.Arch}
	switch {
	case h.Draws:
		env = append(env, "CGO_ENABLED=1")
		if h.Target != toolchain.Here() {
			env = append(env, "CC="+h.Target.Compiler())
		}
	case h.Kind == Release || !mayNeedC(p):
		env = append(env, "CGO_ENABLED=0")
	}
	// Where the processor has a fused multiply-add, the compiler must not use
	// it. The flag costs a rebuild of everything, so it is left off elsewhere.
	level := os.Getenv("GOAMD64")
	if h.Target.Arch == "amd64" {
		level = max(level, "v1")
		env = append(env, "GOAMD64="+level)
	}
	if h.Target.Arch != "amd64" || level >= "v3" {
		flags = append(flags, fusion.Flag)
	}
	// Without debugging tables a link takes half the time. Stack traces stay.
	link := "-ldflags=-s -w"
	switch {
	case h.Draws && h.Target.OS == "windows" && h.Kind == Release:
		link += " -H=windowsgui" // no console window
	case h.Draws && h.Target.OS == "darwin":
		// Both we and GLFW open the Vulkan loader by its bare name, which macOS looks for only here.
		link += " -extldflags=-Wl,-rpath,@executable_path,-rpath,@executable_path/../Frameworks,-rpath,/opt/homebrew/lib,-rpath,/usr/local/lib"
	}
	return env, append(flags, link)
}

// mayNeedC reports whether a headless host should have cgo, which makes each link slower.
// The engine needs none there, but a module that the project has added may.
func mayNeedC(p *project.Project) bool {
	engine := sdk.Module()
	added := slices.ContainsFunc(p.Module.Require, func(r *modfile.Require) bool {
		return r.Mod.Path != "rengine" && !slices.Contains(p.Plugins, r.Mod.Path) && sdk.Required(engine, r.Mod.Path) == ""
	})
	if !added {
		return false
	}
	program, _, _ := strings.Cut(toolchain.Here().Compiler(), " ")
	_, err := exec.LookPath(program)
	return err == nil
}

func (h Host) goCommand(p *project.Project, verb string, args ...string) *exec.Cmd {
	env, flags := h.settings(p)
	// The compiler may give a slice room on the stack, which changes when append
	// moves it. Scripts must grow slices as the interpreter does. Only the last
	// -gcflags that matches a package counts, so this one repeats fusion's.
	scripts := "-gcflags=" + p.ModulePath() + "/...=-d=variablemakehash=qn,fmahash=qn"
	command := exec.Command("go", slices.Concat([]string{verb}, flags, []string{scripts}, args)...)
	command.Dir = h.Dir(p)
	command.Env = slices.Concat(command.Environ(), toolchain.HostEnv(), env)
	return command
}

// compiledLine matches what `go build -v` prints as it starts on a package.
var compiledLine = regexp.MustCompile(`^[\w./~+-]+$`)

func (h Host) link(p *project.Project, output string) error {
	command := h.goCommand(p, "build", "-v", "-o", output, ".")
	pipe, err := command.StderrPipe()
	if err != nil {
		return err
	}
	if err := command.Start(); err != nil {
		return h.explain(p, err.Error())
	}
	meter := &progress{title: h.title()}
	if h.Kind == Editor {
		meter.note = "The editor is built for this project. The first build on a machine takes about five minutes, most of it on one package.\n" +
			"That happens once: other projects take seconds, and later starts are at once."
	}
	stop := meter.show(os.Stderr, func() int {
		stale, _ := h.goCommand(p, "list", "-deps", "-f", "{{if .Stale}}stale{{end}}", ".").Output()
		return bytes.Count(stale, []byte("stale"))
	})
	var messages []string
	for reader := bufio.NewReader(pipe); ; {
		line, err := reader.ReadString('\n')
		switch line = strings.TrimRight(line, "\r\n"); {
		case compiledLine.MatchString(line):
			meter.compiled.Add(1)
		case line != "" && !strings.HasPrefix(line, "# ") && !strings.HasPrefix(line, "go: downloading "):
			messages = append(messages, line)
		}
		if err != nil {
			break
		}
	}
	err = command.Wait()
	stop()
	if err != nil {
		return h.explain(p, strings.Join(append(messages, ""), "\n"))
	}
	return nil
}

// explain turns a failed build into the tool that is missing, if one is, or
// else the compiler's messages with paths that the user can open.
func (h Host) explain(p *project.Project, messages string) error {
	needs := []toolchain.Need{toolchain.Go}
	if h.Draws {
		needs = append(needs, toolchain.ForWindow(h.Target)...)
	}
	if h.Kind == Editor {
		needs = append(needs, toolchain.CPlusPlus)
	}
	for _, need := range needs {
		if err := need.Check(); err != nil {
			return err
		}
	}
	if strings.Contains(messages, "undefined: scripts.Plugin") || strings.Contains(messages, "cannot use scripts.Plugin") {
		return fmt.Errorf("%s must declare func Plugin(app *engine.App)", project.Shown(p.Path("scripts")))
	}
	var text strings.Builder
	for line := range strings.Lines(messages) {
		if file, rest, found := strings.Cut(line, ".go:"); found && strings.HasPrefix(file, "..") {
			line = project.Shown(filepath.Join(h.Dir(p), file)) + ".go:" + rest
		}
		text.WriteString(source.Advise(strings.TrimSuffix(line, "\n")) + "\n")
	}
	return errors.New("cannot build " + h.title() + ":\n" + strings.TrimSpace(text.String()))
}
