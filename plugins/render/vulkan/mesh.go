package vulkan

import (
	"encoding/binary"
	"fmt"
	"math"

	"rengine/engine/asset"
	"rengine/engine/fmath"
	"rengine/internal/vk"
	"rengine/internal/vk/device"
)

// streams describes a mesh's vertex buffers, from location 1 of shaders/mesh.vert.
var streams = [...]struct {
	format vk.Format
	stride uint32
	needs  features
}{
	{vk.FormatR32G32B32Sfloat, 12, 0},
	{vk.FormatR32G32B32Sfloat, 12, 0},
	{vk.FormatR32G32Sfloat, 8, hasUV},
	{vk.FormatR32G32Sfloat, 8, hasUV2},
	{vk.FormatR32G32B32A32Sfloat, 16, hasTangents},
	{vk.FormatR32G32B32A32Sfloat, 16, hasColors},
	{vk.FormatR16G16B16A16Uint, 8, hasSkin},
	{vk.FormatR32G32B32A32Sfloat, 16, hasSkin},
}

// meshInput gives a stream that a variant ignores a stride of 0, so that any bytes will do for it.
func meshInput(f features) ([]vk.VertexInputBindingDescription, []vk.VertexInputAttributeDescription) {
	bindings := []vk.VertexInputBindingDescription{{Stride: 4, InputRate: vk.VertexInputRateInstance}}
	attributes := []vk.VertexInputAttributeDescription{{Format: vk.FormatR32Uint}}
	if f.has(deformed) {
		bindings[0].Stride, attributes[0].Format = 8, vk.FormatR32G32Uint
	}
	for i, stream := range streams {
		at := uint32(i + 1)
		if stream.needs != 0 && !f.has(stream.needs) {
			stream.stride = 0
		}
		bindings = append(bindings, vk.VertexInputBindingDescription{Binding: at, Stride: stream.stride})
		attributes = append(attributes, vk.VertexInputAttributeDescription{Location: at, Binding: at, Format: stream.format})
	}
	return bindings, attributes
}

// A mesh keeps its streams and indices in one buffer.
type mesh struct {
	buffer      *device.Buffer
	handles     [len(streams)]vk.Buffer
	offsets     [len(streams)]uint64
	indexOffset uint64
	indexCount  uint32
	indexType   vk.IndexType
	topology    vk.PrimitiveTopology
	features    features // what it has the data for

	morphs    *device.Buffer
	morphSet  vk.DescriptorSet
	morphPool descriptorPools
}

var topologies = [...]vk.PrimitiveTopology{
	asset.Triangles: vk.PrimitiveTopologyTriangleList, asset.Lines: vk.PrimitiveTopologyLineList, asset.Points: vk.PrimitiveTopologyPointList,
}

func (r *renderer) newMesh(source *asset.Mesh) *mesh {
	m := &mesh{indexCount: uint32(len(source.Indices)), topology: topologies[source.Topology], morphSet: r.blank.morphs}
	m.features = isPoints.when(source.Topology == asset.Points) | isUnlit.when(source.Topology != asset.Triangles)
	parts := [len(streams)][]byte{
		vk.Bytes(source.Positions), vk.Bytes(source.Normals), vk.Bytes(source.UVs), vk.Bytes(source.UVs2),
		vk.Bytes(source.Tangents), vk.Bytes(source.Colors), vk.Bytes(source.Joints), vk.Bytes(source.Weights),
	}
	for i, part := range parts {
		if len(part) > 0 {
			m.offsets[i] = m.indexOffset
			m.indexOffset += uint64(len(part)+15) &^ 15
			m.features |= streams[i].needs
		}
	}
	var indices, bytes []byte
	indices, m.indexType = packIndices(source)
	m.buffer, bytes = r.upload(int(m.indexOffset)+len(indices), vk.BufferUsageVertexBuffer|vk.BufferUsageIndexBuffer)
	for i, part := range parts {
		m.handles[i] = m.buffer.Handle
		copy(bytes[m.offsets[i]:], part)
	}
	copy(bytes[m.indexOffset:], indices)
	if len(source.Targets) > 0 {
		r.uploadMorphs(m, source)
	}
	return m
}

func packIndices(source *asset.Mesh) ([]byte, vk.IndexType) {
	if len(source.Positions) > math.MaxUint16 {
		return vk.Bytes(source.Indices), vk.IndexTypeUINT32
	}
	narrow := make([]uint16, len(source.Indices))
	for i, index := range source.Indices {
		narrow[i] = uint16(index)
	}
	return vk.Bytes(narrow), vk.IndexTypeUINT16
}

func (r *renderer) uploadMorphs(m *mesh, source *asset.Mesh) {
	const header = 16
	vertices := len(source.Positions)
	size := header + 48*vertices*len(source.Targets)
	if limit := int(r.device.Adapter().Properties.Limits.MaxStorageBufferRange); size > limit {
		r.log.Warn(fmt.Sprintf("a mesh is drawn without its morph targets: they take %d MB, and this device allows %d", size>>20, limit>>20))
		return
	}
	offsets := make([][3]fmath.Vec4, vertices*len(source.Targets))
	for t, target := range source.Targets {
		for kind, changes := range [][]fmath.Vec3{target.Positions, target.Normals, target.Tangents} {
			for v, change := range changes {
				offsets[t*vertices+v][kind] = change.Vec4(0)
			}
		}
	}
	var bytes []byte
	m.morphs, bytes = r.upload(size, vk.BufferUsageStorageBuffer)
	binary.NativeEndian.PutUint32(bytes, uint32(vertices))
	copy(bytes[header:], vk.Bytes(offsets))
	m.morphPool = descriptorPools{device: r.device.Handle(), single: true}
	m.morphSet = m.morphPool.newSet(&r.layouts.morphs, []slice{whole(m.morphs)}, nil)
	m.features |= hasMorphs
}

func (m *mesh) Destroy() {
	m.buffer.Destroy()
	m.morphs.Destroy()
	m.morphPool.Destroy()
}
