package engine

import (
	"cmp"

	"rengine/engine/fmath"
)

const (
	// MaxGamepads is the number of slots for gamepads.
	MaxGamepads = 16
	// DefaultDeadZone is the share of a stick's reach that counts as rest, until SetDeadZone says otherwise.
	DefaultDeadZone = 0.2
	triggerDeadZone = 0.05
)

// Gamepad is the state of one controller as its driver reads it, before dead zones.
type Gamepad struct {
	// Name is empty for a slot that has none.
	Name string
	// Buttons holds PadA to PadLeft, in their order.
	Buttons [PadLeft - PadA + 1]bool
	// The sticks go from -1 to 1; right and down are positive.
	LeftStick, RightStick fmath.Vec2
	// The triggers go from 0 to 1.
	LeftTrigger, RightTrigger float32
}

func (k *Keys) gamepad(slot int) *device {
	if k.gamepads[slot] == nil {
		k.gamepads[slot] = &device{}
	}
	return k.gamepads[slot]
}

func validSlot(slot int) bool { return slot >= 0 && slot < MaxGamepads }

// SetGamepad reports the controller in a slot. The zero Gamepad unplugs it, which lets go of all that it held.
func (k *Keys) SetGamepad(slot int, state Gamepad) {
	if !validSlot(slot) {
		return
	}
	d := k.gamepad(slot)
	d.gamepad = state
	for i, down := range state.Buttons {
		var value float32
		if down {
			value = 1
		}
		k.report(d, PadA+Key(i), value)
	}
	k.report(d, PadLeftTrigger, beyond(state.LeftTrigger, triggerDeadZone))
	k.report(d, PadRightTrigger, beyond(state.RightTrigger, triggerDeadZone))
	k.reportStick(d, PadLeftStickLeft, state.LeftStick)
	k.reportStick(d, PadRightStickLeft, state.RightStick)
}

// beyond stretches what lies outside a dead zone over 0 to 1, so that there is no step at its edge. NaN is 0.
func beyond(value, deadZone float32) float32 {
	if !(value > deadZone) {
		return 0
	}
	return min((value-deadZone)/(1-deadZone), 1)
}

// reportStick cuts out a round dead zone, which keeps the stick's direction.
func (k *Keys) reportStick(d *device, left Key, stick fmath.Vec2) {
	stick = stick.Normalize().Scale(beyond(stick.Length(), k.DeadZone()))
	for i, value := range [...]float32{-stick.X, stick.X, -stick.Y, stick.Y} {
		k.report(d, left+Key(i), beyond(value, 0))
	}
}

// Gamepad returns what was last reported of a slot.
func (k *Keys) Gamepad(slot int) Gamepad {
	if !validSlot(slot) || k.gamepads[slot] == nil {
		return Gamepad{}
	}
	return k.gamepads[slot].gamepad
}

// UsingGamepad reports whether the last press was on a gamepad.
func (k *Keys) UsingGamepad() bool { return k.onPad }

// DeadZone returns the share of a stick's reach that counts as rest.
func (k *Keys) DeadZone() float32 { return cmp.Or(k.deadZone, DefaultDeadZone) }

// SetDeadZone sets it, from 0.01 to 0.9.
func (k *Keys) SetDeadZone(share float32) {
	if fmath.IsFinite(share) {
		k.deadZone = fmath.Clamp(share, 0.01, 0.9)
	}
}

// AssignGamepad has the gamepad in a slot give the actions of a player, for a game on one sofa.
// Until then it gives the first player's, as the keyboard and the mouse always do.
func (a *App) AssignGamepad(slot int, player Player) {
	if validSlot(slot) {
		a.input.keys.gamepad(slot).player, a.input.stale = player, true
	}
}
