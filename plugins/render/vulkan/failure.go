package vulkan

import (
	"rengine/internal/vk"
	"rengine/internal/vk/device"
)

// Almost any call in a frame can fail, for want of memory or of the device, and
// none can be made good. So a failure unwinds as a panic to the renderer's
// entry points, which return it as an error.
type failure struct{ err error }

func check(err error) {
	if err != nil {
		panic(failure{err})
	}
}

func checkResult(result vk.Result, action string) { check(device.Check(result, action)) }

func must[T any](value T, err error) T {
	check(err)
	return value
}

// catch is deferred by each entry point.
func catch(err *error) {
	switch caught := recover().(type) {
	case nil:
	case failure:
		*err = caught.err
	default:
		panic(caught)
	}
}
