// Package shaderformat is the cooked form of a material shader. It knows no compiler and no device.
package shaderformat

import (
	"encoding/binary"
	"errors"
)

const spirvMagic = 0x07230203

// Pack returns the cooked form of a material shader: the length of its vertex
// stage, that stage, then its fragment stage. An empty vertex stage stands for
// the standard one. The asset system adds the version and the checksum.
func Pack(vertex, fragment []byte) []byte {
	data := binary.LittleEndian.AppendUint32(nil, uint32(len(vertex)))
	return append(append(data, vertex...), fragment...)
}

// Unpack undoes Pack.
func Unpack(data []byte) (vertex, fragment []byte, err error) {
	if len(data) >= 4 && int(binary.LittleEndian.Uint32(data)) <= len(data)-4 {
		split := 4 + int(binary.LittleEndian.Uint32(data))
		vertex, fragment = data[4:split], data[split:]
	}
	if !isSPIRV(fragment) || len(vertex) > 0 && !isSPIRV(vertex) {
		return nil, nil, errors.New("a shader asset holds no compiled shader: shaders come from .glsl files")
	}
	return vertex, fragment, nil
}

func isSPIRV(code []byte) bool {
	const header = 20
	return len(code) >= header && len(code)%4 == 0 && binary.LittleEndian.Uint32(code) == spirvMagic
}
