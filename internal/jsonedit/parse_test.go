package jsonedit_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"strings"
	"testing"
	"unicode/utf8"

	"rengine/internal/jsonedit"
)

var mistakes = []struct{ text, want string }{
	{"", "1:1: the file is empty"},
	{"{\n\"a\": 1,\n}", "2:7: remove this comma"},
	{"{\n\"a\": 1\n\"b\": 2}", "2:7: expected ',' or '}' after"},
	{"[\n{}\n{}]", "2:3: expected ',' or ']' after"},
	{"[{\"a\": {},\n{}]", "2:1: expected a name in double quotes, found '{'; is a '}' missing"},
	{"{\r\n  // note\r\n}", "2:3: JSON has no comments"},
	{"{'a': 1}", "1:2: expected a name in double quotes, found '"},
	{"{“a”: 1}", "straight double quotes"},
	{"\xef\xbb\xbf{\"é\": .5}", "1:7: a JSON number needs a digit"},
	{"[01]", "1:2: this is no JSON number"},
	{"[1.]", "1:2: this is no JSON number"},
	{`["assets\gem.glb"]`, "1:9: a backslash"},
	{"[\"a\n]", "1:2: this string has no closing quote"},
	{"[\"caf\xe9\"]", "1:6: this is not UTF-8"},
	{"\xff\xfe{\x00}\x00", "UTF-16"},
	{"{\"a\": [1,\n\n", "1:10: the text ends"},
	{"{} {}", "1:4: expected the end"},
	{"{\n\"a\": 1,\n\"\\u0061\": 2}", `3:1: "a" is given twice; the first is on line 2`},
	{`{"a":0,"b":0,"c":0,"d":0,"e":0,"f":0,"g":0,"h":0,"i":0,"j":0,"k":0,"l":0,"m":0,"c":0}`, `"c" is given twice`},
	{"[1,\n<<<<<<< ours\n2\n=======\n3\n>>>>>>> theirs\n]", "2:1: unresolved merge conflict"},
	{"[1\n=======\n]", "2:1: unresolved merge conflict"},
	{strings.Repeat("[", 1000), "1:65: values nest more than 64 deep"},
}

func TestMistakesAreExplainedInPlace(t *testing.T) {
	for _, c := range mistakes {
		_, err := jsonedit.Parse(c.text)
		syntax, ok := errors.AsType[*jsonedit.SyntaxError](err)
		if !ok {
			t.Errorf("%q: got %v, want a syntax error", c.text, err)
			continue
		}
		line, column := jsonedit.Position(c.text, syntax.Offset)
		if got := fmt.Sprintf("%d:%d: %v", line, column, err); !strings.Contains(got, c.want) {
			t.Errorf("%q: got %q, want %q", c.text, got, c.want)
		}
	}
}

func TestEqualIgnoresSpellingOnly(t *testing.T) {
	for _, c := range []struct {
		a, b string
		want bool
	}{
		{`{"a": [1, 2.0], "b": "x"}`, `{"b":"\u0078","a":[1e0,2]}`, true},
		{`[1, 2]`, `[2, 1]`, false},
		{`{"a": 1}`, `{"b": 1}`, false},
		{`true`, `false`, false},
		{`9007199254740993`, `9007199254740992`, false},
	} {
		a, _ := jsonedit.Parse(c.a)
		b, _ := jsonedit.Parse(c.b)
		if got := jsonedit.Equal(a, b); got != c.want {
			t.Errorf("Equal(%s, %s) = %v", c.a, c.b, got)
		}
	}
}

// FuzzParse holds the parser to the standard library's reading of the same text.
func FuzzParse(f *testing.F) {
	f.Add(` {"a": [1, -2.5e+3, true, false, null, {}, []] , "\u00e9\n": "\ud83d\ude00"} `)
	for _, c := range mistakes {
		f.Add(c.text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		value, err := jsonedit.Parse(text)
		if _, outlineErr := jsonedit.ParseOutline(text, 1); !reflect.DeepEqual(err, outlineErr) {
			t.Fatalf("Parse says %v, ParseOutline %v", err, outlineErr)
		}
		plain := strings.TrimPrefix(text, "\xef\xbb\xbf")
		valid := json.Valid([]byte(plain)) && utf8.ValidString(plain)
		if syntax, failed := errors.AsType[*jsonedit.SyntaxError](err); failed {
			jsonedit.Position(text, syntax.Offset)
			if valid && !strings.Contains(syntax.Message, "given twice") && !strings.Contains(syntax.Message, "nest more") {
				t.Fatalf("valid JSON refused: %v", err)
			}
			return
		}
		if !valid {
			t.Fatal("invalid JSON accepted")
		}
		decoder := json.NewDecoder(strings.NewReader(plain))
		decoder.UseNumber()
		var want any
		if err := decoder.Decode(&want); err != nil {
			t.Fatal(err)
		}
		if got := decoded(t, value); !reflect.DeepEqual(got, want) {
			t.Fatalf("got %v, want %v", got, want)
		}
	})
}

func decoded(t *testing.T, v *jsonedit.Value) any {
	switch v.Kind {
	case jsonedit.Null:
		return nil
	case jsonedit.Bool:
		return v.Text == "true"
	case jsonedit.Number:
		return json.Number(v.Text)
	case jsonedit.String:
		return v.Unquoted()
	}
	if joined := jsonedit.Split(v).String(); joined != v.Text {
		t.Fatalf("%q split and joined is %q", v.Text, joined)
	}
	array, object := []any{}, map[string]any{}
	for _, item := range v.Items {
		array = append(array, decoded(t, &item))
		object[item.Key] = array[len(array)-1]
	}
	if v.Kind == jsonedit.Array {
		return array
	}
	return object
}
