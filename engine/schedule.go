package engine

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"
	"unsafe"

	"rengine/internal/storage"
	"rengine/internal/system"
	"rengine/internal/workers"
)

// maxSystems is the most systems in a stage: each takes two of a tick's positions.
const maxSystems = 1<<15 - 4

// scheduled is one system in its place.
type scheduled struct {
	*system.Bound
	stage Stage
	// position is its stamp within a tick. Its commands are stamped one after the system before the barrier.
	position uint16
	context  *systemContext
	begin    func()
	disabled bool
	epoch    uint64

	failure *SystemError
	started time.Time
	timing  Timing
}

// wave is systems that do not conflict, or with none a barrier.
type wave struct {
	systems []*scheduled
	// applies lists the systems whose commands a barrier applies, at the given position.
	applies  []*scheduled
	position uint16
	job      workers.Job
}

type stagePlan struct {
	systems []*scheduled // in the order whose result the waves give
	waves   []*wave
}

type schedule struct {
	stages [stageCount]stagePlan
}

func (a *App) newSchedule() (*schedule, error) {
	var definitions [stageCount][]system.Definition
	var errs []error
	for _, p := range a.plugins.built {
		for _, s := range p.systems {
			stage, err := s.place()
			if errs = append(errs, err); err == nil {
				s.definition.Idle = a.config.Authoring && !runsWhileAuthoring(p, stage, &s.definition)
				definitions[stage] = append(definitions[stage], s.definition)
			}
		}
	}
	result := &schedule{}
	for stage := range stageCount {
		errs = append(errs, a.plan(&result.stages[stage], stage, definitions[stage]))
	}
	if err := errors.Join(errs...); err != nil {
		result.close()
		return nil, err
	}
	return result, nil
}

func (s Stage) side() storage.Side {
	if s == Startup || s == FixedUpdate {
		return storage.Simulation
	}
	return storage.Presentation
}

// place returns the stage that a system really runs in, if its side fits.
func (s stagedSystem) place() (Stage, error) {
	if s.definition.Form == system.Barrier {
		return s.stage, nil
	}
	side, err := s.definition.Side()
	switch {
	case err != nil || side == s.stage.side():
		return s.stage, err
	case s.stage == Startup:
		return presentationStartup, nil
	case s.stage == FixedUpdate:
		return 0, fmt.Errorf("%v: FixedUpdate is the simulation, whose systems take *engine.Tick; a *engine.Frame system belongs in Update", &s.definition)
	}
	return 0, fmt.Errorf("%v: %v is presentation, whose systems take *engine.Frame; a *engine.Tick system belongs in FixedUpdate", &s.definition, s.stage)
}

func (a *App) plan(plan *stagePlan, stage Stage, definitions []system.Definition) error {
	if len(definitions) > maxSystems {
		return fmt.Errorf("%v has %d systems; the limit is %d", stage, len(definitions), maxSystems)
	}
	ordered, err := order(stage, definitions)
	errs, open := []error{err}, 0 // open is the first wave after the last barrier
	var pending []*scheduled
	barrier := func() {
		if len(pending) > 0 {
			plan.waves = append(plan.waves, &wave{applies: pending, position: uint16(2*len(plan.systems) + 1)})
			pending, open = nil, len(plan.waves)
		}
	}
	for _, definition := range ordered {
		if definition.Form == system.Barrier {
			barrier()
			continue
		}
		s, err := a.bind(stage, definition)
		if errs = append(errs, err); err != nil {
			continue
		}
		if s.disabled = definition.Idle; s.Exclusive {
			barrier()
		}
		plan.add(s, open, a.config.Checked)
		if s.Commands != nil {
			pending = append(pending, s)
		}
	}
	barrier()
	return errors.Join(errs...)
}

// add puts s into the first wave from open on that follows all it conflicts with.
func (p *stagePlan) add(s *scheduled, open int, serial bool) {
	p.systems = append(p.systems, s)
	s.position = uint16(2 * len(p.systems))
	at := len(p.waves)
	for !serial && at > open && !slices.ContainsFunc(p.waves[at-1].systems, s.waitsFor) {
		at--
	}
	if at == len(p.waves) {
		p.waves = append(p.waves, &wave{})
	}
	p.waves[at].systems = append(p.waves[at].systems, s)
}

func (s *scheduled) waitsFor(earlier *scheduled) bool {
	return s.Conflicts(earlier.Bound) || mustPrecede(&earlier.Definition, &s.Definition)
}

func mustPrecede(first, second *system.Definition) bool {
	return slices.Contains(second.After, first.Name) || slices.Contains(first.Before, second.Name)
}

