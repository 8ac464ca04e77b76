// Package inputfile reads the timed actions that `--input FILE` plays in place
// of a keyboard. Each line is "TICK ACTION", "FIRST-LAST ACTION" or
// "FIRST- ACTION", then an optional value; "#" starts a comment.
package inputfile

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"rengine/internal/textfile"
)

const maxSize = 16 << 20

// Hold is one line of the file: an action held for a span of ticks.
type Hold struct {
	First, Last uint64 // inclusive
	Action      string
	Value       float32
	Line        int
}

// Timeline holds, for each action, spans that are in order and do not overlap.
type Timeline [][]Hold

// Read parses the file at path.
func Read(path string) (Timeline, error) {
	text, err := textfile.Read(path, maxSize)
	if err != nil {
		return nil, err
	}
	return Parse(path, text)
}

// Parse parses text; name is for errors.
func Parse(name, text string) (Timeline, error) {
	var timeline Timeline
	index := map[string]int{}
	number := 0
	for line := range strings.Lines(text) {
		number++
		line, _, _ = strings.Cut(line, "#")
		words := strings.Fields(line)
		if len(words) == 0 {
			continue
		}
		hold, err := parseHold(words)
		if err != nil {
			return nil, fmt.Errorf("%s:%d: %w", name, number, err)
		}
		hold.Line = number
		if _, seen := index[hold.Action]; !seen {
			index[hold.Action] = len(timeline)
			timeline = append(timeline, nil)
		}
		timeline[index[hold.Action]] = append(timeline[index[hold.Action]], hold)
	}
	for _, holds := range timeline {
		slices.SortStableFunc(holds, func(a, b Hold) int { return cmp.Compare(a.First, b.First) })
		for i := 1; i < len(holds); i++ {
			if earlier, later := holds[i-1], holds[i]; later.First <= earlier.Last {
				return nil, fmt.Errorf("%s:%d: line %d already sets %q at tick %d", name, later.Line, earlier.Line, later.Action, later.First)
			}
		}
	}
	return timeline, nil
}

func parseHold(words []string) (Hold, error) {
	if len(words) < 2 || len(words) > 3 {
		return Hold{}, errors.New(`want ticks, an action and an optional value, as in "10-60 move_x -1" or "30 jump"`)
	}
	hold := Hold{Action: words[1], Value: 1}
	var ok bool
	if hold.First, hold.Last, ok = parseSpan(words[0]); !ok {
		return Hold{}, fmt.Errorf("%.40q is not a tick (30), a rising span of ticks (10-60) or an open one (10-)", words[0])
	}
	if len(words) == 3 {
		value, err := strconv.ParseFloat(words[2], 32)
		if err != nil || !(value >= -1 && value <= 1) {
			return Hold{}, fmt.Errorf("the value %.40q is not a number from -1 to 1, such as 0.5", words[2])
		}
		hold.Value = float32(value)
	}
	return hold, nil
}

func parseSpan(span string) (first, last uint64, ok bool) {
	from, to, isSpan := strings.Cut(span, "-")
	first, err := strconv.ParseUint(from, 10, 64)
	switch {
	case err != nil:
		return 0, 0, false
	case !isSpan:
		return first, first, true
	case to == "":
		return first, math.MaxUint64, true
	}
	last, err = strconv.ParseUint(to, 10, 64)
	return first, last, err == nil && first <= last
}

// At calls set for each action held at tick. Ticks may come in any order.
func (t Timeline) At(tick uint64, set func(action string, value float32)) {
	for _, holds := range t {
		i, _ := slices.BinarySearchFunc(holds, tick, func(hold Hold, tick uint64) int { return cmp.Compare(hold.Last, tick) })
		if i < len(holds) && holds[i].First <= tick {
			set(holds[i].Action, holds[i].Value)
		}
	}
}
