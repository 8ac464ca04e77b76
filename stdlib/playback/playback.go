// Package playback lets a game's own menus start it over, record it, and watch what was recorded. Recordings
// are ordinary replays, in the folder for saves. It is presentation: no simulation system may use it.
package playback

import (
	"errors"

	"rengine/engine"
	"rengine/engine/replay"
	"rengine/engine/userdir"
)

// State is what a Deck is doing.
type State uint8

// The states.
const (
	Idle State = iota
	Recording
	Watching
)

// Deck is a presentation resource. Take it by pointer. Its methods take effect before the next tick or
// frame, in the order of the calls, those of a net.Session included. A failure shows in Err.
type Deck struct {
	State State
	// Names lists the recordings, newest first.
	Names []string
	// Name is the one that is being recorded or watched.
	Name string
	// First and Last are the ends of the one being watched, and Tick is where it is. It stands still at Last.
	First, Tick, Last uint64
	// Paused and Speed are the viewer's to set. A Speed over 1 is a wish: a slow machine keeps its frames, and runs fewer ticks.
	Paused bool
	Speed  int `rengine:"default=1,min=1,max=16"`
	// Err is why the last request failed, or how the game differs from what it shows. Its text is fit to show a player.
	Err error

	app      *engine.App
	start    []byte // the world after Startup
	recorder *replay.Recorder
	viewing
}

// Plugin registers Deck.
func Plugin(app *engine.App) {
	app.Require(userdir.Plugin)
	engine.PresentationResource(app, Deck{app: app})
	d, ok := engine.GetResource[Deck](app)
	if !ok {
		return // the app has failed
	}
	app.OnStart(func() error {
		app.Post(func() { d.start = app.Snapshot() })
		d.request(d.list)
		return nil
	})
	app.TickGate(d.allowTick)
	app.AfterTick(d.followTick)
}

// Restart stops, and puts the simulation back to how Startup left it. A server takes its clients along.
func (d *Deck) Restart() {
	d.request(func() error {
		if err := d.takeOver(); err != nil {
			return err
		}
		return d.app.Restore(d.start)
	})
}

// Stop finishes a recording. Or it ends watching, and puts the simulation back to how it was before.
func (d *Deck) Stop() { d.request(d.stop) }

func (d *Deck) request(work func() error) {
	d.app.Post(func() {
		err := work()
		if err == nil && d.State == Watching {
			err = d.difference()
		}
		d.report(err)
	})
}

func (d *Deck) report(err error) {
	if err != nil && (d.Err == nil || d.Err.Error() != err.Error()) {
		d.app.Log().Warn(err.Error())
	}
	d.Err = err
}

// takeOver readies the deck for something that needs the whole simulation.
func (d *Deck) takeOver() error {
	if d.app.Replica() {
		return errors.New("only the server can restart, record or watch; leave its game first")
	}
	return d.stop()
}

func (d *Deck) stop() error {
	was := d.State
	d.State, d.Name = Idle, ""
	switch was {
	case Recording:
		return d.stopRecording()
	case Watching:
		return d.stopWatching()
	}
	return nil
}

func (d *Deck) followTick() error {
	if d.State == Watching {
		d.followViewing()
	} else if d.State == Recording && d.app.Replica() {
		d.Stop()
	}
	return nil
}
