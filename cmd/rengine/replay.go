package main

import (
	"errors"
	"fmt"

	"rengine/engine/replay"
	"rengine/internal/runflags"
	"rengine/internal/toolchain"
)

type replayCommand struct {
	Verify verifyCommand `cmd:"" help:"Play a replay's input, and compare each tick with its record."`
	View   viewCommand   `cmd:"" help:"Watch a replay: seek, change its speed, fly about and choose whose fog to see."`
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

type viewCommand struct {
	File string `arg:"" help:"What --record wrote."`
	projectFlag
	Native     bool    `help:"Compile the scripts."`
	From       *uint64 `placeholder:"TICK" help:"Start at this tick."`
	Screenshot string  `placeholder:"FILE.png" help:"Open no window, and save a picture of that tick."`
}

func (c *viewCommand) Run() error {
	recording, err := replay.Open(c.File)
	if err != nil {
		return err
	}
	from := recording.First()
	if c.From != nil {
		from = *c.From
	}
	if _, recorded := recording.Hash(from); !recorded {
		return fmt.Errorf("--from %d: %s runs from tick %d to %d", from, c.File, recording.First(), recording.Last())
	}
	p, err := openProject(c.Project)
	if err != nil {
		return err
	}
	flags := runflags.Flags{Seed: new(recording.Seed()), Without: p.Without}
	if c.Screenshot != "" {
		flags.Headless, flags.Screenshot, flags.Ticks = true, c.Screenshot, &from
	} else if err := toolchain.Display(); err != nil {
		return err
	}
	executable, err := scriptHost(c.Native, true).Build(p)
	if err != nil {
		return err
	}
	return become(executable, append([]string{"view", p.Dir, c.File, fmt.Sprint(from)}, flags.Args()...)...)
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
