// Package stage shows the open scenes in a world, and edits them by that world's entities.
//
// The documents are the truth. Each edit changes a document, in a step of undo, and the world
// follows; nothing in the world is ever saved. So whatever the editor or a plugin puts there
// cannot reach a scene, and data that no script explains stays in its file.
package stage

import (
	"cmp"
	"errors"
	"fmt"
	"log/slog"
	"slices"

	"rengine/engine"
	"rengine/engine/ecs"
	"rengine/internal/cook"
	"rengine/internal/editor/document"
	"rengine/internal/scenecook"
	"rengine/internal/scenedoc"
)

// Scene is an open scene file.
type Scene struct {
	File *document.File
	// Hidden scenes have no entities on the stage. Call Sync after changing it.
	Hidden bool

	*Mirror
	seen   *scenedoc.Document // at the last Sync
	stale  bool               // it must be expanded again
	flawed bool               // it has had an error that no edit caused
}

// Entities returns the scene's entities in file order.
func (s *Scene) Entities() (entities []ecs.Entity) {
	if s.expansion != nil {
		for _, i := range s.expansion.InFileOrder() {
			entities = append(entities, s.entities[i])
		}
	}
	return entities
}

// Entity returns the entity at a path, or zero.
func (s *Scene) Entity(path string) ecs.Entity {
	if i, found := s.index(path); found {
		return s.entities[i]
	}
	return 0
}

// Stage is the open scenes and their world.
type Stage struct {
	// Active is the scene that new entities go into. It is nil only if none is shown.
	Active *Scene

	app     *engine.App
	store   *document.Store
	folder  *cook.Folder
	log     *slog.Logger
	catalog *scenecook.Catalog
	scenes  []*Scene
	// recast says that the components' schemas are new.
	recast              bool
	revision, structure uint64
	said                map[string]bool
	// While an edit is tried, objection takes the first error that it causes.
	trying    bool
	objection error
}

// New returns a stage in a started app. It shows no scene until Open.
func New(app *engine.App, store *document.Store, folder *cook.Folder) *Stage {
	s := &Stage{app: app, store: store, folder: folder, log: app.Log(), catalog: scenecook.NewCatalog(app.World()), said: map[string]bool{}}
	app.AfterReload(func() error {
		s.catalog, s.recast = scenecook.NewCatalog(app.World()), true
		return nil
	})
	return s
}

// App returns the stage's app.
func (s *Stage) App() *engine.App { return s.app }

// Scenes returns the open scenes. The caller must not change the slice.
func (s *Stage) Scenes() []*Scene { return s.scenes }

// Revision grows whenever the world follows a change, and Structure whenever entities come, go or move in the hierarchy.
func (s *Stage) Revision() uint64 { return s.revision }

// Structure is described at Revision.
func (s *Stage) Structure() uint64 { return s.structure }

// Open shows a scene, and makes it the active one.
func (s *Stage) Open(path string) (*Scene, error) {
	file, err := s.store.Open(path)
	if err != nil {
		return nil, err
	}
	s.Sync()
	at := slices.IndexFunc(s.scenes, func(scene *Scene) bool { return scene.File == file })
	if at < 0 {
		return nil, fmt.Errorf("%s is open as text", path)
	}
	s.Active, s.scenes[at].Hidden = s.scenes[at], false
	s.Sync()
	return s.scenes[at], nil
}

// FileChanged tells the stage of a change on disk, which may be to a prefab that is not open.
func (s *Stage) FileChanged(path string) {
	for _, scene := range s.scenes {
		scene.stale = scene.stale || scene.expansion != nil && (scene.expansion.Uses(path) || scene.expansion.Incomplete())
	}
}

// Sync brings the world in line with the store, and returns the entities that it had to make.
// It costs next to nothing if they agree.
func (s *Stage) Sync() (created []ecs.Entity) {
	s.followStore()
	for _, scene := range s.scenes {
		if doc := scene.File.Scene(); doc != scene.seen {
			s.FileChanged(scene.File.Path)
		}
	}
	for _, scene := range s.scenes {
		created = append(created, s.syncScene(scene)...)
	}
	s.recast = false
	if s.Active == nil || s.Active.Hidden || !slices.Contains(s.scenes, s.Active) {
		s.Active = nil
		if at := slices.IndexFunc(s.scenes, func(scene *Scene) bool { return !scene.Hidden }); at >= 0 {
			s.Active = s.scenes[at]
		}
	}
	return created
}

