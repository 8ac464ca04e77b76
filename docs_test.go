package rengine_test

import (
	"cmp"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

func manual(t *testing.T) map[string]string {
	names, _ := filepath.Glob("docs/*.md")
	pages := map[string]string{}
	for _, name := range append(names, "README.md") {
		text, err := os.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		pages[name] = string(text)
	}
	return pages
}

func TestLinksInTheManualLeadSomewhere(t *testing.T) {
	code := regexp.MustCompile("(?s)```.*?```|`[^`]*`")
	link := regexp.MustCompile(`\]\(([^):#]*)(?:#([^)]*))?\)`)
	pages := manual(t)
	for name, text := range pages {
		for _, match := range link.FindAllStringSubmatch(code.ReplaceAllString(text, ""), -1) {
			target := filepath.Join(filepath.Dir(name), cmp.Or(match[1], filepath.Base(name)))
			if _, err := os.Stat(target); err != nil {
				t.Errorf("%s: %v", name, err)
			} else if match[2] != "" && !slices.Contains(anchors(pages[target]), match[2]) {
				t.Errorf("%s: %s has no heading for #%s", name, target, match[2])
			}
		}
	}
}

// anchors returns the names by which a page's headings are linked to.
func anchors(page string) (names []string) {
	dropped := regexp.MustCompile(`[^\w -]`)
	for _, heading := range regexp.MustCompile(`(?m)^#+ (.*)`).FindAllStringSubmatch(page, -1) {
		names = append(names, strings.ReplaceAll(dropped.ReplaceAllString(strings.ToLower(heading[1]), ""), " ", "-"))
	}
	return names
}

// Samples that are not whole files are checked by the tests of their own packages.
func TestGoFilesInTheManualCompile(t *testing.T) {
	dir, overlay := t.TempDir(), map[string]string{}
	var packages, replacements []string
	for name, text := range manual(t) {
		for i, match := range regexp.MustCompile("(?s)```go\n(package .*?)```").FindAllStringSubmatch(text, -1) {
			sample := fmt.Sprint(strings.TrimSuffix(filepath.Base(name), ".md"), i+1)
			overlay[sample+".go"] = match[1]
			packages = append(packages, "./docs/"+sample)
			replacements = append(replacements, fmt.Sprintf("%q: %q", "docs/"+sample+"/sample.go", filepath.Join(dir, sample+".go")))
		}
	}
	overlay["overlay.json"] = `{"Replace": {` + strings.Join(replacements, ",") + "}}"
	for name, text := range overlay {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	build := exec.Command("go", append([]string{"build", "-overlay", filepath.Join(dir, "overlay.json")}, packages...)...)
	if output, err := build.CombinedOutput(); err != nil || len(packages) < 2 {
		t.Errorf("%d samples: %v\n%s", len(packages), err, output)
	}
}

func TestTheTestsThatTheArchitectureNamesExist(t *testing.T) {
	var sources strings.Builder
	err := filepath.WalkDir(".", func(name string, _ fs.DirEntry, err error) error {
		if err == nil && strings.HasSuffix(name, "_test.go") {
			var text []byte
			text, err = os.ReadFile(name)
			sources.Write(text)
		}
		return err
	})
	named := regexp.MustCompile("`(Test\\w+)`").FindAllStringSubmatch(manual(t)["docs/architecture.md"], -1)
	if err != nil || len(named) == 0 {
		t.Fatalf("found %d names: %v", len(named), err)
	}
	for _, match := range named {
		if !strings.Contains(sources.String(), "\nfunc "+match[1]+"(") {
			t.Errorf("docs/architecture.md names %s, which is no test", match[1])
		}
	}
}
