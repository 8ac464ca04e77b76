package engine

import (
	"sync/atomic"

	"rengine/internal/storage"
	"rengine/internal/system"
	"rengine/internal/workers"
)

// Tick is what a simulation system knows of the tick that it runs in.
type Tick struct {
	// Number counts ticks from 1. It is 0 in Startup.
	Number uint64
	// Delta is the length of a tick in seconds, always 1/TickRate.
	Delta float32
	// Seed is the run's seed.
	Seed uint64

	systemContext
}

func (t *Tick) begin() {
	t.Number, t.Delta, t.Seed = t.app.runningTick(), 1.0/TickRate, t.app.config.Seed
	clear(t.streams.byName)
}

// Frame is what a presentation system knows of the frame that it runs in.
type Frame struct {
	// Delta is the time since the last frame, in seconds.
	Delta float32
	// Time is the time since the first frame, in seconds.
	Time float64
	// Alpha is how far the frame lies between the last two ticks, from 0 to 1.
	Alpha float32
	// Tick is the number of ticks completed.
	Tick uint64

	systemContext
}

func (f *Frame) begin() {
	clock := &f.app.clock
	f.Delta, f.Time, f.Alpha, f.Tick = float32(clock.delta.Seconds()), clock.time.Seconds(), clock.alpha, f.app.tick
}

// Keys returns the devices' state. The simulation sees them only through actions.
func (f *Frame) Keys() *Keys { return &f.app.input.keys }

// systemContext is what ticks and frames share. Each system has its own.
type systemContext struct {
	app     *App
	input   *Input
	bound   *system.Bound
	streams randomStreams
	serial  bool
	debug   Debug
	budgets []Budget
	loop    loop
}

// Held reports whether an action is active. It panics if no plugin bound the action.
func (c *systemContext) Held(action string) bool { return c.action(action).value != 0 }

// Pressed reports whether an action became active since the last tick, or for presentation the last frame.
func (c *systemContext) Pressed(action string) bool { return c.action(action).pressed }

// Released reports whether an action ceased to be active.
func (c *systemContext) Released(action string) bool { return c.action(action).released }

// Axis returns an action's value, from -1 to 1.
func (c *systemContext) Axis(action string) float32 { return c.action(action).value }

func (c *systemContext) action(name string) actionState { return c.actionOf(FirstPlayer, name) }

func (c *systemContext) actionOf(player Player, name string) actionState {
	if !c.app.input.bound(name) {
		panic(storage.Misuse("reads the action \"" + name + "\", which is not bound; call app.BindButton or app.BindAxis in the plugin"))
	}
	return c.input.get(player, name)
}

// Exists reports whether an entity is alive. One that Commands spawned is not until the barrier.
func (c *systemContext) Exists(entity Entity) bool { return c.app.world.Alive(entity) }

// Parent returns an entity's parent, or zero.
func (c *systemContext) Parent(entity Entity) Entity { return c.app.world.Parent(entity) }

// Children returns an entity's children on its own side, in ascending order.
func (c *systemContext) Children(entity Entity) []Entity { return c.app.World().Children(entity) }

// PresentationChildren returns the presentation entities that hang from an entity of either side, in ascending order.
func (f *Frame) PresentationChildren(entity Entity) []Entity {
	return f.app.world.Children(entity, storage.Presentation)
}

// Budget reports how much bounded work the system did, for profiles. A limit of zero is none.
func (c *systemContext) Budget(name string, used, limit int) {
	c.budgets = append(c.budgets, Budget{name, used, limit})
}

// loop is one ParallelFor.
type loop struct {
	job          workers.Job
	running      atomic.Bool
	count, grain int
	body         func(first, end int)
}

func (l *loop) Do(piece int) { l.body(piece*l.grain, min(l.count, (piece+1)*l.grain)) }

// ParallelFor calls body for the ranges [0, grain), [grain, 2*grain) and so on up
// to count, on several threads, and waits. The ranges never depend on the number of
// threads. A body writes only what belongs to its range; to sum, keep one total
// for each range and add them up in order afterwards. A body that gives commands,
// sends an event or draws from a stream of Tick.Random itself fails the system.
func (c *systemContext) ParallelFor(count, grain int, body func(first, end int)) {
	grain = max(grain, 1)
	if !c.loop.running.CompareAndSwap(false, true) {
		inOrder(count, grain, body)
		return
	}
	defer c.loop.running.Store(false)
	// The rules hold on one thread too, or a script would break them only once it is compiled.
	c.bound.SetLooping(true)
	defer c.bound.SetLooping(false)
	for _, stream := range c.streams.inUse() {
		stream.marked = stream.rand
	}
	c.loop.count, c.loop.grain, c.loop.body = count, grain, body
	if c.serial || count <= grain {
		inOrder(count, grain, body)
	} else if failure := c.app.pool.Run(&c.loop.job, &c.loop, (count+grain-1)/grain); failure != nil {
		panic(failure)
	}
	for _, stream := range c.streams.inUse() {
		if stream.marked != stream.rand {
			panic(storage.Misuse("draws from the stream \"" + stream.name + "\" inside ParallelFor, where the order is not fixed; Fork it for each index"))
		}
	}
}

func inOrder(count, grain int, body func(first, end int)) {
	for first := 0; first < count; first += grain {
		body(first, min(count, first+grain))
	}
}
