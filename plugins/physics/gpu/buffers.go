package gpu

import (
	"fmt"
	"unsafe"

	"rengine/internal/swarm"
	"rengine/internal/swarm/kernel"
	"rengine/internal/vk"
	"rengine/internal/vk/device"
)

// The bindings, in the order of kernel.World's fields.
const (
	bodies = iota
	memories
	movers
	bounds
	cells
	candidates
	contacts
	counters
	parts
	nodes
	commands
	conditions
	reports
	tiles
	bindings
)

type storage struct {
	buffers          [bindings]*device.Buffer
	upload, download *device.Buffer
	capacity         int
	// slots and pairs are what the last tick used, and latest is where its Memories start.
	slots, pairs, latest int
	atlas                swarm.Atlas
	// writes are the uploads of the tick being recorded.
	writes []write
}

type write struct {
	binding, offset int
	data            []byte
}

func sizeOf[T any](count int) int {
	var zero T
	return count * int(unsafe.Sizeof(zero))
}

func view[T any](data []byte, count int) []T {
	return unsafe.Slice((*T)(unsafe.Pointer(unsafe.SliceData(data[:sizeOf[T](count)]))), count)
}

// grow replaces a buffer that is too small, losing what it held, and reports whether it did.
func (s *solver) grow(buffer **device.Buffer, size int, access device.Access) (bool, error) {
	if *buffer != nil && (*buffer).Size >= uint64(size) {
		return false, nil
	}
	limit := int(s.device.Adapter().Properties.Limits.MaxStorageBufferRange)
	if *buffer != nil {
		size = max(size, min(int((*buffer).Size)*3/2, limit)&^15)
	}
	if size > limit && access == device.GPUOnly {
		return false, fmt.Errorf("physics needs a buffer of %d bytes, and %s allows %d", size, s.Name(), limit)
	}
	(*buffer).Destroy()
	var err error
	*buffer, err = s.device.NewBuffer(uint64(max(size, 1024)), vk.BufferUsageStorageBuffer|vk.BufferUsageTransferSrc|vk.BufferUsageTransferDst, access)
	return true, err
}

// reserve makes every buffer large enough for a batch.
func (s *solver) reserve(batch *swarm.Batch) error {
	s.atlas.Update(batch)
	pool := swarm.Pool(s.capacity)
	for binding, size := range [bindings]int{
		bodies: sizeOf[kernel.Body](s.capacity), memories: sizeOf[kernel.Memory](2 * pool),
		movers: sizeOf[kernel.Mover](s.capacity), bounds: sizeOf[kernel.Bounds](s.capacity), cells: sizeOf[kernel.Cell](kernel.GridCells),
		candidates: sizeOf[kernel.Candidate](s.capacity * kernel.MaxPairs), contacts: sizeOf[kernel.Contact](pool), counters: sizeOf[uint32](kernel.Counters),
		parts: sizeOf[kernel.Part](s.atlas.Size), nodes: sizeOf[kernel.Node](2 * s.atlas.Size), tiles: sizeOf[kernel.Tile](len(s.atlas.Table)),
		commands: sizeOf[kernel.Command](len(batch.Commands)), conditions: sizeOf[kernel.Condition](swarm.MaxConditions),
		reports: sizeOf[uint32](s.capacity * kernel.MaxReportWords),
	} {
		// Reports are written straight to the CPU's memory, so only those made cross the bus.
		access := device.GPUOnly
		if binding == reports {
			access = device.Download
		}
		if grew, err := s.grow(&s.buffers[binding], size, access); err != nil {
			return err
		} else if grew {
			s.bind(binding)
		}
	}
	return nil
}

func (s *solver) bind(binding int) {
	vk.UpdateDescriptorSets(s.handle, 1, &vk.WriteDescriptorSet{
		DstSet: s.set, DstBinding: uint32(binding), DescriptorCount: 1, DescriptorType: vk.DescriptorTypeStorageBuffer,
		PBufferInfo: &vk.DescriptorBufferInfo{Buffer: s.buffers[binding].Handle, Range: vk.WholeSize},
	}, 0, nil)
	if binding == parts || binding == nodes {
		s.atlas.Again()
	}
}

// stage lists what a batch must upload, and makes room for it.
func (s *solver) stage(batch *swarm.Batch, start *swarm.State) error {
	s.writes = append(s.writes[:0], write{commands, 0, vk.Bytes(batch.Commands)}, write{conditions, 0, vk.Bytes(batch.Conditions)})
	if start != nil {
		s.writes = append(s.writes, write{bodies, 0, vk.Bytes(start.Bodies)}, write{memories, 0, vk.Bytes(start.Memories)})
	}
	for _, p := range s.atlas.New {
		s.writes = append(s.writes, write{parts, sizeOf[kernel.Part](p.First), vk.Bytes(p.Tree.Parts)}, write{nodes, sizeOf[kernel.Node](2 * p.First), vk.Bytes(p.Tree.Nodes)})
	}
	if s.atlas.NewTable {
		s.writes = append(s.writes, write{tiles, 0, vk.Bytes(s.atlas.Table)})
	}
	total := 0
	for _, w := range s.writes {
		total += len(w.data)
	}
	_, err := s.grow(&s.upload, total, device.Upload)
	if err == nil {
		_, err = s.grow(&s.download, sizeOf[uint32](kernel.Counters), device.Download)
	}
	return err
}

func (s *solver) copy(from, to *device.Buffer, fromOffset, toOffset, size int) {
	if size > 0 {
		vk.CmdCopyBuffer(s.commands, from.Handle, to.Handle, 1, &vk.BufferCopy{SrcOffset: uint64(fromOffset), DstOffset: uint64(toOffset), Size: uint64(size)})
	}
}

func (s *solver) zero(binding int) {
	vk.CmdFillBuffer(s.commands, s.buffers[binding].Handle, 0, vk.WholeSize, 0)
}

func (s *solver) State(into *swarm.State) error {
	if s.slots == 0 {
		into.Gather(nil, nil)
		return nil
	}
	split, rest := sizeOf[kernel.Body](s.slots), sizeOf[kernel.Memory](s.pairs)
	if _, err := s.grow(&s.download, split+rest, device.Download); err != nil {
		return err
	}
	err := s.submit(func() {
		s.copy(s.buffers[bodies], s.download, 0, 0, split)
		s.copy(s.buffers[memories], s.download, sizeOf[kernel.Memory](s.latest), split, rest)
	})
	if err == nil {
		into.Gather(view[kernel.Body](s.download.Data, s.slots), view[kernel.Memory](s.download.Data[split:], s.pairs))
	}
	return err
}
