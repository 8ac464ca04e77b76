package cook_test

import (
	"errors"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"rengine/internal/assetid"
	"rengine/internal/assetstore"
	"rengine/internal/cook"
)

// project is a folder of notes, in which a line may include another file or refer to one.
type project struct {
	*testing.T
	root   string
	key    string
	log    strings.Builder
	cooked atomic.Int32
}

func newProject(t *testing.T, files ...string) *project {
	p := &project{T: t, root: filepath.Join(t.TempDir(), "my gamé")}
	for i := 0; i < len(files); i += 2 {
		p.write(files[i], files[i+1])
	}
	return p
}

func (p *project) must(err error) {
	p.Helper()
	if err != nil {
		p.Fatal(err)
	}
}

func (p *project) path(name string) string {
	p.must(os.MkdirAll(filepath.Dir(filepath.Join(p.root, name)), 0o755))
	return filepath.Join(p.root, name)
}

func (p *project) write(name, text string) { p.must(os.WriteFile(p.path(name), []byte(text), 0o644)) }

func (p *project) text(name string) string {
	data, err := os.ReadFile(p.path(name))
	p.must(err)
	return string(data)
}

func (p *project) move(from, to string) { p.must(os.Rename(p.path(from), p.path(to))) }

func (p *project) remove(name string) { p.must(os.RemoveAll(p.path(name))) }

func (p *project) open() *cook.Folder {
	folder, err := cook.Open(p.root, slog.New(slog.NewTextHandler(&p.log, nil)), cook.Cooker{
		Kind: "note", Extensions: []string{".txt", ".rscene"}, Key: func() string { return p.key }, Cook: p.cook,
	})
	p.must(err)
	p.Cleanup(func() { p.must(folder.Close()) })
	return folder
}

func (p *project) cook(job *cook.Job) (out []byte, err error) {
	p.cooked.Add(1)
	for line := range strings.SplitSeq(string(job.Data), "\n") {
		text := []byte(line)
		switch verb, name, _ := strings.Cut(line, " "); verb {
		case "include":
			if name, err = job.Beside(job.Path, name); err == nil {
				text, err = job.ReadFile(name)
			}
		case "refer":
			if _, missing := job.Reference(name); missing != nil {
				job.Warn("%s:1: %v", job.Path, missing)
			}
		case "fail":
			err = errors.New(name)
		case "panic":
			panic(name)
		}
		if err != nil {
			return nil, err
		}
		out = append(out, text...)
	}
	return out, nil
}

func (p *project) expect(source assetstore.Source, name, want string) {
	p.Helper()
	if got, err := source.Read(assetid.Of(name)); err != nil || string(got.Data) != want {
		p.Errorf("%s: got %q, %v; want %q", name, got.Data, err, want)
	}
}

func (p *project) expectError(source assetstore.Source, name string, wants ...string) {
	p.Helper()
	_, err := source.Read(assetid.Of(name))
	for _, want := range wants {
		if err == nil || !strings.Contains(err.Error(), want) {
			p.Errorf("%s: got the error %v, want %q in it", name, err, want)
		}
	}
}
