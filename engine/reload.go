package engine

import (
	"errors"
	"slices"

	"rengine/internal/storage"
)

// AddScript is AddPlugin for the one plugin that ReloadScript may replace.
func (a *App) AddScript(plugin Plugin) {
	if plugin == nil || slices.ContainsFunc(a.plugins.built, isScript) {
		a.Fail(errors.New("an app has one script plugin, which is not nil"))
		return
	}
	p := describePlugin(plugin, scriptOwner)
	p.name = "scripts"
	a.run(p, plugin)
}

func isScript(p *builtPlugin) bool { return p.owner == scriptOwner }

func followsScript(p *builtPlugin) bool { return isScript(p) || p.brought }

// registrations is all of an app that plugins add to.
type registrations struct {
	built    []*builtPlugin
	hooks    hooks
	states   []namedState
	bindings []binding
	inputs   []*inputType
	schedule *schedule
}

func (a *App) registrations() registrations {
	return registrations{a.plugins.built, a.hooks, a.states, a.input.bindings, a.input.types, a.schedule}
}

func (a *App) setRegistrations(r registrations) {
	a.plugins.built, a.hooks, a.states, a.input.bindings, a.schedule = r.built, r.hooks, r.states, r.bindings, r.schedule
	a.input.types, a.input.stale = r.inputs, true
}

// ReloadScript replaces all that the script plugin registered, between ticks, and keeps the world.
//
// Data is carried by field name. What has no place under the new code is kept
// aside, comes back if the edit is undone, and is described in the returned
// notes. Startup systems do not run again. After an error nothing has changed.
func (a *App) ReloadScript(plugin Plugin) (notes []string, err error) {
	before := a.registrations()
	first := slices.IndexFunc(before.built, followsScript)
	if first < 0 || before.schedule == nil || a.busy {
		return nil, errors.New("scripts reload after AddScript and Start, outside systems")
	}
	earlier := a.takeFailures()
	defer func() { a.Fail(earlier) }()

	revision := a.world.Revise(scriptOwner)
	a.setRegistrations(before.withoutScript())
	kept := len(a.plugins.built)
	a.plugins.parked = slices.DeleteFunc(slices.Clone(before.built), func(p *builtPlugin) bool { return isScript(p) || !p.brought })
	for _, p := range before.built {
		p.added = p.added && p.addedBy != scriptOwner // the scripts are about to add it again
	}
	a.AddScript(plugin)
	// What the scripts bring goes where the old ones stood. A compiled plugin cannot be unloaded, so one that is no longer needed runs on.
	a.plugins.built = slices.Concat(a.plugins.built[:first], a.plugins.parked, a.plugins.built[kept:], a.plugins.built[first:kept])
	a.plugins.parked = nil
	if notes, err = a.adopt(revision, before); err != nil {
		a.setRegistrations(before)
		return nil, err
	}
	before.schedule.close()
	a.world.MovePositions(a.schedule.positionsFrom(before.schedule.simulationNames()))
	a.rehash()
	// A compiled plugin that the new code is the first to require starts now.
	late := a.hooks.without(scriptOwner).start[len(before.hooks.without(scriptOwner).start):]
	earlier = errors.Join(earlier, a.callHooks(late), a.callHooks(a.hooks.afterReload))
	return notes, nil
}

func (r registrations) withoutScript() registrations {
	return registrations{
		built:    slices.DeleteFunc(slices.Clone(r.built), followsScript),
		hooks:    r.hooks.without(scriptOwner),
		states:   slices.DeleteFunc(slices.Clone(r.states), func(s namedState) bool { return s.owner == scriptOwner }),
		inputs:   slices.DeleteFunc(slices.Clone(r.inputs), func(t *inputType) bool { return t.owner == scriptOwner }),
		bindings: slices.DeleteFunc(slices.Clone(r.bindings), func(b binding) bool { return b.owner == scriptOwner }),
	}
}

// adopt checks what the new scripts registered, and ends the revision either way.
func (a *App) adopt(revision *storage.Revision, before registrations) (notes []string, err error) {
	if err = a.takeFailures(); err == nil {
		err = a.carryStates(before.states)
	}
	if err == nil {
		a.schedule, err = a.newSchedule()
	}
	if err != nil {
		revision.Abort()
		return nil, err
	}
	if notes, err = revision.Commit(); err != nil {
		a.schedule.close()
		return nil, err
	}
	a.schedule.continueFrom(before.schedule)
	return notes, nil
}

// carryStates hands the scripts' own states to their successors.
func (a *App) carryStates(old []namedState) error {
	for _, s := range a.states {
		i := slices.IndexFunc(old, func(o namedState) bool { return o.name == s.name })
		if s.owner != scriptOwner || i < 0 {
			continue
		}
		restore, err := s.PrepareRestore(old[i].AppendState(nil))
		if err != nil {
			return err
		}
		restore()
	}
	return nil
}
