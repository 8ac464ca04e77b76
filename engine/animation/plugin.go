package animation

import (
	"fmt"
	"log/slog"

	"rengine/engine"
	"rengine/engine/asset"
	"rengine/engine/ecs"
	"rengine/engine/fmath"
	"rengine/internal/assetid"
)

// Plugin registers Player, Pose and Attachment. The render plugin requires it.
//
// It poses in PostUpdate, so what a system does to a Player in Update is drawn
// in the same frame, and a system in Update sees the events of the frame before.
func Plugin(app *engine.App) {
	a := &animator{assets: asset.From(app), world: app.World(), log: app.Log(), said: map[string]bool{}}
	engine.PresentationComponent[Player](app)
	engine.PresentationComponent[Pose](app)
	engine.PresentationComponent[Attachment](app)
	engine.Requires[Player, Pose](app)
	engine.Requires[Attachment, engine.ViewTransform](app)
	app.AddSystem(engine.Update, engine.Each4(restorePose).Named("animation.restore"))
	app.AddSystem(engine.PostUpdate,
		engine.Run(a.play).Named("animation.play"),
		engine.Run(a.attach).Named("animation.attach"),
	)
}

// restorePose gives a Pose to a player from a snapshot, which holds none.
func restorePose(_ *engine.Frame, e engine.Entity, _ engine.With[Player], _ engine.Without[Pose], commands *engine.Commands) {
	commands.Insert(e, Pose{})
}

type animator struct {
	assets *asset.Server
	world  *ecs.World
	log    *slog.Logger
	said   map[string]bool

	// The frame's work, kept here so that a frame allocates nothing.
	jobs  []job
	delta float32
	run   func(start, end int)
}

type animated struct {
	Player *Player
	Pose   *Pose
}

type job struct {
	animated
	model *asset.Model
}

func (a *animator) play(f *engine.Frame, players engine.Query[animated]) {
	a.jobs, a.delta = a.jobs[:0], f.Delta
	for e, row := range players.All() {
		if row.Pose.state.owner != e { // a copy of another entity's, whose slices it must not share
			*row.Pose = Pose{Model: row.Pose.Model, state: state{owner: e}}
		}
		if model, _ := asset.Get(a.assets, row.Pose.Model); model != nil {
			a.jobs = append(a.jobs, job{row, model})
		}
	}
	if a.run == nil {
		a.run = func(start, end int) {
			for _, j := range a.jobs[start:end] {
				j.Pose.update(j.model, j.Player, a.delta)
			}
		}
	}
	f.ParallelFor(len(a.jobs), 16, a.run)
	for _, j := range a.jobs {
		a.report(j.Pose)
	}
	clear(a.jobs)
}

// report logs what a model lacks, once however many entities ask for it.
func (a *animator) report(pose *Pose) {
	for _, problem := range pose.state.problems {
		text := fmt.Sprint(assetid.Describe(pose.Model.ID), " ", problem)
		if _, failed := asset.Wait(a.assets, pose.Model); failed == nil && !a.said[text] {
			a.said[text] = true
			a.log.Warn(text)
		}
	}
	pose.state.problems = nil
}

type attached struct {
	Attachment Attachment
	View       *engine.ViewTransform
	Own        engine.Optional[engine.Transform]
}

type carrier struct {
	Pose *Pose
	View engine.Optional[engine.ViewTransform]
}

func (a *animator) attach(_ *engine.Frame, children engine.Query[attached], parents engine.Query[carrier]) {
	for e, child := range children.All() {
		parent, ok := parents.Get(a.world.Parent(e))
		if !ok || parent.Pose.state.model == nil {
			continue
		}
		bone := parent.Pose.state.model.FindNode(child.Attachment.Bone)
		if bone < 0 {
			parent.Pose.state.missing("bone", child.Attachment.Bone)
			continue
		}
		offset := child.Attachment
		if offset.Scale == (fmath.Vec3{}) {
			offset.Scale = fmath.V3(1, 1, 1)
		}
		place := parent.Pose.Nodes[bone].Mul(fmath.Mat4Compose(offset.Position, offset.Rotation, offset.Scale))
		if child.Own.Present { // a simulation child does not inherit its parent's view, and has a place of its own to undo
			if parent.View.Present {
				place = parent.View.Value.Matrix().Mul(place)
			}
			place = child.Own.Value.Matrix().Inverse().Mul(place)
		}
		child.View.Position, child.View.Rotation, child.View.Scale = place.Decompose()
	}
}
