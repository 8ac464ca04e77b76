package engine

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unsafe"

	"rengine/internal/gotype"
	"rengine/internal/storage"
	"rengine/internal/system"
)

// Plugin registers components, resources, events, actions and systems. It
// reports a problem with App.Fail. Two plugins are the same if they are the same function value.
type Plugin func(*App)

const (
	hostOwner storage.Owner = iota
	scriptOwner
)

// builtPlugin is a plugin that ran, or the host's own calls between two plugins.
type builtPlugin struct {
	identity unsafe.Pointer // nil for the host
	name     string
	owner    storage.Owner
	added    bool // by AddPlugin, and not only required
	addedBy  storage.Owner
	// brought is set if the scripts were the first to need it, so that its place follows from theirs.
	brought  bool
	requires []*builtPlugin
	systems  []stagedSystem
}

type stagedSystem struct {
	stage      Stage
	definition system.Definition
}

type registry struct {
	built    []*builtPlugin // in the order they finished, which is that of their systems
	building []*builtPlugin
	// parked are the compiled plugins that the old scripts brought, during a reload until the new ones need them.
	parked []*builtPlugin
}

// unpark puts a parked plugin where running it now would: after what it requires.
func (r *registry) unpark(p *builtPlugin) {
	if i := slices.Index(r.parked, p); i >= 0 {
		r.parked = slices.Delete(r.parked, i, i+1)
		for _, needed := range p.requires {
			r.unpark(needed)
		}
		r.built = append(r.built, p)
	}
}

func (r *registry) owner() storage.Owner {
	if len(r.building) == 0 {
		return hostOwner
	}
	return r.building[len(r.building)-1].owner
}

// current returns the plugin that a registration belongs to.
func (r *registry) current() *builtPlugin {
	if len(r.building) > 0 {
		return r.building[len(r.building)-1]
	}
	if len(r.built) == 0 || r.built[len(r.built)-1].identity != nil {
		r.built = append(r.built, &builtPlugin{})
	}
	return r.built[len(r.built)-1]
}

func describePlugin(plugin Plugin, owner storage.Owner) *builtPlugin {
	name, _, _ := gotype.Func(plugin)
	return &builtPlugin{identity: *(*unsafe.Pointer)(unsafe.Pointer(&plugin)), name: name, owner: owner}
}

func (p *builtPlugin) is(other *builtPlugin) bool { return p.identity == other.identity }

// AddPlugin runs plugins in order. Their systems run in that order, each after
// those of the plugins it requires. Adding one twice is an error, which Start returns.
func (a *App) AddPlugin(plugins ...Plugin) {
	for _, plugin := range plugins {
		p := a.require(plugin)
		if p == nil {
			continue
		}
		if p.added {
			a.Fail(fmt.Errorf("plugin %s is added twice; where it may be there already, use Require", p.name))
		}
		if !p.added {
			p.added, p.addedBy = true, a.plugins.owner()
		}
	}
}

// Require runs each plugin that has not run yet. A plugin calls it first, for those it builds on.
func (a *App) Require(plugins ...Plugin) {
	for _, plugin := range plugins {
		a.require(plugin)
	}
}

func (a *App) require(plugin Plugin) *builtPlugin {
	p := a.findOrRun(plugin)
	if p != nil && len(a.plugins.building) > 0 {
		a.plugins.current().requires = append(a.plugins.current().requires, p)
	}
	return p
}

func (a *App) findOrRun(plugin Plugin) *builtPlugin {
	p := describePlugin(plugin, hostOwner)
	if plugin == nil {
		a.Fail(errors.New("a plugin is nil"))
		return nil
	}
	if i := slices.IndexFunc(a.plugins.parked, p.is); i >= 0 {
		a.plugins.unpark(a.plugins.parked[i])
	}
	if i := slices.IndexFunc(a.plugins.built, p.is); i >= 0 {
		return a.plugins.built[i]
	}
	if i := slices.IndexFunc(a.plugins.building, p.is); i >= 0 {
		var names []string
		for _, link := range a.plugins.building[i:] {
			names = append(names, link.name)
		}
		a.Fail(fmt.Errorf("plugins require each other: %s, which requires %s", strings.Join(names, " requires "), p.name))
		return nil
	}
	if a.plugins.owner() == scriptOwner && gotype.StandsForScript(plugin) {
		p.owner = scriptOwner
	}
	a.run(p, plugin)
	return p
}

func (a *App) run(p *builtPlugin, plugin Plugin) {
	if a.schedule != nil {
		a.Fail(fmt.Errorf("plugin %s is added after the app was built", p.name))
		return
	}
	p.brought = slices.ContainsFunc(a.plugins.building, isScript)
	a.plugins.building = append(a.plugins.building, p)
	previous := a.world.SetOwner(p.owner)
	defer func() {
		a.world.SetOwner(previous)
		a.plugins.building = a.plugins.building[:len(a.plugins.building)-1]
		a.plugins.built = append(a.plugins.built, p)
		if cause := recover(); cause != nil {
			_, err := panicError(cause)
			a.Fail(fmt.Errorf("plugin %s: %w", p.name, err))
		}
	}()
	plugin(a)
}

// AddSystem puts systems at the end of a stage.
func (a *App) AddSystem(stage Stage, systems ...System) {
	if a.schedule != nil || stage >= presentationStartup {
		a.Fail(fmt.Errorf("a system is added to an unknown stage, or after the app was built"))
		return
	}
	p := a.plugins.current()
	for _, s := range systems {
		p.systems = append(p.systems, stagedSystem{stage, s.definition()})
	}
}
