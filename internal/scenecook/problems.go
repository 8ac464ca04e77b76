package scenecook

import (
	"errors"
	"fmt"
	"iter"
	"slices"
	"strings"

	"rengine/internal/jsonedit"
	"rengine/internal/scenedoc"
)

// maxProblems is how many errors, and how many warnings, one cooking reports.
const maxProblems = 20

// site is one entity in one file.
type site struct {
	file     *file
	position int
}

func (s site) entity() *scenedoc.Entity { return s.file.doc.At(s.position) }

type place struct {
	site
	offset int
}

// problems collects what is wrong, once a place however often its prefab is used.
type problems struct {
	strict           bool
	errors, warnings []error
	seen             map[place]bool
	// outsideScene, if set, words the problems of values that are in no scene.
	outsideScene func(offset int, message string) error
}

// fail reports something that keeps the scene from loading. The offset is in the entity's text.
func (p *problems) fail(s site, offset int, format string, args ...any) {
	p.add(&p.errors, place{s, offset}, func() string { return fmt.Sprintf(format, args...) })
}

// skip reports something that a running game can do without, but a release should not.
// The message is made only if it will be shown, since a suggestion can take a search.
func (p *problems) skip(s site, offset int, message func() string) {
	p.add(p.lenient(), place{s, offset}, message)
}

func (p *problems) lenient() *[]error {
	if p.strict {
		return &p.errors
	}
	return &p.warnings
}

func (p *problems) add(list *[]error, at place, message func() string) {
	if len(*list) > maxProblems || p.seen[at] {
		return
	}
	p.seen[at] = true
	if p.outsideScene != nil {
		*list = append(*list, p.outsideScene(at.offset, message()))
		return
	}
	if len(*list) == maxProblems {
		*list = append(*list, &scenedoc.Problem{File: at.file.doc.File, Message: "there are more problems; mend these first"})
		return
	}
	text := fmt.Sprintf("entity %q: %s", at.entity().ID, message())
	*list = append(*list, at.file.locate().InEntity(at.position, at.offset, text))
}

func (p *problems) err() error { return errors.Join(p.errors...) }

// checkKeys reports the members of an entity that mean nothing.
func (p *problems) checkKeys(s site, entity *jsonedit.Value) {
	known := []string{
		scenedoc.KeyID, scenedoc.KeyName, scenedoc.KeyParent, scenedoc.KeyPresentation,
		scenedoc.KeyPrefab, scenedoc.KeyComponents, scenedoc.KeyOverrides,
	}
	for i := range entity.Items {
		switch member := &entity.Items[i]; {
		case member.Key == scenedoc.KeyOverrides && s.entity().Prefab == "":
			p.skip(s, member.KeyStart, func() string { return `"overrides" has no effect without "prefab"` })
		case slices.Contains(known, member.Key):
		case strings.Contains(member.Key, "."):
			p.skip(s, member.KeyStart, func() string { return fmt.Sprintf(`%q belongs inside "components"`, member.Key) })
		default:
			p.skip(s, member.KeyStart, func() string { return fmt.Sprintf("unknown key %q%s", member.Key, choose(member.Key, known)) })
		}
	}
}

// checkHeader reports the members of a file's outer object that mean nothing.
func (p *problems) checkHeader(f *file) {
	header, _ := jsonedit.Parse(f.doc.Header()) // the document has checked it
	known, list := []string{"version", "entities"}, p.lenient()
	for _, member := range header.Items {
		if !slices.Contains(known, member.Key) && len(*list) < maxProblems {
			*list = append(*list, f.locate().InHeader(member.KeyStart, fmt.Sprintf("unknown key %q%s", member.Key, choose(member.Key, known))))
		}
	}
}

// choose is suggest, but lists the choices when none is close.
func choose(given string, choices []string) string {
	const most = 12
	if hint := suggest(given, slices.Values(choices)); hint != "" || len(choices) == 0 || len(choices) > most {
		return hint
	}
	return "; expected one of " + strings.Join(choices, ", ")
}

// suggest returns "; did you mean ...?" with the choice nearest to what was given, or nothing if none is near.
func suggest(given string, choices iter.Seq[string]) string {
	const longest = 100
	if len(given) > longest {
		return ""
	}
	given = strings.ToLower(given)
	best, least := "", max(1, len(unqualified(given))/3)+1
	for choice := range choices {
		lower := strings.ToLower(choice[:min(len(choice), longest)])
		// The right name in the wrong package, or in none, counts as one slip.
		if slips := min(distance(given, lower), 1+distance(unqualified(given), unqualified(lower))); slips < least {
			best, least = choice, slips
		}
	}
	if best == "" {
		return ""
	}
	return fmt.Sprintf("; did you mean %q?", best)
}

func unqualified(name string) string { return name[strings.LastIndexByte(name, '.')+1:] }

// distance counts the insertions, deletions, replacements and swaps of neighbours between two texts.
func distance(a, b string) int {
	width := len(b) + 1
	cells := make([]int, 3*width)
	older, above, row := cells[:width], cells[width:2*width], cells[2*width:]
	for j := range row {
		row[j] = j
	}
	for i := 1; i <= len(a); i++ {
		older, above, row = above, row, older
		row[0] = i
		for j := 1; j <= len(b); j++ {
			row[j] = 1 + min(above[j], row[j-1], above[j-1])
			if a[i-1] == b[j-1] {
				row[j] = above[j-1]
			} else if i > 1 && j > 1 && a[i-1] == b[j-2] && a[i-2] == b[j-1] {
				row[j] = min(row[j], older[j-2]+1)
			}
		}
	}
	return row[len(b)]
}
