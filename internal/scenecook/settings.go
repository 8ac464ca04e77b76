package scenecook

import (
	"fmt"
	"slices"
	"strings"

	"rengine/engine"
	"rengine/engine/ecs"
	"rengine/internal/cook"
	"rengine/internal/jsonedit"
	"rengine/internal/setting"
	"rengine/internal/storage"
)

// SettingsPlugin applies a project's settings as the app starts. Add it before any plugin that reads them.
func SettingsPlugin(text string, folder *cook.Folder, options Options) engine.Plugin {
	return func(app *engine.App) {
		app.OnStart(func() error {
			settings, err := CookSettings(app.World(), text, folder, options)
			for _, warning := range settings.Warnings {
				app.Log().Warn(warning.Error())
			}
			if err != nil {
				return err
			}
			return setting.Apply(app.World(), settings.Cooked)
		})
	}
}

// Settings is what a project's rengine.json says of resources.
type Settings struct {
	Cooked   []setting.Setting
	Assets   []string // the paths that they name
	Warnings []error
}

// CookSettings reads the member "settings" of text, a project's rengine.json, against the world's
// resources. Each is written as a scene writes a component. The world is not changed.
// Empty text has no settings.
func CookSettings(world *ecs.World, text string, folder *cook.Folder, options Options) (Settings, error) {
	if text == "" {
		return Settings{}, nil
	}
	root, err := jsonedit.Parse(text)
	if err != nil {
		return Settings{}, fmt.Errorf("%s: %w", setting.File, err)
	}
	at := slices.IndexFunc(root.Items, func(member jsonedit.Value) bool { return strings.EqualFold(member.Key, "settings") })
	if at < 0 {
		return Settings{}, nil
	}
	assets := &settingAssets{folder: folder}
	c := newCooking(nil, assets, options)
	c.outsideScene = func(offset int, message string) error {
		line, column := jsonedit.Position(text, offset)
		return fmt.Errorf("%s:%d:%d: %s", setting.File, line, column, message)
	}
	resources := (*storage.World)(world).Declared(storage.ResourceRole)
	var cooked []setting.Setting
	for i := range root.Items[at].Items {
		written := &root.Items[at].Items[i]
		if found := slices.IndexFunc(resources, func(r *storage.Component) bool { return r.Name() == written.Key }); found >= 0 {
			cooked = append(cooked, c.setting(resources[found], written))
		} else {
			c.unknownResource(resources, written)
		}
	}
	return Settings{cooked, assets.named, c.warnings}, c.err()
}

func (c *cooking) setting(resource *storage.Component, written *jsonedit.Value) setting.Setting {
	layout := resource.Layout()
	value := layout.Allocate(1)
	layout.Copy(value, resource.Value().Unsafe())
	reader := fieldReader{cooking: c, component: &component{name: resource.Name(), layout: layout}}
	reader.readInto(value, written)
	cooked := setting.Setting{Resource: resource.Name(), Packed: layout.Pack(nil, value, 1)}
	for _, member := range written.Items {
		if field := findField(layout.Schema.Fields, member.Key); field != nil {
			cooked.Fields = append(cooked.Fields, field.Name)
		}
	}
	return cooked
}

func (c *cooking) unknownResource(resources []*storage.Component, written *jsonedit.Value) {
	if plugin, _, _ := strings.Cut(written.Key, "."); slices.Contains(c.absent, plugin) {
		return
	}
	c.skip(site{}, written.KeyStart, func() string {
		var names []string
		for _, resource := range resources {
			names = append(names, resource.Name())
		}
		return fmt.Sprintf("no script or plugin registers the resource %q%s", written.Key, suggest(written.Key, slices.Values(names)))
	})
}

// settingAssets is the Project of settings, which name assets and read none.
type settingAssets struct {
	Project
	folder *cook.Folder
	named  []string
}

func (*settingAssets) Find(name string) (string, error) { return name, nil }

func (s *settingAssets) Reference(name string) (ecs.AssetID, error) {
	if name == "" {
		return 0, nil
	}
	s.named = append(s.named, name)
	return s.folder.Resolve(name)
}
