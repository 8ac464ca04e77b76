package userdir_test

import (
	"fmt"
	"os"

	"rengine/engine/userdir"
)

func ExampleFolder() {
	dir, _ := os.MkdirTemp("", "example")
	defer os.RemoveAll(dir)
	folders := userdir.In(dir) // in a game: userdir.From(app), or a parameter of a presentation system

	fmt.Println(folders.Saves.Write("slot 1.save", []byte("level 3")))
	fmt.Println(folders.Saves.List())
	// Output:
	// <nil>
	// [slot 1.save] <nil>
}
