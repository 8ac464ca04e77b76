package importer_test

import (
	"regexp"
	"testing"
)

// Changing bytes at random seldom leaves valid JSON, so this changes each value
// and each key in turn. load checks that whatever is accepted is consistent.
func TestEverySingleChangeToADocumentIsAcceptedOrRefused(t *testing.T) {
	changes := map[string][]string{
		`[:,\[](-?[0-9.]+)`: {"-1", "0", "1", "2", "3", "7", "255", "5120", "5125", "1e9", "3e38", "null", "[]"},
		`"(\w+)":`:          {"other"},
		`:(\[[^][{}]*\])`:   {"[]", "null", "[0,0]", "[null]"},
		`(\{[^{}]*\})`:      {"{}", "null"},
		`"type":"(\w+)"`:    {"SCALAR", "VEC2", "VEC3", "VEC4", "MAT3", "MAT4"},
	}
	accepted, refused := 0, 0
	for pattern, replacements := range changes {
		for _, at := range regexp.MustCompile(pattern).FindAllStringSubmatchIndex(richDocument, -1) {
			for _, replacement := range replacements {
				if _, err := (&files{content: besideRich}).load(t, "m.gltf", richDocument[:at[2]]+replacement+richDocument[at[3]:]); err == nil {
					accepted++
				} else {
					refused++
				}
			}
		}
	}
	if accepted < 500 || refused < 500 {
		t.Errorf("%d were accepted and %d refused, so the changes miss the importer", accepted, refused)
	}
}
