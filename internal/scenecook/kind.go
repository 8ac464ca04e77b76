package scenecook

import (
	"fmt"
	"path"
	"strings"
	"sync"

	"rengine/internal/assetid"
	"rengine/internal/glsl"
	"rengine/internal/importer"
	"rengine/internal/sceneformat"
)

const modelKind = "model"

// handleKinds is what a handle takes, by the Go type that it refers to. Other types are a plugin's own affair.
var handleKinds = map[string]string{
	"asset.Model": modelKind, "asset.Mesh": "mesh", "asset.Material": "material", "asset.Texture": "texture",
	"asset.Shader": "shader", "asset.Data": "data", "audio.Sound": "sound", "render.Typeface": "font", "scene.Scene": sceneformat.Kind,
}

var partKinds = [...]string{assetid.Mesh: "mesh", assetid.Material: "material", assetid.Texture: "texture"}

// fileKinds is what a file holds, by its extension.
var fileKinds = sync.OnceValue(func() map[string]string {
	kinds := map[string]string{Extension: sceneformat.Kind}
	for _, cooker := range append(importer.Cookers(), glsl.Cooker()) {
		for _, extension := range cooker.Extensions {
			kinds[extension] = cooker.Kind
		}
	}
	return kinds
})

// checkKind says why a handle to goType cannot hold an asset, as far as its name tells.
func (a reference) checkKind(name, goType string) error {
	want, have := handleKinds[goType], fileKinds()[strings.ToLower(path.Ext(a.file))]
	switch part, _ := assetid.Part(a.id); {
	case want == "" || have == "":
		return nil
	case part != assetid.Whole && have != modelKind:
		return fmt.Errorf("%s is in a %s, and only a model has parts", name, have)
	case part != assetid.Whole:
		have = partKinds[part]
	case have == modelKind && (want == partKinds[assetid.Mesh] || want == partKinds[assetid.Material]):
		return nil // a model stands for its only one
	}
	if have != want {
		return fmt.Errorf("%s is a %s, and this field takes a %s", name, have, want)
	}
	return nil
}
