package glsl

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"rengine/internal/shaderformat"
	"rengine/internal/testenv"
)

const stripes = "// Streifen, größer\n/* uniform { */\nfloat wave(in float x) { return sin(x); }\nvoid surface(inout Surface s) {\n\ts.color *= wave(s.time);\n}"

func TestAFileCompilesAlikeHoweverItWasSaved(t *testing.T) {
	testenv.Program(t, "glslangValidator")
	clean, err := Material("a.glsl", []byte(stripes))
	if err != nil {
		t.Fatal(err)
	}
	if vertex, _, err := shaderformat.Unpack(clean); err != nil || len(vertex) != 0 {
		t.Errorf("got a vertex stage of %d bytes, and %v", len(vertex), err)
	}
	for name, file := range map[string]string{
		"BOM and CRLF": "\ufeff" + strings.ReplaceAll(stripes, "\n", "\r\n"),
		"Latin-1":      strings.Replace(stripes, "öß", "\xf6\xdf", 1),
	} {
		if got, err := Material("ä b.glsl", []byte(file)); err != nil || !bytes.Equal(got, clean) {
			t.Errorf("%s: the result differs: %v", name, err)
		}
	}
}

func TestErrorsNameTheFileAndLine(t *testing.T) {
	testenv.Program(t, "glslangValidator")
	for source, want := range map[string]string{
		"":                                   "a.glsl:1: a material shader needs",
		"#version 450\n":                     "a.glsl:1: remove #version",
		"\n# include \"other\"":              "a.glsl:2: remove #include",
		"\n\nuniform float speed;":           "a.glsl:3: a material shader declares no `uniform`",
		"\nvoid surface(inout Surface s) {":  "a.glsl:2: this { is never closed",
		"}":                                  "a.glsl:1: this } closes nothing",
		"\nfloat\u00a0x;":                    `a.glsl:2: GLSL allows the character "\u00a0" only`,
		"v\x00o\x00":                         "a.glsl: the file is UTF-16",
		strings.Repeat(" ", 1+256<<10):       "a.glsl: the shader has 262145 bytes",
		"void surface(float x) {}":           "a.glsl:1: 'surface': no matching overloaded function found (in the engine's code",
		"/*\r\n*/\r\n" + stripes + "\nfoo x": "a.glsl:9: ",
		"void surface(inout Surface s) {\n}\nvoid vertex(inout Vertex v) {\n\tv.colour = 1.0;\n}": "a.glsl:4: 'colour': no such field",
	} {
		if _, err := Material("a.glsl", []byte(source)); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%.40q: got %v, want %q", source, err, want)
		}
	}
}

func TestAMissingCompilerIsNamed(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	if _, err := Material("a.glsl", []byte(stripes)); err == nil || !strings.Contains(err.Error(), "apt install glslang-tools") {
		t.Errorf("got %v", err)
	}
}

func FuzzOutline(f *testing.F) {
	f.Add([]byte(stripes))
	f.Fuzz(func(t *testing.T, file []byte) {
		_, _, _ = shaderformat.Unpack(file)
		source, err := readSource("a", file)
		if err != nil {
			return
		}
		functions, _ := outline("a", source)
		for name, body := range functions {
			if source[body.start-1] != '{' || source[body.end] != '}' {
				t.Fatalf("the body of %s is %q", name, source[body.start:body.end])
			}
		}
	})
}

func TestTheManualsShaderCompiles(t *testing.T) {
	testenv.Program(t, "glslangValidator")
	manual, err := os.ReadFile(filepath.Join(testenv.Root(t), "docs", "rendering.md"))
	if err != nil {
		t.Fatal(err)
	}
	_, source, _ := bytes.Cut(manual, []byte("```glsl"))
	source, _, _ = bytes.Cut(source, []byte("```"))
	if _, err := Material("rendering.md", source); err != nil {
		t.Error(err)
	}
}

func TestAShaderMayDeclareTheNamesThatTheEngineUsesForItself(t *testing.T) {
	testenv.Program(t, "glslangValidator")
	source := "void vertex(inout Vertex v) { v.position.x += noise(v.uv); }\n" +
		"void surface(inout Surface s) { s.color = texture(emissiveMap, s.uv).rgb * s.materialParams[0].x * s.time; }\n"
	for name := range strings.FieldsSeq("pi saturate luminance dither shade view View push material lights Light probe result morphs vUV inColor features hasFog") {
		source += "const float " + name + " = 1.0;\n"
	}
	if _, err := Material("a.glsl", []byte(source)); err != nil {
		t.Error(err)
	}
}
