package gltf

import (
	"encoding/json"
	"math"
	"reflect"
	"strconv"
)

// integer also accepts 100.0 and 1e2, as the specification asks.
type integer int

func (i *integer) UnmarshalJSON(text []byte) error {
	value, err := strconv.ParseFloat(string(text), 64)
	if string(text) != "null" && (err != nil || value != math.Trunc(value) || math.Abs(value) > 1<<40) {
		return &json.UnmarshalTypeError{Value: brief(string(text)), Type: reflect.TypeFor[int]()}
	}
	*i = integer(value)
	return nil
}

// The parts of the schema that are imported. A pointer marks what may be absent.

type document struct {
	Asset              *struct{ Version, MinVersion string }
	ExtensionsUsed     []string
	ExtensionsRequired []string
	Scene              *integer
	Scenes             []struct{ Nodes []integer }
	Nodes              []node
	Meshes             []mesh
	Accessors          []accessor
	BufferViews        []bufferView
	Buffers            []buffer
	Materials          []material
	Textures           []texture
	Images             []image
	Samplers           []sampler
	Skins              []skin
	Animations         []animation
	Cameras            []camera
	Extensions         struct {
		Lights struct{ Lights []light } `json:"KHR_lights_punctual"`
	}
}

type node struct {
	Name                                          string
	Children                                      []integer
	Mesh, Skin, Camera                            *integer
	Matrix, Translation, Rotation, Scale, Weights []float32
	Extensions                                    struct {
		Light      struct{ Light *integer }                `json:"KHR_lights_punctual"`
		Instancing struct{ Attributes map[string]integer } `json:"EXT_mesh_gpu_instancing"`
	}
}

type mesh struct {
	Primitives []primitive
	Weights    []float32
	Extras     json.RawMessage
}

type primitive struct {
	Attributes              map[string]integer
	Indices, Material, Mode *integer
	Targets                 []map[string]integer
}

type accessor struct {
	BufferView                       *integer
	ByteOffset, ComponentType, Count integer
	Normalized                       bool
	Type                             string
	Sparse                           *sparse
}

type sparse struct {
	Count           integer
	Indices, Values struct {
		BufferView                *integer
		ByteOffset, ComponentType integer
	}
}

type bufferView struct {
	Buffer, ByteOffset, ByteLength, ByteStride integer
}

type buffer struct {
	URI        string
	ByteLength integer
}

type material struct {
	Name string
	PBR  struct {
		BaseColorFactor                            []float32
		MetallicFactor, RoughnessFactor            *float32
		BaseColorTexture, MetallicRoughnessTexture *textureInfo
	} `json:"pbrMetallicRoughness"`
	NormalTexture, OcclusionTexture, EmissiveTexture *textureInfo
	EmissiveFactor                                   []float32
	AlphaMode                                        string
	AlphaCutoff                                      *float32
	DoubleSided                                      bool
	Extensions                                       struct {
		Unlit    *struct{}                           `json:"KHR_materials_unlit"`
		Emissive struct{ EmissiveStrength *float32 } `json:"KHR_materials_emissive_strength"`
		Glossy   *specularGlossiness                 `json:"KHR_materials_pbrSpecularGlossiness"`
	}
}

type specularGlossiness struct {
	DiffuseFactor                             []float32
	GlossinessFactor                          *float32
	DiffuseTexture, SpecularGlossinessTexture *textureInfo
}

type textureInfo struct {
	Index           *integer
	TexCoord        integer
	Scale, Strength *float32
	Extensions      struct {
		Transform struct {
			Offset, Scale []float32
			Rotation      float32
			TexCoord      *integer
		} `json:"KHR_texture_transform"`
	}
}

type texture struct {
	Sampler, Source *integer
	Extensions      struct {
		WebP struct{ Source *integer } `json:"EXT_texture_webp"`
	}
}

type image struct {
	URI        string
	BufferView *integer
}

type sampler struct {
	MagFilter, MinFilter, WrapS, WrapT integer
}

type skin struct {
	InverseBindMatrices *integer
	Joints              []integer
}

type animation struct {
	Name     string
	Channels []channel
	Samplers []keySampler
}

type channel struct {
	Sampler integer
	Target  struct {
		Node *integer
		Path string
	}
}

type keySampler struct {
	Input, Output integer
	Interpolation string
}

type camera struct {
	Name, Type   string
	Perspective  *struct{ AspectRatio, YFov, ZNear, ZFar float32 }
	Orthographic *struct{ XMag, YMag, ZNear, ZFar float32 }
}

type light struct {
	Name, Type string
	Color      []float32
	Intensity  *float32
	Range      float32
	Spot       struct {
		InnerConeAngle float32
		OuterConeAngle *float32
	}
}
