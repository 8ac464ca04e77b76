package glsl

import (
	"bytes"
	"strings"
	"testing"

	"rengine/internal/testenv"
)

func TestComputeReadsFilesAsPeopleSaveThem(t *testing.T) {
	testenv.Program(t, "glslangValidator")
	const source = "// für Böen\nvec3 force(Body b, vec4 p) {\n\treturn p.xyz;\n}"
	want, err := Compute("wind.comp", []byte(source))
	if err != nil {
		t.Fatal(err)
	}
	got, err := Compute("my wind é.comp", []byte("\ufeff"+strings.ReplaceAll(source, "\n", "\r\n")))
	if err != nil || !bytes.Equal(got, want) {
		t.Errorf("a BOM and CRLF change the shader: %v", err)
	}
}

func TestComputeNamesTheLineAndTheCause(t *testing.T) {
	testenv.Program(t, "glslangValidator")
	for source, want := range map[string]string{
		"":                              "a.comp:1: a physics shader needs either",
		"v\x00e\x00":                    "UTF-16",
		"\n#version 450\nvoid main(){}": "a.comp:2: remove `#version`",
		"vec3 force(Body b, vec4 p) {\nreturn world_Bodies[0].Position; }": "a.comp:2: remove `world_Bodies`",
		"bool condition(Body b, vec4 p) {\n\nreturn b.colour > 0; }":       "a.comp:3: 'colour'",
		"vec3 force(Body b) { return vec3(0); }":                           "check your functions' signatures",
	} {
		if _, err := Compute("a.comp", []byte(source)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", source, err, want)
		}
	}
}
