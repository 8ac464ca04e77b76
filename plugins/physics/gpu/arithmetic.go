package gpu

import (
	"slices"

	"rengine/internal/vk"
)

// Numbers from SPIR-V and its extension for float controls.
const (
	headerWords = 5

	opExtension     = 10
	opEntryPoint    = 15
	opExecutionMode = 16
	opCapability    = 17

	preserveMode, preserveCapability = 4461, 4466 // SignedZeroInfNanPreserve
	nearestMode, nearestCapability   = 4462, 4467 // RoundingModeRTE
)

// declareArithmetic asks for Go's rounding, signed zeros, infinities and NaNs, which a driver
// owes only to a shader that asks. Asking for what a device does not offer is an error, so
// compiled shaders cannot carry it. On such a device the probe is all that vouches for them.
func declareArithmetic(code []uint32, offered *vk.PhysicalDeviceFloatControlsProperties) []uint32 {
	entry, afterEntry := find(code, opEntryPoint)
	if afterEntry-entry < 3 {
		return code // damaged, which is the driver's to say
	}
	var capabilities, modes []uint32
	declare := func(supported, capability, mode uint32) {
		if supported != 0 {
			capabilities = append(capabilities, instruction(opCapability, capability)...)
			modes = append(modes, instruction(opExecutionMode, code[entry+2], mode, 32)...)
		}
	}
	declare(offered.ShaderRoundingModeRTEFloat32, nearestCapability, nearestMode)
	declare(offered.ShaderSignedZeroInfNanPreserveFloat32, preserveCapability, preserveMode)
	if modes == nil {
		return code
	}
	const extension = "SPV_KHR_float_controls"
	name := make([]uint32, len(extension)/4+1)
	copy(vk.Bytes(name), extension)
	split := headerWords // a module's capabilities come first, and then its extensions
	for code[split] == 2<<16|opCapability {
		split += 2
	}
	return slices.Concat(code[:split], capabilities, instruction(opExtension, name...), code[split:afterEntry], modes, code[afterEntry:])
}

func instruction(op uint32, operands ...uint32) []uint32 {
	return append([]uint32{uint32(1+len(operands))<<16 | op}, operands...)
}

// find returns where the first instruction of a kind starts and ends, or zeros.
func find(code []uint32, op uint32) (start, end int) {
	for start = headerWords; start < len(code); start = end {
		if end = start + int(code[start]>>16); end == start || end > len(code) {
			break
		}
		if code[start]&0xffff == op {
			return start, end
		}
	}
	return 0, 0
}
