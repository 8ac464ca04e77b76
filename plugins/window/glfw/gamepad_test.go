package glfw

import (
	"log/slog"
	"strings"
	"testing"

	"github.com/go-gl/glfw/v3.3/glfw"

	"rengine/engine"
	"rengine/engine/fmath"
)

func TestGamepadsComeAndGoWhileTheGameRuns(t *testing.T) {
	var log strings.Builder
	d := driver{app: engine.New(engine.Config{Log: slog.New(slog.NewTextHandler(&log, nil))})}
	defer d.app.Close()
	names, states := map[int]string{}, map[int]*glfw.GamepadState{}
	defer func(read func(int) (string, *glfw.GamepadState)) { readGamepad = read }(readGamepad)
	readGamepad = func(slot int) (string, *glfw.GamepadState) { return names[slot], states[slot] }
	keys := d.app.Keys()

	names[2], states[2], names[5] = "pad", &glfw.GamepadState{}, "wheel"
	states[2].Axes = [6]float32{glfw.AxisRightY: -1, glfw.AxisLeftTrigger: -1, glfw.AxisRightTrigger: 1}
	for button, key := range map[glfw.GamepadButton]engine.Key{
		glfw.ButtonA: engine.PadA, glfw.ButtonY: engine.PadY, glfw.ButtonStart: engine.PadStart,
		glfw.ButtonRightThumb: engine.PadRightThumb, glfw.ButtonDpadDown: engine.PadDown, glfw.ButtonDpadLeft: engine.PadLeft,
	} {
		states[2].Buttons = [15]glfw.Action{}
		states[2].Buttons[button] = glfw.Press
		d.state.Focused = false
		if d.pollGamepads(); keys.Held(key) {
			t.Errorf("%v is held in a window without focus", key)
		}
		d.state.Focused = true
		if d.pollGamepads(); !keys.Held(key) {
			t.Errorf("%v is not held", key)
		}
	}
	got := fmath.V3(keys.Value(engine.PadRightStickUp), keys.Value(engine.PadLeftTrigger), keys.Value(engine.PadRightTrigger))
	if got != fmath.V3(1, 0, 1) {
		t.Errorf("the stick and the triggers are %v", got)
	}
	names[2], states[2] = "", nil
	if d.pollGamepads(); keys.Held(engine.PadRightTrigger) || keys.Gamepad(2).Name != "" {
		t.Error("an unplugged gamepad is still there")
	}
	if text := log.String(); strings.Count(text, "\n") != 3 || !strings.Contains(text, "unknown layout") {
		t.Errorf("the log is:\n%s", text)
	}
}

func TestAGamepadWithoutTriggersDoesNotPullThem(t *testing.T) {
	if pad := translateGamepad("arcade stick", &glfw.GamepadState{}); pad.LeftTrigger != 0 || pad.RightTrigger != 0 {
		t.Errorf("got %+v", pad)
	}
}
