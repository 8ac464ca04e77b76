package scenemerge_test

import (
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"rengine/internal/scenedoc"
	"rengine/internal/scenemerge"
)

// Merging edits to different fields and entities must equal making them one after another.
func TestMergeEqualsBothSidesEditsInTurn(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		must := func(err error) {
			if err != nil {
				t.Fatal(err)
			}
		}
		base, err := scenedoc.Parse("level.rscene", []byte(level))
		must(err)
		sides, both := []*scenedoc.Document{base.Clone(), base.Clone()}, base.Clone()
		var moved [2]bool
		for step := range rapid.IntRange(0, 12).Draw(t, "steps") {
			side, action := rapid.IntRange(0, 1).Draw(t, "side"), rapid.IntRange(0, 3).Draw(t, "action")
			id := rapid.SampledFrom([]string{"hero", "rock"}).Draw(t, "id")
			component := rapid.SampledFrom([]string{"game.Player", "game.New"}).Draw(t, "component")
			position := rapid.IntRange(0, sides[side].Len()-1).Draw(t, "position")
			if action == 0 {
				must(sides[side].Move(id, position))
				moved[side] = true
			}
			for _, doc := range []*scenedoc.Document{sides[side], both} {
				switch action {
				case 1:
					must(doc.Insert(min(position, doc.Len()), doc.Blank(fmt.Sprint("new", step))))
				case 2:
					doc.Remove("tree")
				case 3:
					must(doc.Set(id, []string{"components", component, fmt.Sprint("Field", side)}, fmt.Sprint(step)))
				}
			}
		}
		result, err := scenemerge.Merge(base, sides[0], sides[1])
		must(err)
		// Two orders can contradict each other, as when one side has an entity first and the other last.
		needless := func(conflict string) bool {
			return !moved[0] || !moved[1] || !strings.Contains(conflict, "both sides moved it")
		}
		if slices.ContainsFunc(result.Conflicts, needless) || !reflect.DeepEqual(byID(t, result.Ours), byID(t, both)) {
			t.Fatalf("conflicts %q; got\n%s\nwant\n%s", result.Conflicts, result.Ours, both)
		}
	})
}

func byID(t *rapid.T, doc *scenedoc.Document) map[any]any {
	var file struct{ Entities []map[string]any }
	if err := json.Unmarshal([]byte(doc.String()), &file); err != nil {
		t.Fatalf("%v\n%s", err, doc)
	}
	entities := map[any]any{}
	for _, entity := range file.Entities {
		entities[entity["id"]] = entity
	}
	return entities
}

func FuzzMerge(f *testing.F) {
	f.Add(level, edited("4}", "5}"), edited("4}", `6, "X": {}}`, `"tree"`, `"bush"`))
	f.Fuzz(func(t *testing.T, base, ours, theirs string) {
		var docs [3]*scenedoc.Document
		for i, text := range []string{base, ours, theirs} {
			var err error
			if docs[i], err = scenedoc.Parse("f.rscene", []byte(text)); err != nil {
				return
			}
		}
		result, err := scenemerge.Merge(docs[0], docs[1], docs[2])
		if err != nil {
			t.Fatal(err)
		}
		for _, doc := range []*scenedoc.Document{result.Ours, result.Theirs} {
			if _, err := scenedoc.Parse("merged.rscene", []byte(doc.String())); err != nil {
				t.Fatal(err)
			}
		}
	})
}

func TestBothSidesMovesAreKept(t *testing.T) {
	document := func(order string) *scenedoc.Document {
		doc := scenedoc.New("level.rscene")
		for _, id := range order {
			if err := doc.Add(string(id)); err != nil {
				t.Fatal(err)
			}
		}
		return doc
	}
	for _, c := range []struct{ ours, theirs, want, conflicts string }{
		{"cabdefg", "abcdgef", "cabdgef", "[]"},
		{"bcdefga", "gabcdef", "gbcdefa", "[]"},
		{"bcdaefg", "abcdgxef", "bcdagxef", "[]"},
		{"cabdefg", "cabdefg", "cabdefg", "[]"},
		{"abcdxefg", "gfedcba", "gfedxcba", "[]"},
		{"bcdefg", "bcdefga", "bcdefg", "[]"},
		{"dabcefg", "abcefgd", "dabcefg", `[entity "d": both sides moved it, to different places in the file; it is where ours has it]`},
	} {
		result, err := scenemerge.Merge(document("abcdefg"), document(c.ours), document(c.theirs))
		if err != nil || result.Ours.String() != document(c.want).String() || fmt.Sprint(result.Conflicts) != c.conflicts {
			t.Errorf("%s and %s: got %v, %v and\n%s\nwant %s, %s", c.ours, c.theirs, err, result.Conflicts, result.Ours, c.want, c.conflicts)
		}
	}
}

func TestAnyTwoOrdersMergeToEachEntityOnce(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var docs [3]*scenedoc.Document
		for i := range docs {
			docs[i] = scenedoc.New("level.rscene")
			for _, id := range rapid.Permutation([]string{"a", "b", "c", "d", "e", fmt.Sprint("only", i)}).Draw(t, "order") {
				if err := docs[i].Add(id); err != nil {
					t.Fatal(err)
				}
			}
		}
		if result, err := scenemerge.Merge(docs[0], docs[1], docs[2]); err != nil || len(byID(t, result.Ours)) != 7 {
			t.Fatalf("got %v and\n%s", err, result.Ours)
		}
	})
}
