package sdk

import (
	"bytes"
	"maps"
	"os"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"

	"rengine/internal/atomicfile"
	"rengine/internal/jsonedit"
	"rengine/internal/project"
	"rengine/internal/textfile"
)

// EditSettings gives top-level settings in rengine.json new values, which are JSON, and deletes
// those whose value is empty. The rest of the file stays as its author wrote it.
func EditSettings(p *project.Project, values map[string]string) error {
	path := p.Path(project.ConfigFile)
	saved, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	text, err := textfile.Read(path, len(saved))
	if err != nil {
		return err
	}
	for _, key := range slices.Sorted(maps.Keys(values)) {
		if text, err = editSetting(text, key, values[key]); err != nil {
			return err
		}
	}
	if bytes.Contains(saved, []byte("\r\n")) {
		text = strings.ReplaceAll(text, "\n", "\r\n")
	}
	if bytes.HasPrefix(saved, []byte("\ufeff")) {
		text = "\ufeff" + text
	}
	return atomicfile.Write(path, []byte(text), 0o644)
}

func editSetting(text, key, value string) (string, error) {
	root, err := jsonedit.Parse(text)
	if err != nil {
		return "", err
	}
	for _, member := range root.Items {
		if strings.EqualFold(member.Key, key) {
			key = member.Key
		}
	}
	if value == "" {
		return jsonedit.Delete(text, []string{key})
	}
	return jsonedit.Set(text, []string{key}, value, jsonedit.Layout{Newline: "\n", Indent: "  ", Tall: 1})
}

// SaveModule writes p.Module to go.mod.
func SaveModule(p *project.Project) error {
	p.Module.SortBlocks()
	p.Module.Cleanup()
	return atomicfile.Write(p.Path("go.mod"), modfile.Format(p.Module.Syntax), 0o644)
}