func (a *App) bind(stage Stage, definition system.Definition) (s *scheduled, err error) {
	s = &scheduled{stage: stage, timing: Timing{System: definition.Name, Stage: stage}}
	var context unsafe.Pointer
	if stage.side() == storage.Simulation {
		tick := &Tick{systemContext: systemContext{app: a, input: &a.input.tick}}
		context, s.context, s.begin = unsafe.Pointer(tick), &tick.systemContext, tick.begin
	} else {
		frame := &Frame{systemContext: systemContext{app: a, input: &a.input.frame}}
		context, s.context, s.begin = unsafe.Pointer(frame), &frame.systemContext, frame.begin
	}
	if s.Bound, err = system.Bind(definition, a.world, stage.side(), context); err != nil {
		return nil, err
	}
	s.context.bound, s.context.streams.byName = s.Bound, map[string]*randomStream{}
	s.context.serial, s.timing.Interpreted = s.Interprets(), s.Interprets()
	s.MainThread = s.MainThread || stage == Render
	touchesWorld := s.Exclusive || s.Commands != nil || slices.ContainsFunc(s.Uses, func(use system.Use) bool {
		return use.Component.Side() == storage.Simulation || use.Component.Role() == storage.ComponentRole
	})
	if (stage == BeforeFrame || stage == AfterFrame) && touchesWorld {
		s.Close()
		return nil, fmt.Errorf("%v: %v is not synchronised with the world, and takes only presentation resources and events", &definition, stage)
	}
	if stage == Render && touchesWorld {
		s.Close()
		return nil, fmt.Errorf("%v: Render takes only presentation resources and events; copy what it draws into one, in Extract", &definition)
	}
	return s, nil
}

// order keeps the order of registration, except that each system is preceded by those it must follow.
func order(stage Stage, definitions []system.Definition) ([]system.Definition, error) {
	for i := range definitions {
		for _, name := range slices.Concat(definitions[i].After, definitions[i].Before) {
			if !slices.ContainsFunc(definitions, func(d system.Definition) bool { return d.Name == name }) {
				return nil, fmt.Errorf("%v: %v has no system named %q to order it by", &definitions[i], stage, name)
			}
		}
	}
	var ordered []system.Definition
	done := make([]bool, len(definitions))
	var visit func(path []int) error
	visit = func(path []int) error {
		current := path[len(path)-1]
		if first := slices.Index(path, current); first < len(path)-1 {
			return cycleError(definitions, path[first:])
		}
		for i := range definitions {
			if !done[i] && i != current && mustPrecede(&definitions[i], &definitions[current]) {
				if err := visit(append(path, i)); err != nil {
					return err
				}
			}
		}
		done[current], ordered = true, append(ordered, definitions[current])
		return nil
	}
	for i := range definitions {
		if !done[i] {
			if err := visit([]int{i}); err != nil {
				return nil, err
			}
		}
	}
	return ordered, nil
}

func cycleError(definitions []system.Definition, cycle []int) error {
	var names []string
	for _, i := range cycle {
		names = append(names, definitions[i].Name)
	}
	return fmt.Errorf("%v: the order has a cycle: %s", &definitions[cycle[0]], strings.Join(names, " after "))
}

func (s *schedule) close() {
	for _, stage := range s.stages {
		for _, each := range stage.systems {
			each.Close()
		}
	}
}

// continueFrom lets presentation systems go on from where their namesakes were, so that a reload repeats no event.
func (s *schedule) continueFrom(old *schedule) {
	for stage := range s.stages {
		for _, next := range s.stages[stage].systems {
			systems := old.stages[stage].systems
			if i := slices.IndexFunc(systems, func(o *scheduled) bool { return o.Name == next.Name }); i >= 0 {
				next.Since, next.epoch = systems[i].Since, systems[i].epoch
			}
		}
	}
}

func (s *schedule) simulationNames() []string {
	var names []string
	for _, each := range s.stages[FixedUpdate].systems {
		names = append(names, each.Name)
	}
	return names
}

// positionsFrom maps the positions of another list of simulation systems to this one's,
// so that each system that is in both sees each event and change of the last tick once.
func (s *schedule) positionsFrom(old []string) func(uint16) uint16 {
	names := s.simulationNames()
	sorted := func(names []string) []string { return slices.Sorted(slices.Values(names)) }
	if len(old) == len(names) && (slices.Equal(old, names) || !slices.Equal(sorted(old), sorted(names))) {
		return func(position uint16) uint16 { return position } // at most renamed
	}
	moved, last := make([]uint16, 2*len(old)+2), 0
	for i, name := range old {
		j := slices.Index(names[last:], name)
		last += j + 1
		moved[2*i+2], moved[2*i+3] = uint16(2*last), uint16(2*last+1)
		if j < 0 {
			moved[2*i+2]++ // its writes now count as coming after the system before it
		}
	}
	return func(position uint16) uint16 {
		if int(position) < len(moved) {
			return moved[position]
		}
		return position
	}
}