// followStore drops the scenes that were closed, and adds, hidden, those that something else has opened.
func (s *Stage) followStore() {
	for _, scene := range s.scenes {
		if s.store.Find(scene.File.Path) != scene.File || scene.File.Scene() == nil {
			_, _ = scene.Show(nil, false) // removing cannot fail
			s.scenes = slices.DeleteFunc(slices.Clone(s.scenes), func(other *Scene) bool { return other == scene })
			s.FileChanged(scene.File.Path)
			s.revision, s.structure = s.revision+1, s.structure+1
		}
	}
	for _, file := range s.store.Files() {
		if file.Scene() != nil && !slices.ContainsFunc(s.scenes, func(scene *Scene) bool { return scene.File == file }) {
			s.scenes = append(s.scenes, &Scene{File: file, Hidden: true, Mirror: NewMirror(s.app.World())})
			s.structure++
		}
	}
}

func (s *Stage) syncScene(scene *Scene) (created []ecs.Entity) {
	doc := scene.File.Scene()
	edited, stale := doc != scene.seen, scene.stale || s.recast || scene.Hidden != (scene.expansion == nil)
	scene.seen, scene.stale = doc, false
	if !stale && (!edited || scene.Hidden) {
		return nil
	}
	s.revision++
	if !stale {
		if changed, ok := scene.expansion.Follow(doc); ok {
			s.report(scene, scene.update(changed))
			return nil
		}
	}
	s.structure++
	var next *scenecook.Expansion
	var err error
	if !scene.Hidden {
		next, err = s.Expand(doc, s.catalog)
	}
	scene.Hidden = next == nil
	created, failure := scene.Show(next, s.recast)
	s.report(scene, errors.Join(err, failure))
	return created
}

// Expand reads a document against a catalog, with the unsaved edits of its prefabs.
func (s *Stage) Expand(doc *scenedoc.Document, catalog *scenecook.Catalog) (*scenecook.Expansion, error) {
	return scenecook.Expand(doc, catalog, project{s.folder.Job(), s.store})
}

type project struct {
	*cook.Job
	store *document.Store
}

func (p project) ReadFile(name string) ([]byte, error) { return p.store.Read(name) }

// report says each of a scene's mistakes once.
func (s *Stage) report(scene *Scene, err error) {
	if err != nil {
		s.log.Error(err.Error())
	}
	if scene.expansion == nil {
		return
	}
	failures, warnings := scene.expansion.TakeProblems()
	if len(failures) > 0 && s.trying && !scene.flawed {
		s.objection, scene.stale = cmp.Or(s.objection, withoutPlace(failures[0])), true
		return
	}
	scene.flawed = scene.flawed || len(failures) > 0
	for i, problem := range slices.Concat(failures, warnings) {
		key := problem.Error()
		if placed, ok := errors.AsType[*scenedoc.Problem](problem); ok {
			key = placed.File + placed.Message // an edit above it moves its line
		}
		switch {
		case s.said[key]:
		case i < len(failures):
			s.log.Error(problem.Error())
		default:
			s.log.Warn(problem.Error())
		}
		s.said[key] = true
	}
}

// withoutPlace leaves out the line of a file that was never written.
func withoutPlace(err error) error {
	if problem, ok := errors.AsType[*scenedoc.Problem](err); ok {
		return errors.New(problem.Message)
	}
	return err
}

// Place is where an entity of the stage comes from.
type Place struct {
	Scene *Scene
	scenecook.Node
	index int
}

// Locate finds an entity in its scene. It fails for one that a plugin made.
func (s *Stage) Locate(e ecs.Entity) (Place, bool) {
	for _, scene := range s.scenes {
		if path, found := scene.paths[e]; found {
			i, _ := scene.index(path)
			return Place{scene, scene.expansion.Node(i), i}, true
		}
	}
	return Place{}, false
}

func (s *Stage) locate(e ecs.Entity) (Place, error) {
	place, found := s.Locate(e)
	if !found {
		return place, fmt.Errorf("entity %v is in no open scene", e)
	}
	return place, nil
}

// Name returns an entity's label, or else its ID.
func (s *Stage) Name(e ecs.Entity) string {
	place, _ := s.Locate(e)
	return place.Name
}

// Components lists what the files give an entity.
func (s *Stage) Components(e ecs.Entity) []scenecook.Written {
	if place, found := s.Locate(e); found {
		return place.Scene.expansion.Components(place.index)
	}
	return nil
}
