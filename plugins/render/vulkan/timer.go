package vulkan

import (
	"slices"
	"time"
	"unsafe"

	"rengine/internal/vk"
	"rengine/internal/vk/device"
	"rengine/plugins/render"
)

// A timer has the GPU note the time before a frame's first pass and after each.
type timer struct {
	device *device.Device
	pool   vk.QueryPool
	ticks  []uint64
	names  []string
}

func (t *timer) start(commands vk.CommandBuffer, passes int) {
	t.names = t.names[:0]
	if t.device.Adapter().TimestampBits == 0 {
		return
	}
	if passes >= len(t.ticks) {
		t.destroy()
		t.ticks = make([]uint64, 2*passes+1)
		info := vk.QueryPoolCreateInfo{QueryType: vk.QueryTypeTimestamp, QueryCount: uint32(len(t.ticks))}
		checkResult(vk.CreateQueryPool(t.device.Handle(), &info, &t.pool), "creating timestamps")
	}
	vk.CmdResetQueryPool(commands, t.pool, 0, uint32(passes+1))
	vk.CmdWriteTimestamp2(commands, vk.PipelineStage2AllCommands, t.pool, 0)
}

func (t *timer) lap(commands vk.CommandBuffer, name string) {
	if t.pool != 0 {
		t.names = append(t.names, name)
		vk.CmdWriteTimestamp2(commands, vk.PipelineStage2AllCommands, t.pool, uint32(len(t.names)))
	}
}

// read replaces times with those of a finished frame, summed by name.
func (t *timer) read(times []render.PassTime) []render.PassTime {
	count := len(t.names) + 1
	if count == 1 || vk.GetQueryPoolResults(t.device.Handle(), t.pool, 0, uint32(count),
		uintptr(8*count), unsafe.Pointer(&t.ticks[0]), 8, vk.QueryResult64) != vk.Success {
		return times
	}
	adapter := t.device.Adapter()
	times = times[:0]
	for i, name := range t.names {
		at := slices.IndexFunc(times, func(p render.PassTime) bool { return p.Name == name })
		if at < 0 {
			at, times = len(times), append(times, render.PassTime{Name: name})
		}
		// Counters wrap at their own width, and a later stamp may be written first.
		unused := 64 - adapter.TimestampBits
		ticks := max(int64((t.ticks[i+1]-t.ticks[i])<<unused)>>unused, 0)
		times[at].Time += time.Duration(float64(ticks) * float64(adapter.Properties.Limits.TimestampPeriod))
	}
	return times
}

func (t *timer) destroy() {
	vk.DestroyQueryPool(t.device.Handle(), t.pool)
	t.pool = 0
}
