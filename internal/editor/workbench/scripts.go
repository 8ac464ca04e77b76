package workbench

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"rengine/internal/editor/code"
	"rengine/internal/editor/console"
	"rengine/internal/editor/document"
)

// Script is a file in the script panel.
type Script struct {
	File *document.File
	*code.Buffer
	// Reveal asks the view to scroll to the cursor.
	Reveal bool

	shared string // the text that the file and the buffer last agreed on
}

// Scripts is the texts that are open.
type Scripts struct {
	List    []*Script
	Current *Script
	// Wanted asks the view to bring the panel and the current script forward.
	Wanted bool

	w *Workbench
}

// Open makes a file the current script.
func (s *Scripts) Open(path string) error {
	script, err := s.load(path)
	if err == nil {
		s.Current, s.Wanted = script, true
	}
	return err
}

func (s *Scripts) load(path string) (*Script, error) {
	if at := slices.IndexFunc(s.List, func(script *Script) bool { return script.File.Path == path }); at >= 0 {
		return s.List[at], nil
	}
	wasOpen := s.w.Store.Find(path) != nil
	file, err := s.w.Store.Open(path)
	if file == nil {
		return nil, err
	}
	text := file.Content().String()
	switch {
	case file.Scene() != nil:
		err = fmt.Errorf("%s is a scene; to edit its text, open it in an external editor", path)
	case len(text) > code.MaxBytes:
		err = fmt.Errorf("%s has more than %d MiB; open it in an external editor", path, code.MaxBytes>>20)
	case !utf8.ValidString(text) || strings.Contains(text, "\x00"):
		err = fmt.Errorf("%s is not UTF-8 text; save it as UTF-8 in an external editor", path)
	default:
		s.List = append(s.List, &Script{File: file, Buffer: code.New(text), shared: text})
		return s.List[len(s.List)-1], nil
	}
	if !wasOpen {
		s.w.Store.Close(file)
	}
	return nil, err
}

// Show opens a file with the cursor at a line and a column of bytes, which count from one.
func (s *Scripts) Show(path string, line, column int) error {
	if err := s.Open(path); err != nil {
		return err
	}
	start, end := s.Current.Line(line - 1)
	s.Current.MoveTo(min(start+max(column-1, 0), end), false)
	s.Current.Reveal = true
	return nil
}

// follow passes edits from the buffers to their files, and reloads the other way.
func (s *Scripts) follow() {
	s.List = slices.DeleteFunc(s.List, func(script *Script) bool { return s.w.Store.Find(script.File.Path) != script.File })
	for _, script := range s.List {
		s.Commit(script)
		if text := script.File.Content().String(); text != script.shared {
			script.Become(text)
			script.shared = text
		}
	}
	if !slices.Contains(s.List, s.Current) {
		if s.Current = nil; len(s.List) > 0 {
			s.Current = s.List[len(s.List)-1]
		}
	}
}

// Commit gives a file what has been typed into its buffer.
func (s *Scripts) Commit(script *Script) {
	if script.Text() != script.shared {
		script.shared = script.Text()
		s.w.Store.Replace(script.File, document.Text(script.shared))
	}
}

// Problem is an error that stands until the code is mended.
type Problem struct {
	console.Place
	Message string
}

// Problems returns why the scripts do not compile, and where the running game has failed.
func (w *Workbench) Problems() (problems []Problem) {
	notices := w.Stage.App().Notices()
	if w.Game != nil {
		notices = slices.Concat(notices, w.Game.App().Notices())
	}
	for _, notice := range notices {
		headline := ""
		for line := range strings.Lines(w.Console.Shorten(notice.Text)) {
			place, rest := console.FindPlace(strings.TrimSpace(line))
			problem := Problem{place, cmp.Or(rest, headline)}
			if headline = cmp.Or(headline, strings.TrimSpace(line)); place.File != "" && !slices.Contains(problems, problem) {
				problems = append(problems, problem)
			}
		}
	}
	return problems
}

// Visit goes to a place that a message names: to the line of a script, or the entity of a scene.
func (w *Workbench) Visit(place console.Place) {
	if !filepath.IsLocal(place.File) {
		w.Report(w.OpenExternally(place.File, place.Line))
		return
	}
	if !document.IsScene(place.File) {
		w.Report(w.Scripts.Show(place.File, place.Line, place.Column))
		return
	}
	if !w.Report(w.OpenFile(place.File, true)) || w.Game != nil || w.Stage.Active == nil || w.Stage.Active.File.Path != place.File {
		return
	}
	doc := w.Stage.Active.File.Scene()
	locator, id := doc.Locator(), ""
	for position := 0; position < doc.Len() && locator.InEntity(position, 0, "").Line <= place.Line; position++ {
		id = doc.At(position).ID
	}
	w.Selection.Set(w.Stage.Active.Entity(id))
}

// OpenExternally hands a file to the program that RENGINE_EDITOR names, or else to the system's choice for it.
func (w *Workbench) OpenExternally(file string, line int) error {
	if !filepath.IsAbs(file) {
		file = w.Store.Source(file)
	}
	if _, err := os.Stat(file); err != nil {
		return fmt.Errorf("cannot open %s: %w", file, errors.Unwrap(err))
	}
	words := externalCommand(os.Getenv("RENGINE_EDITOR"), file, max(line, 1))
	command := exec.Command(words[0], words[1:]...)
	if err := command.Start(); err != nil {
		return fmt.Errorf(`cannot open an external editor: %w; set RENGINE_EDITOR, for example to "code --goto {file}:{line}"`, err)
	}
	go func() {
		if err := command.Wait(); err != nil && runtime.GOOS != "windows" { // explorer fails even when it works
			w.Log.Warn(fmt.Sprintf(`%s: %v; RENGINE_EDITOR chooses the external editor, as in "code --goto {file}:{line}"`, words[0], err))
		}
	}()
	return nil
}

// externalCommand splits the setting before it puts the file in, so that no name can become a command.
func externalCommand(setting, file string, line int) (words []string) {
	for i, part := range strings.Split(setting, `"`) {
		if i%2 == 1 {
			words = append(words, part)
		} else {
			words = append(words, strings.Fields(part)...)
		}
	}
	if len(words) == 0 {
		words = []string{cmp.Or(map[string]string{"darwin": "open", "windows": "explorer"}[runtime.GOOS], "xdg-open")}
	}
	if !strings.Contains(setting, "{file}") {
		words = append(words, "{file}")
	}
	for i, word := range words {
		words[i] = strings.NewReplacer("{file}", file, "{line}", strconv.Itoa(line)).Replace(word)
	}
	return words
}
