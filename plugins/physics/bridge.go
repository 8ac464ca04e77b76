package physics

import (
	"slices"

	"rengine/engine"
	"rengine/engine/ecs"
	"rengine/engine/fmath"
	"rengine/internal/swarm"
	"rengine/internal/swarm/kernel"
	"rengine/plugins/physics/internal/solver"
)

// The bridge is the only way between entities and the GPU class. Each tick it gathers what
// changed into one batch, and copies back the result of the batch of GPULatency ticks ago.
type bridge struct {
	flock
	// refused lists the entities that were left out of the last tick, in order, so that each is reported once.
	refused, refusing []engine.Entity
	refusals          engine.Sender[Refused]

	debris     debris
	twins      map[twinKey]shaderTwin
	parentPose engine.Transform // scratch
	cpu        *simulation
	app        *engine.App
	// connected is set once a driver has been looked for.
	connected      bool
	held, appended heldState
}

type (
	bodyColumns = engine.Columns[struct {
		Entities   []engine.Entity
		Bodies     engine.Read[Body]
		Colliders  engine.Read[Collider]
		Transforms engine.Read[engine.Transform]
	}]
	mirrorRow struct {
		Body      *Body
		Transform *engine.Transform
		Settings  engine.Optional[*GPUBody]
	}
)

// surroundings is what a flock has of the system that steps it.
type surroundings struct {
	conditions engine.Query[GPUCondition]
	forces     engine.Query[GPUForce]
	refuse     func(engine.Entity, error)
	cpu        *simulation
	parallel   swarm.Parallel
}

func addBridge(app *engine.App) {
	space, ok := engine.GetResource[Space](app)
	if !ok {
		return // Resource has failed the app
	}
	cpu := space.simulation()
	b := &bridge{app: app, cpu: cpu, twins: map[twinKey]shaderTwin{}}
	cpu.bridge = b
	b.around, b.debris.around = surroundings{refuse: b.refuse, cpu: cpu}, surroundings{refuse: b.refuseDebris, cpu: cpu}
	engine.Component[GPUBody](app)
	engine.Component[GPUCondition](app)
	engine.Component[GPUForce](app)
	engine.Event[GPUEvent](app)
	engine.Resource(app, GPUStats{})
	app.AddState("physics.gpu", b)
	app.BeforeTick(b.beforeTick)
	app.TickGate(b.solver.Ready)
	app.AfterReload(func() error {
		b.solver.ForgetShaders()
		return nil
	})
	app.AddSystem(engine.FixedUpdate, engine.Run(b.step).Named("physics.gpu").If(engine.When(b.needed)))

	engine.PresentationComponent[GPUDebris](app)
	engine.PresentationEvent[GPUDebrisEvent](app)
	engine.Requires[GPUDebris, engine.ViewTransform](app)
	app.AddSystem(engine.Update, engine.Run(b.stepDebris).Named("physics.debris").If(engine.When(b.debris.needed)))
}

func (b *bridge) beforeTick() error {
	clear(b.twins)
	if b.connected {
		return nil
	}
	offer, ok := engine.GetResource[swarm.Offer](b.app)
	if b.connected = true; !ok {
		return nil
	}
	driver, err := offer.Driver()
	if err != nil || driver.Open == nil {
		return err
	}
	for _, solver := range []*swarm.Solver{&b.solver, &b.debris.solver} {
		solver.Use(driver, b.app.Log())
		b.app.OnShutdown(solver.Close)
	}
	return nil
}

// needed spares a game without GPU bodies the step.
func (b *bridge) needed(bodies engine.Columns[struct{ Bodies engine.Read[Body] }]) bool {
	for table := range bodies.All() {
		for i := range table.Bodies {
			if table.Bodies[i].Class == GPU {
				return true
			}
		}
	}
	return len(b.seats) > 0 || len(b.refused) > 0
}

