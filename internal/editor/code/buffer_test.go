package code_test

import (
	"strings"
	"testing"
	"unicode/utf8"

	"rengine/internal/editor/code"
)

const source = "\ufeffpackage game\r\n\r\n// é `x\r\nfunc f() {\r\n\tg(`a\r\nb`, 1.5, true) /* c\r\nd */\r\n}"

func TestTypingKeepsTheFilesOwnLineEndingsAndIndents(t *testing.T) {
	b := code.New("\ufefffunc f() {\r\n")
	b.Type('/')
	b.Erase(false, false)
	b.Erase(false, false) // at the start, where the mark stays
	b.End(false)
	b.Enter()
	b.Paste("a\nb")
	b.Enter()
	b.Paste("\tc")
	b.Enter()
	b.Type('}')
	if got, want := b.Text(), "\ufefffunc f() {\r\n\ta\r\nb\r\n\tc\r\n}\r\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAWordIsOneStepOfUndo(t *testing.T) {
	b := code.New("")
	for _, r := range "var speed" {
		b.Type(r)
	}
	if b.Undo(); b.Text() != "var" || b.Cursor != 3 {
		t.Errorf("got %q with the cursor at %d", b.Text(), b.Cursor)
	}
}

func TestFindIgnoresCaseAndGoesRound(t *testing.T) {
	b := code.New("Été, été\nÉTÉ")
	for i, want := range []string{"Été", "été", "ÉTÉ", "Été", "ÉTÉ"} {
		if !b.Find("été", i < 4) || b.Selected() != want {
			t.Errorf("search %d found %q, want %q", i, b.Selected(), want)
		}
	}
}

func TestLinesAreCommentedAndIndentedTogether(t *testing.T) {
	b := code.New("a\n\n\tb\nc")
	b.Select(0, 6)
	b.ToggleComment()
	b.Indent(true)
	if want := "\t// a\n\n\t\t// b\nc"; b.Text() != want {
		t.Errorf("got %q, want %q", b.Text(), want)
	}
	b.ToggleComment()
	if b.Indent(false); b.Text() != "a\n\n\tb\nc" {
		t.Errorf("the reverse gave %q", b.Text())
	}
}

func TestHighlightingFollowsTokensOverLines(t *testing.T) {
	kinds := code.New(source).Kinds()
	for text, want := range map[string]code.Kind{
		"package": code.Keyword, "game": code.Plain, "// é `x": code.Comment, "`a\r\nb`": code.String, "1.5": code.Number, "true": code.Builtin, "/* c\r\nd */": code.Comment, ", 1"[:2]: code.Plain,
	} {
		for i := range len(text) {
			if got := kinds[strings.Index(source, text)+i]; got != want {
				t.Errorf("byte %d of %q is of kind %d, want %d", i, text, got, want)
			}
		}
	}
}

func FuzzAnyKeysAllUndoneGiveTheOriginal(f *testing.F) {
	for seed := range 40 {
		keys := make([]byte, 60)
		for i := range keys {
			keys[i] = byte((i + seed) * (i*seed + 37))
		}
		f.Add(source, keys)
	}
	f.Fuzz(func(t *testing.T, text string, keys []byte) {
		if !utf8.ValidString(text) {
			t.Skip()
		}
		b := code.New(text)
		for _, key := range keys {
			one, other := key&0x40 != 0, key&0x80 != 0
			actions := []func(){
				func() { b.Type([]rune("é }{")[key>>6]) }, b.Enter, b.ToggleComment, b.SelectWord, func() { b.Paste("x\r\n\ty") },
				func() { b.Erase(one, other) }, func() { b.Indent(one) }, func() { b.MoveAcross(one, other, true) }, func() { b.MoveAcross(one, other, false) },
				func() { b.MoveDown(int(key>>6)-2, other) }, func() { b.Home(one) }, func() { b.End(one) }, func() { b.MoveTo(int(key), one) },
				func() { b.Undo() }, func() { b.Redo() }, func() { b.Find("é", one) }, func() { b.Become("è" + text) },
			}
			if actions[int(key&0x3f)%len(actions)](); !utf8.ValidString(b.Text()) || len(b.Kinds()) != len(b.Text()) {
				t.Fatalf("the text is now %q", b.Text())
			}
		}
		for b.Undo() {
		}
		if b.Text() != text {
			t.Errorf("got %q, want %q", b.Text(), text)
		}
	})
}
