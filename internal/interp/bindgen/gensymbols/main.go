// Gensymbols rewrites the generated files of stdlib/symbols. `go generate` runs it in that folder.
package main

import (
	"log"

	"rengine/internal/atomicfile"
	"rengine/internal/interp/bindgen"
)

func main() {
	files, err := bindgen.Symbols("../..")
	if err != nil {
		log.Fatal(err)
	}
	for name, text := range files {
		if err := atomicfile.Write(name, text, 0o644); err != nil {
			log.Fatal(err)
		}
	}
}
