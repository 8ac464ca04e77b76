package audio

import (
	"fmt"
	"slices"

	"rengine/plugins/audio/internal/mix"
)

// The buses that every game starts with. All others feed the Master.
const (
	Master    = "master"
	Music     = "music"
	Effects   = "effects"
	Interface = "interface"
	Speech    = "speech"
)

// Bus treats a group of sounds together.
type Bus struct {
	Name string
	// Volume is the player's slider, from 0, silence, to 1. The level is its square, which sounds even.
	Volume float32 `rengine:"default=1,min=0,max=1"`
	Mute   bool
	// Gain is the game's own balance, in decibels.
	Gain float32 `rengine:"min=-80,max=24"`
	// LowPass dulls what is above so many hertz, as under water. At 0 it is off.
	LowPass float32 `rengine:"min=0,max=20000"`
	// Reverb is the share that also echoes in the Mixer's Room.
	Reverb float32 `rengine:"min=0,max=1"`
	// While the bus that DuckedBy names is sounding, this one is lower by Duck decibels.
	DuckedBy string
	Duck     float32 `rengine:"min=0,max=80"`
	// IgnorePause lets its sounds go on while the app is paused.
	IgnorePause bool
}

func standardBuses() []Bus {
	return append(make([]Bus, 0, mix.MaxBuses),
		Bus{Name: Master, Volume: 1},
		Bus{Name: Music, Volume: 1, DuckedBy: Speech, Duck: 10, IgnorePause: true},
		Bus{Name: Effects, Volume: 1},
		Bus{Name: Interface, Volume: 1, IgnorePause: true},
		Bus{Name: Speech, Volume: 1},
	)
}

// routing gives each bus a place in the mixer, which it keeps however Mixer.Buses is rearranged.
type routing struct {
	names       [mix.MaxBuses]string
	ignorePause [mix.MaxBuses]bool
}

// find returns -1 for a name that no bus has.
func (r *routing) find(name string) int {
	if name == "" {
		return -1
	}
	return slices.Index(r.names[:], name)
}

func (v *voices) planBuses(buses []Bus, warn func(string)) {
	r := &v.routing
	for i, name := range r.names {
		if !slices.ContainsFunc(buses, func(b Bus) bool { return b.Name == name }) {
			r.names[i], v.plan.Buses[i] = "", mix.Bus{Level: 1}
		}
	}
	r.names[0] = Master
	for _, bus := range buses {
		at := r.find(bus.Name)
		if at < 0 {
			at = slices.Index(r.names[:], "")
		}
		if at < 0 {
			warn(fmt.Sprintf("the bus %q is left out: a mixer has at most %d", bus.Name, mix.MaxBuses))
			continue
		}
		volume := within(bus.Volume, 0, 1)
		if bus.Mute {
			volume = 0
		}
		r.names[at], r.ignorePause[at] = bus.Name, bus.IgnorePause
		v.plan.Buses[at] = mix.Bus{
			Level: volume * volume * levelOf(bus.Gain), LowPass: within(bus.LowPass, 0, SampleRate), Reverb: within(bus.Reverb, 0, 1),
			DuckedBy: max(r.find(bus.DuckedBy), 0), Duck: levelOf(-within(bus.Duck, 0, -silentGain)),
		}
	}
}
