package obj

import (
	"fmt"
	"strconv"
	"strings"

	"rengine/engine/fmath"
	"rengine/internal/importer/intake"
)

// eachStatement calls do with the keyword, in lower case, and the rest of each
// line that has one. It joins a line that ends in a backslash to the next.
func eachStatement(path string, data []byte, do func(keyword, rest string) error) error {
	text := string(intake.Text(data))
	if strings.IndexByte(text, 0) >= 0 {
		return fmt.Errorf("%s: this is not a text file, as a Wavefront OBJ or MTL file is", path)
	}
	var joined strings.Builder
	for number := 1; text != ""; number++ {
		var line string
		line, text = nextLine(text)
		if start, continued := strings.CutSuffix(line, `\`); continued && text != "" && !strings.HasPrefix(line, "#") {
			joined.WriteString(start + " ")
			continue
		}
		if joined.Len() > 0 {
			line = strings.TrimSpace(joined.String() + line)
			joined.Reset()
		}
		if line == "" || line[0] == '#' {
			continue
		}
		keyword, rest := cutWord(line)
		if strings.HasPrefix(keyword, "<<<<<<<") {
			return fmt.Errorf("%s:%d: the file has an unresolved merge conflict", path, number)
		}
		if err := do(strings.ToLower(keyword), rest); err != nil {
			return fmt.Errorf("%s:%d: %w", path, number, err)
		}
	}
	return nil
}

func nextLine(text string) (line, rest string) {
	end := 0
	for end < len(text) && text[end] != '\n' && text[end] != '\r' {
		end++
	}
	return strings.TrimSpace(text[:end]), strings.TrimPrefix(strings.TrimPrefix(text[end:], "\r"), "\n")
}

// cutWord takes text with no space before it.
func cutWord(text string) (word, rest string) {
	for i := range len(text) {
		if text[i] == ' ' || text[i] == '\t' {
			return text[:i], strings.TrimSpace(text[i:])
		}
	}
	return text, ""
}

func uncommented(text string) string {
	text, _, _ = strings.Cut(text, "#")
	return strings.TrimSpace(text)
}

// parseNumbers fills into from the start of text, and returns how many numbers there were.
func parseNumbers(text string, least int, into []float32) (count int, err error) {
	for text = uncommented(text); text != "" && count < len(into); count++ {
		var word string
		word, text = cutWord(text)
		value, err := strconv.ParseFloat(word, 32)
		if into[count] = float32(value); err == nil && fmath.IsFinite(into[count]) {
			continue
		}
		if strings.Contains(word, ",") {
			return 0, fmt.Errorf("%.40q is not a number; write it with a decimal point, and part numbers by spaces", word)
		}
		return 0, fmt.Errorf("%.40q is not a number", word)
	}
	if count < least {
		return 0, fmt.Errorf("the line has %d numbers, and needs %d", count, least)
	}
	return count, nil
}
