package main

import (
	"cmp"

	"rengine/internal/scenemerge"
)

type mergeSceneCommand struct {
	Base   string `arg:"" help:"The scene as both branches had it."`
	Ours   string `arg:"" help:"Our version. The result replaces it."`
	Theirs string `arg:"" help:"Their version."`
	Name   string `arg:"" optional:"" help:"What to call the scene in messages."`
}

func (c *mergeSceneCommand) Run() error {
	return scenemerge.Files(cmp.Or(c.Name, c.Ours), c.Base, c.Ours, c.Theirs)
}
