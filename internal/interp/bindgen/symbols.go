package bindgen

import (
	"go/build"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// standard is the part of the standard library that every host binds.
var standard = strings.Fields(`
	bufio bytes cmp container/heap container/list container/ring context crypto/sha256 encoding encoding/base64
	encoding/binary encoding/csv encoding/hex encoding/json errors fmt hash hash/crc32 hash/fnv
	image image/color io io/fs iter log log/slog maps math
	math/big math/bits math/cmplx math/rand math/rand/v2 os path path/filepath regexp runtime slices sort
	strconv strings sync sync/atomic text/tabwriter time unicode unicode/utf16 unicode/utf8`)

// withheld reports whether a name is kept from scripts: it would start a goroutine, wait for
// one, or see the interpreter in place of the script.
func withheld(path, name string) bool {
	if path == "runtime" {
		return !slices.Contains([]string{"Error", "GC", "Gosched", "KeepAlive", "PanicNilError"}, name)
	}
	switch path + "." + name {
	case "time.After", "time.AfterFunc", "time.NewTicker", "time.NewTimer", "time.Tick", "io.Pipe",
		"sync.WaitGroup", "sync.Cond", "sync.NewCond", "log/slog.NewJSONHandler", "context.AfterFunc",
		"context.WithDeadline", "context.WithDeadlineCause", "context.WithTimeout", "context.WithTimeoutCause":
		return true
	}
	return false
}

// engineFolders match the engine's packages that scripts import. Drivers and hosts are not among them.
var engineFolders = []string{
	"engine", "engine/asset", "engine/asset/*", "engine/ecs", "engine/fmath", "engine/scene", "engine/animation", "engine/userdir",
	"plugins/*", "plugins/net/transport", "plugins/render/effects", "stdlib", "stdlib/*",
}

// Symbols returns the generated files of stdlib/symbols by name, given the engine's root folder.
func Symbols(root string) (map[string][]byte, error) {
	var engine []string
	for _, pattern := range engineFolders {
		folders, _ := fs.Glob(os.DirFS(root), pattern)
		for _, folder := range folders {
			_, err := build.ImportDir(filepath.Join(root, folder), 0)
			if err == nil && folder != "plugins/script" && folder != "stdlib/symbols" {
				engine = append(engine, path.Join("rengine", folder))
			}
		}
	}
	files := map[string][]byte{}
	for name, imports := range map[string][]string{"standard": standard, "engine": engine} {
		text, err := Generate(Config{Dir: root, Imports: imports, Package: "symbols", Func: name, own: true})
		if err != nil {
			return nil, err
		}
		files[name+"_gen.go"] = text
	}
	return files, nil
}
