package vulkan

// features specialise the shaders. shaders/features.glsl has the same bits.
type features uint32

const (
	hasUV features = 1 << iota
	hasUV2
	hasTangents
	hasColors
	hasSkin
	hasMorphs
	hasColorMap // the five maps follow each other, in the order of asset.Material.Maps
	hasMetalMap
	hasNormalMap
	hasOcclusionMap
	hasEmissiveMap
	isMasked
	isBlended
	isUnlit
	isDoubleSided
	isCustom
	isPoints
	depthOnly
	hasShadows
	softShadows
	hasLights
	hasProbe
	hasPanorama
	hasClouds
	hasFog
	toDisplay
	filmicTones
	clippedTones
	plainShading
	hasBloom
	isFaded // blended only by its tint or shader, so the material's own alpha is all or nothing

	anyMap       = hasColorMap | hasMetalMap | hasNormalMap | hasOcclusionMap | hasEmissiveMap
	needsPixels  = anyMap | isMasked | isBlended | isDoubleSided | isCustom | isPoints | hasLights | hasProbe // rules out lighting by the vertex
	deformed     = hasSkin | hasMorphs
	toneFeatures = toDisplay | filmicTones | clippedTones | plainShading
)

func (f features) has(some features) bool { return f&some != 0 }

func (f features) when(condition bool) features {
	if condition {
		return f
	}
	return 0
}
