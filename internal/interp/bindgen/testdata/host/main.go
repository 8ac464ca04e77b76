package main

import (
	"fmt"
	"os"

	"rengine/internal/interp"
	"rengine/stdlib/symbols"
)

func main() {
	for _, path := range os.Args[1:] {
		if err := interp.RunMain(path, nil, interp.Config{Bindings: append(symbols.All(), bindings()...), ModuleDir: "."}); err != nil {
			fmt.Println(err)
		}
	}
}