// step takes the world so as to run alone: a twin may be a script's, and scripts run one at a time.
// An error is the device's, which undoing the tick would not mend, so it fails the app.
func (b *bridge) step(t *engine.Tick, _ *ecs.World, commands *engine.Commands, space Space, stats *GPUStats,
	bodies bodyColumns, shapeless engine.Query[shapelessRow], settings engine.Query[GPUBody], mirrors engine.Query[mirrorRow],
	conditions engine.Query[GPUCondition], forces engine.Query[GPUForce], events engine.Sender[GPUEvent], refusals engine.Sender[Refused],
) {
	around := &b.around
	around.conditions, around.forces, around.parallel, b.refusals = conditions, forces, t, refusals
	defer func() {
		slices.Sort(b.refusing)
		b.refused, b.refusing = slices.Compact(b.refusing), b.refused[:0]
	}()
	b.begin(t.Number, space.Gravity)
	for entity, row := range shapeless.All() {
		if row.Body.Class == GPU {
			around.refuse(entity, leftOutFor(errNoCollider))
		}
	}
	b.gather(t, around, commands, bodies, settings, mirrors)
	if !b.dismiss() {
		*stats = GPUStats{}
		return
	}
	b.watch(around, b, false)
	result, err := b.solver.Take()
	if err != nil {
		b.app.Fail(err)
		return
	}
	if result != nil {
		b.scatter(t, result, mirrors, events)
		*stats = GPUStats{result.Tick, int32(len(b.slots)), int32(result.Awake), int32(result.Contacts), int32(result.Dropped), int32(4 * result.Words)}
	}
	b.survey(around)
	t.Budget("GPU scenery parts", b.scenery.level.parts, 0)
	t.Budget("GPU bodies", len(b.slots), kernel.MaxBodies)
	t.Budget("GPU contacts", int(stats.Contacts+stats.Dropped), swarm.Pool(len(b.seats)))
	b.app.Fail(b.solver.Give(&b.batch, t))
}

type shapelessRow struct {
	Body Body
	_    engine.Without[Collider]
}

func (b *bridge) refuse(entity engine.Entity, cause error) {
	if _, known := slices.BinarySearch(b.refused, entity); !known {
		b.app.Log().Error("physics: entity " + entity.String() + ": " + cause.Error())
		b.refusals.Send(Refused{entity, cause.Error()})
	}
	b.refusing = append(b.refusing, entity)
}

// refresh is for a collider whose Surface has just changed.
func (b *bridge) refresh(id solver.ID, box fmath.AABB) {
	for _, f := range [...]*flock{&b.flock, &b.debris.flock} {
		f.scenery.forget(id)
		f.scenery.level.forget(box)
	}
}

// levelChanged is called by Step, so the bodies wake in the same tick, and no snapshot comes between.
func (b *bridge) levelChanged(change solver.Change) {
	for _, f := range [...]*flock{&b.flock, &b.debris.flock} {
		if change.Refreshed == 0 {
			f.scenery.level.forget(change.Box)
		}
		if len(f.seats) > 0 {
			f.scenery.wake(change.Box)
		}
	}
}

// gather admits every GPU body, and clears what was only for this tick.
func (b *bridge) gather(t *engine.Tick, around *surroundings, commands *engine.Commands, bodies bodyColumns, settings engine.Query[GPUBody], mirrors engine.Query[mirrorRow]) {
	for table := range bodies.All() {
		for i, entity := range table.Entities {
			if table.Bodies[i].Class != GPU || b.cpu.characters.Has(entity) {
				continue
			}
			m := applicant{entity: entity, body: &table.Bodies[i], collider: &table.Colliders[i], transform: &table.Transforms[i], parent: b.above(t, entity)}
			var found bool
			if m.settings, found = settings.Get(entity); !found {
				engine.Insert(commands, entity, GPUBody{})
			}
			err := b.admit(&m)
			if err == nil && requests(&m) == 0 {
				continue
			}
			row, _ := mirrors.Get(entity)
			if clearPushes(row.Body); found {
				row.Settings.Value.Read, row.Settings.Value.Write = false, false
			}
			if err != nil {
				around.refuse(entity, b.mend(entity, err, row.Body, row.Transform))
			}
		}
	}
}

func clearPushes(b *Body) {
	var none fmath.Vec3
	b.Force, b.Torque, b.Impulse, b.AngularImpulse = none, none, none, none
}

// above returns the world transform of an entity's parent, or nil.
func (b *bridge) above(t *engine.Tick, entity engine.Entity) *engine.Transform {
	parent := t.Parent(entity)
	if parent == 0 {
		return nil
	}
	b.parentPose = b.cpu.worldPose(parent)
	return &b.parentPose
}

// scatter copies a result to the mirrors, and sends its events.
func (b *bridge) scatter(t *engine.Tick, result *swarm.Result, mirrors engine.Query[mirrorRow], events engine.Sender[GPUEvent]) {
	for i := range result.Reports {
		report := &result.Reports[i]
		seat := b.receive(report, result.Tick)
		if seat == nil {
			continue
		}
		if contents := seat.mirrored(report, result.Tick); contents != 0 {
			row, _ := mirrors.Get(seat.Entity)
			if seat.mirror(report, contents, row.Body, row.Transform, b.above(t, seat.Entity)); row.Settings.Present {
				row.Settings.Value.Tick = result.Tick
			}
		}
		if report.Fired != 0 {
			b.announce(seat, report, result.Tick, events.Send)
		}
	}
}
