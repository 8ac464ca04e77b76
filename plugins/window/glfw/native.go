package glfw

/*
#include <stddef.h>
#include <stdint.h>

// These are linked from go-gl/glfw. Its wrappers lose the reason why glfwInit
// failed, panic on errors later, and return the surface as a Go address.
int glfwInit(void);
int glfwGetError(const char** description);
void* glfwSetErrorCallback(void* callback);
int32_t glfwCreateWindowSurface(void* instance, void* window, const void* allocator, uint64_t* surface);

static int32_t create_surface(uint64_t instance, void* window, uint64_t* surface) {
	return glfwCreateWindowSurface((void*)(uintptr_t)instance, window, NULL, surface);
}
*/
import "C"

import (
	"errors"
	"fmt"
	"runtime"

	"github.com/go-gl/glfw/v3.3/glfw"

	"rengine/engine/gpu"
)

// ErrNoDisplay is wrapped by the error of a machine that cannot show a window.
var ErrNoDisplay = errors.New("no display to open a window on")

// Windows belong to the thread that the program started on.
func init() { runtime.LockOSThread() }

func lastError() string {
	var description *C.char
	C.glfwGetError(&description)
	return C.GoString(description)
}

func initialise() error {
	C.glfwSetErrorCallback(nil)
	if C.glfwInit() == 0 {
		return fmt.Errorf("%w (%s); run with --headless, or on a virtual display: sudo apt install xvfb, then xvfb-run COMMAND", ErrNoDisplay, lastError())
	}
	return nil
}

func createSurface(handle *glfw.Window, instance uint64) (uint64, error) {
	var surface C.uint64_t
	if C.create_surface(C.uint64_t(instance), handle.Handle(), &surface) != 0 {
		return 0, fmt.Errorf("%w can draw to this window (%s)", gpu.ErrNoDriver, lastError())
	}
	return uint64(surface), nil
}
