package source

import (
	"fmt"
	"regexp"
)

const mostEachParameters = 8

var (
	wrongEach  = regexp.MustCompile(`in call to \S*Each(\d), type func\((.*) does not match func\(C, `)
	bareSystem = regexp.MustCompile(`\(value of type func\(.* as \S+\.System value in argument to \S*AddSystem`)
	// The go doc command names the engine's packages by the folder that they lie in.
	folderImport = regexp.MustCompile(`package \S+/\.rengine/sdk/([\w/]+)`)
)

// Advise adds the fix to a message of Go's compiler or type checker, if it is about a common misuse of the engine.
func Advise(message string) string {
	if match := wrongEach.FindStringSubmatch(message); match != nil {
		switch count := parametersAfterFirst(match[2]); {
		case count == 0:
			return message + "\n\tthe function has no parameter after the first, so use engine.Run"
		case count > mostEachParameters:
			return message + "\n\tengine.Each8 is the largest: use engine.Run, and gather the components in an engine.Query"
		case fmt.Sprint(count) != match[1]:
			return message + fmt.Sprintf("\n\tEach counts the parameters after the first, so use engine.Each%d", count)
		}
	}
	if bareSystem.MatchString(message) {
		return message + "\n\twrap the function in engine.Run to call it once, or in engine.Each1 to Each8 to call it for each entity"
	}
	if match := folderImport.FindStringSubmatch(message); match != nil {
		return message + fmt.Sprintf("\n\timport it as %q", "rengine/"+match[1])
	}
	return message
}

// parametersAfterFirst reads a printed signature, from just inside its opening parenthesis.
func parametersAfterFirst(signature string) (count int) {
	depth := 0
	for _, letter := range signature {
		switch letter {
		case '(', '[', '{':
			depth++
		case ')', ']', '}':
			if depth--; depth < 0 {
				return count
			}
		case ',':
			if depth == 0 {
				count++
			}
		}
	}
	return count
}
