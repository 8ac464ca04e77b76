package main

import (
	"flag"
	"fmt"
	"testing"

	"github.com/alecthomas/kong"

	"rengine/internal/testenv"
)

var update = flag.Bool("update", false, "add what is new to testdata/commands.txt")

// The flags of run are also those of every built game.
func TestCommandsAndFlagsAreTheRecordedOnes(t *testing.T) {
	testenv.Promises(t, "testdata/commands.txt", forms(newParser().Model.Node, "rengine"), *update)
}

func forms(node *kong.Node, command string) []string {
	lines := []string{command}
	for i, argument := range node.Positional {
		lines = append(lines, fmt.Sprintf("%s: argument %d is %s", command, i+1, argument.Summary()))
	}
	for _, option := range node.Flags {
		if lines = append(lines, command+" --"+option.Name); option.Short != 0 {
			lines = append(lines, command+" -"+string(option.Short))
		}
	}
	for _, child := range node.Children {
		lines = append(lines, forms(child, command+" "+child.Name)...)
	}
	return lines
}
