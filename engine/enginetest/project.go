package enginetest

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"rengine/engine"
	"rengine/engine/asset"
	"rengine/engine/scene"
	"rengine/internal/cook"
	"rengine/internal/glsl"
	"rengine/internal/importer"
	"rengine/internal/pluginset"
	"rengine/internal/project"
	"rengine/internal/scenecook"
	"rengine/internal/textfile"
)

// linked has the root of each outside plugin, by its module's path.
var linked = map[string]engine.Plugin{}

// Link gives the kit the Plugin of a module that the project has added. Call it from an init
// function. `rengine plugin` does so for the scripts' tests, in the file scripts/plugins_test.go.
func Link(module string, plugin engine.Plugin) { linked[module] = plugin }

// addProject adds what every host has, the project's files and plugins, and its scene.
func addProject(app *engine.App, config Config) error {
	dir := cmp.Or(config.Dir, findProject())
	if dir == "" && config.Scene != "" {
		return errors.New("there is no " + project.ConfigFile + " at or above the test's folder, so no scene to load; set Config.Dir")
	}
	settings, err := readSettings(dir)
	if err != nil {
		return err
	}
	plugins, err := pluginset.Resolve(settings, dir, nil)
	if err != nil {
		return err
	}
	if dir != "" {
		folder, err := cook.OpenReadOnly(dir, app.Log(), append(importer.Cookers(), glsl.Cooker())...)
		if err != nil {
			return err
		}
		app.OnShutdown(folder.Close)
		if err := folder.Mount(plugins.Dirs()...); err != nil {
			return err
		}
		options := scenecook.Options{Strict: true, Absent: settings.Absent()}
		app.Require(scenecook.SettingsPlugin(settings.SettingsText(), folder, options), asset.Plugin(folder), scenecook.Plugin(folder, options))
	}
	if err := app.SetProjectBindings(settings.Input); err != nil {
		return err
	}
	if err := requireRoots(app, plugins); err != nil {
		return err
	}
	if first := cmp.Or(config.Scene, settings.Scene); first != "" && !config.NoScene {
		app.AddPlugin(scene.Main(first))
	}
	return nil
}

func requireRoots(app *engine.App, plugins pluginset.Set) error {
	app.Require(scene.Plugin)
	for _, plugin := range plugins {
		root := plugin.Root
		if root == nil && !plugin.Outside() { // the scripts that use it require it
			continue
		} else if plugin.Outside() {
			root = linked[plugin.Package]
		}
		if root == nil {
			return fmt.Errorf("the project has the plugin %s, which this test does not link; copy scripts/plugins_test.go beside it, or call enginetest.Link", plugin.Package)
		}
		app.Require(root)
	}
	return nil
}

func findProject() string {
	dir, err := os.Getwd()
	for ; err == nil; dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, project.ConfigFile)); err == nil {
			return dir
		}
		if dir == filepath.Dir(dir) {
			break
		}
	}
	return ""
}

// readSettings gives none, and so no first scene, for a folder that is no project, such as a plugin's.
func readSettings(dir string) (project.Config, error) {
	const maxSize = 1 << 20
	path := filepath.Join(dir, project.ConfigFile)
	if _, err := os.Stat(path); dir == "" || err != nil {
		return project.Config{}, nil
	}
	text, err := textfile.Read(path, maxSize)
	if err != nil {
		return project.Config{}, err
	}
	return project.ParseConfig(path, text, project.DefaultConfig("game"))
}
