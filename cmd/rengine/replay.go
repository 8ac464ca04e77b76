package main

import (
	"errors"
	"fmt"

	"rengine/engine/replay"
)

type replayCommand struct {
	Verify verifyCommand `cmd:"" help:"Play a replay's input, and compare each tick with its record."`
	Diff   diffCommand   `cmd:"" help:"Name the first tick, entity, component and field in which two replays differ."`
}

type verifyCommand struct {
	File string `arg:"" help:"What --record wrote."`
	projectFlag
	Native bool `help:"Compile the scripts."`
}

func (c *verifyCommand) Run() error {
	// What is no replay at all is refused before anything is built.
	if _, err := replay.Salvage(c.File); err != nil {
		return err
	}
	p, err := openProject(c.Project)
	if err != nil {
		return err
	}
	executable, err := scriptHost(c.Native, false).Build(p)
	if err != nil {
		return err
	}
	return become(executable, "verify", p.Dir, c.File)
}

type diffCommand struct {
	A string `arg:"" help:"A replay."`
	B string `arg:"" help:"Another."`
}

func (c *diffCommand) Run() error {
	a, errA := replay.Open(c.A)
	b, errB := replay.Open(c.B)
	if err := errors.Join(errA, errB); err != nil {
		return err
	}
	report, err := replay.Diff(a, b)
	if err != nil {
		return err
	}
	fmt.Println(report)
	if report.Divergence != nil {
		return fmt.Errorf("%s and %s differ", c.A, c.B)
	}
	return nil
}
