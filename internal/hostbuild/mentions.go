package hostbuild

import (
	"fmt"
	"go/scanner"
	"go/token"
	"os"
	"regexp"
	"strconv"
	"strings"

	"rengine/internal/project"
)

// mention matches a string that is a path in the asset folders, or the start of one,
// up to a formatting verb or a part; or a field's tag with such a path as its default.
var mention = regexp.MustCompile(`(?i)^(?:\./)?((?:assets|scenes)(?:$|[/\\][^%#{]*))|\bdefault=((?:assets|scenes)/[^,"#]*)`)

// mentionedAssets has a line, as a host's cook job reads them, for each string in the Go
// files of some modules from which a game could make an asset's path. It errs towards keeping.
func mentionedAssets(modules []string) string {
	var lines strings.Builder
	for _, dir := range modules {
		module := project.Project{Dir: dir}
		files, _ := module.GoFiles() // they have just compiled
		for _, file := range files {
			if strings.HasPrefix(file, "edit/") {
				continue
			}
			source, _ := os.ReadFile(module.Path(file))
			for _, prefix := range mentions(source) {
				fmt.Fprintf(&lines, "%q %q\n", "", prefix)
			}
		}
	}
	return lines.String()
}

func mentions(source []byte) (prefixes []string) {
	var tokens scanner.Scanner
	tokens.Init(token.NewFileSet().AddFile("", -1, len(source)), source, nil, 0)
	for {
		switch _, kind, literal := tokens.Scan(); kind {
		case token.EOF:
			return prefixes
		case token.STRING:
			text, _ := strconv.Unquote(literal)
			if found := mention.FindStringSubmatch(text); found != nil {
				prefixes = append(prefixes, found[1]+found[2])
			}
		}
	}
}
