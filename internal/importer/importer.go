// Package importer plugs the model and image importers into the cooker, and
// describes a file for `rengine asset info`. A release does not link it.
package importer

import (
	"fmt"

	"rengine/engine/asset"
	"rengine/internal/cook"
	"rengine/internal/flat"
	"rengine/internal/importer/gltf"
	"rengine/internal/importer/intake"
	"rengine/internal/importer/obj"
	"rengine/internal/importer/sound"
	"rengine/internal/importer/vox"
	"rengine/internal/soundcodec"
	"rengine/internal/typeset"
)

// version must grow whenever an importer makes something else of the same file, so that caches are dropped.
const version = 4

// Cookers returns the cookers of glTF, OBJ and MagicaVoxel models, images, fonts and sounds.
func Cookers() []cook.Cooker {
	return []cook.Cooker{
		cooker("model", func(job *cook.Job) (*asset.Model, error) { return gltf.Import(job, job.Path, job.Data) }, ".gltf", ".glb"),
		cooker("model", func(job *cook.Job) (*asset.Model, error) { return obj.Import(job, job.Path, job.Data) }, ".obj"),
		cooker("model", func(job *cook.Job) (*asset.Model, error) { return vox.Import(job, job.Path, job.Data) }, ".vox"),
		cooker("texture", func(job *cook.Job) (*asset.Texture, error) { return intake.Image(job.Data) }, ".png", ".jpg", ".jpeg", ".webp"),
		{Kind: "data", Extensions: []string{".json", ".csv", ".data"}, Cook: func(job *cook.Job) ([]byte, error) { return job.Data, nil }},
		{Kind: "font", Extensions: []string{".ttf", ".otf", ".ttc"}, Key: func() string { return "1" }, Cook: checkFont},
		{
			Kind: soundcodec.Kind, Extensions: []string{".wav", ".mp3", ".flac", ".ogg"},
			Key: func() string { return fmt.Sprint(version, soundcodec.Version) }, Cook: cookSound,
		},
	}
}

func cookSound(job *cook.Job) ([]byte, error) {
	pcm, err := sound.Import(job.Data, job)
	if err != nil {
		return nil, err
	}
	return soundcodec.Encode(pcm)
}

// checkFont leaves a font as it is, once it is known to load.
func checkFont(job *cook.Job) ([]byte, error) {
	if err := intake.CheckPointer(job.Data); err != nil {
		return nil, err
	}
	_, err := typeset.Parse(job.Data)
	return job.Data, err
}

func cooker[T any](kind string, convert func(*cook.Job) (*T, error), extensions ...string) cook.Cooker {
	return cook.Cooker{
		Kind: kind, Extensions: extensions,
		Key: func() string { return fmt.Sprint(version, flat.Fingerprint[T]()) },
		Cook: func(job *cook.Job) ([]byte, error) {
			value, err := convert(job)
			if err != nil {
				return nil, err
			}
			return flat.Encode(value), nil
		},
	}
}
