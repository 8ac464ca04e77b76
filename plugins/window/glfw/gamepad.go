package glfw

import (
	"cmp"

	"github.com/go-gl/glfw/v3.3/glfw"

	"rengine/engine"
	"rengine/engine/fmath"
)

// readGamepad returns the name of what is plugged into a slot, and its state if GLFW knows its
// layout. It is a variable so that a test can plug one in.
var readGamepad = func(slot int) (name string, state *glfw.GamepadState) {
	joystick := glfw.Joystick1 + glfw.Joystick(slot)
	if !joystick.Present() {
		return "", nil
	}
	return cmp.Or(joystick.GetName(), "gamepad"), joystick.GetGamepadState()
}

// pollGamepads also notices those that come and go. While the window lacks focus they are at rest.
func (d *driver) pollGamepads() {
	keys := d.app.Keys()
	for slot := range engine.MaxGamepads {
		name, state := readGamepad(slot)
		if name != d.plugged[slot] {
			d.announce(slot, name, state != nil)
		}
		switch {
		case state != nil && d.state.Focused:
			keys.SetGamepad(slot, translateGamepad(name, state))
		case state != nil:
			keys.SetGamepad(slot, engine.Gamepad{Name: name})
		case keys.Gamepad(slot).Name != "":
			keys.SetGamepad(slot, engine.Gamepad{})
		}
	}
}

func (d *driver) announce(slot int, name string, known bool) {
	switch log := d.app.Log(); {
	case name == "":
		log.Info("a controller was unplugged", "name", d.plugged[slot])
	case known:
		log.Info("a gamepad was plugged in", "name", name)
	default:
		log.Warn("a controller of unknown layout is ignored; SDL_GAMECONTROLLERCONFIG can describe it", "name", name)
	}
	d.plugged[slot] = name
}

func translateGamepad(name string, state *glfw.GamepadState) engine.Gamepad {
	axes := &state.Axes
	pad := engine.Gamepad{
		Name:      name,
		LeftStick: fmath.V2(axes[glfw.AxisLeftX], axes[glfw.AxisLeftY]), RightStick: fmath.V2(axes[glfw.AxisRightX], axes[glfw.AxisRightY]),
		LeftTrigger: trigger(axes[glfw.AxisLeftTrigger]), RightTrigger: trigger(axes[glfw.AxisRightTrigger]),
	}
	for i, action := range state.Buttons { // the engine's buttons are in GLFW's order
		pad.Buttons[i] = action == glfw.Press
	}
	return pad
}

// trigger turns an axis from -1 to 1 into a pull. GLFW leaves exactly 0 in a trigger that the gamepad lacks.
func trigger(axis float32) float32 {
	if axis == 0 {
		return 0
	}
	return (axis + 1) / 2
}
