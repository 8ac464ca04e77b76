package workbench

import (
	"fmt"
	"testing"
)

// The workbench as a whole is tested through its view, in package view.

func TestAFilesNameNeverBecomesPartOfTheExternalCommand(t *testing.T) {
	const file = `/a b/"; rm {line}.go`
	for setting, want := range map[string][]string{
		"code --goto {file}:{line}":    {"code", "--goto", file + ":7"},
		`"/opt/My Editor/run" +{line}`: {"/opt/My Editor/run", "+7", file},
	} {
		if got := externalCommand(setting, file, 7); fmt.Sprintf("%q", got) != fmt.Sprintf("%q", want) {
			t.Errorf("%s gave %q, want %q", setting, got, want)
		}
	}
}

func TestSceneNamesStayInTheirFolder(t *testing.T) {
	for name, want := range map[string]string{
		" été 2 ": "scenes/été 2.rscene", `scenes\caves\a.rscene`: "scenes/caves/a.rscene", "../up": "", "/root": "", "": "", "a#b": "", "c:d": "", ".hidden": "",
	} {
		if got, err := ScenePath(name); got != want || (err == nil) != (want != "") {
			t.Errorf("%q gave %q and the error %v, want %q", name, got, err, want)
		}
	}
}

func TestSearchPrefersTheStartsOfWords(t *testing.T) {
	start, inside, scattered := Rank("Add: Point Light", "li po"), Rank("Edit: Duplicate", "li"), Rank("Play: Play This Scene", "li")
	if start != 0 || inside <= start || scattered <= inside || Rank("Edit: Undo", "li") != -1 {
		t.Errorf("the ranks are %d, %d and %d", start, inside, scattered)
	}
}

func FuzzPreferences(f *testing.F) {
	f.Add(`{"Version": 1, "Zoom": -3, "Panels": null, "Camera": {"Distance": 0}}`)
	f.Add(`{"Version": 2}`)
	f.Fuzz(func(t *testing.T, text string) {
		if p, _ := parsePreferences(text); p.Version != preferencesVersion || p.Panels == nil || !(p.Zoom >= 0.5) || !(p.Camera.Distance > 0) {
			t.Errorf("%q gave %+v", text, p)
		}
	})
}
