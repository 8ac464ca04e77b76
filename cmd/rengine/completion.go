package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/alecthomas/kong"
)

// completeVerb is how the scripts below ask for candidates: they pass the words
// typed so far, the last being the unfinished one. No candidates means files.
const completeVerb = "__complete"

var completionScripts = map[string]string{
	"bash": `_rengine() {
  local IFS=$'\n'
  COMPREPLY=($(rengine __complete "${COMP_WORDS[@]:1:COMP_CWORD}"))
}
complete -o default -F _rengine rengine`,

	"zsh": `#compdef rengine
_rengine() {
  local -a found
  found=(${(f)"$(rengine __complete "${(@)words[2,CURRENT]}")"})
  if (( $#found )); then compadd -- $found; else _files; fi
}
compdef _rengine rengine`,

	"fish": `function __rengine_complete
  set -l current (commandline -ct)
  set -l found (rengine __complete (commandline -opc)[2..] "$current")
  if set -q found[1]; printf '%s\n' $found; else; __fish_complete_path "$current"; end
end
complete -c rengine -f -a '(__rengine_complete)'`,
}

type completionCommand struct {
	Shell string `arg:"" enum:"bash,zsh,fish" help:"bash, zsh or fish."`
}

func (completionCommand) Help() string {
	return "Add one of these to your shell's start-up file:\n\n" +
		"\tsource <(rengine completion bash)\n\tsource <(rengine completion zsh)\n\trengine completion fish | source"
}

func (c *completionCommand) Run() error {
	fmt.Println(completionScripts[c.Shell])
	return nil
}

func complete(node *kong.Node, words []string) []string {
	if len(words) == 0 {
		return nil
	}
	typed, current := words[:len(words)-1], words[len(words)-1]
	var pending *kong.Flag // a flag that awaits its value
	for _, word := range typed {
		if word == "=" || word == "help" && node.Parent == nil {
			continue // bash makes three words of --flag=value
		}
		pending = nil
		for _, flag := range node.Flags {
			if !flag.IsBool() && (word == "--"+flag.Name || word == "-"+string(flag.Short)) {
				pending = flag
			}
		}
		if i := slices.IndexFunc(node.Children, func(child *kong.Node) bool { return child.Name == word }); i >= 0 {
			node = node.Children[i]
		}
	}
	return slices.DeleteFunc(candidates(node, pending, current), func(word string) bool {
		return word == "" || !strings.HasPrefix(word, current)
	})
}

func candidates(node *kong.Node, pending *kong.Flag, current string) []string {
	var words []string
	switch {
	case pending != nil:
		return strings.Split(variables()[pending.Tag.Get("choices")], ",")
	case strings.HasPrefix(current, "-"):
		for _, flag := range node.Flags {
			if !flag.Hidden && flag.Name != "help" {
				words = append(words, "--"+flag.Name)
			}
		}
		return append(words, "--help")
	}
	for _, child := range node.Children {
		if !child.Hidden {
			words = append(words, child.Name)
		}
	}
	for _, argument := range node.Positional {
		words = append(words, argument.EnumSlice()...)
	}
	return words
}
