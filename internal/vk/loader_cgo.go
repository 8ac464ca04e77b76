package vk

/*
#cgo linux LDFLAGS: -ldl
#include <stdint.h>
#include <stdlib.h>

#ifdef _WIN32
#include <windows.h>
static void* open_library(const char* name) { return LoadLibraryA(name); }
static uintptr_t find_symbol(void* library, const char* name) { return (uintptr_t)GetProcAddress(library, name); }
#else
#include <dlfcn.h>
static void* open_library(const char* name) { return dlopen(name, RTLD_NOW | RTLD_LOCAL); }
static uintptr_t find_symbol(void* library, const char* name) { return (uintptr_t)dlsym(library, name); }
#endif
*/
import "C"

import (
	"fmt"
	"runtime"
	"unsafe"
)

// getInstanceProcAddr finds the extension commands that the loader does not export.
var getInstanceProcAddr uintptr

func cString(s string) *C.char { return (*C.char)(unsafe.Pointer(CString(s))) }

func openLoader() (find func(name string) uintptr, err error) {
	file := "libvulkan.so.1"
	switch runtime.GOOS {
	case "windows":
		file = "vulkan-1.dll"
	case "darwin":
		file = "libvulkan.1.dylib"
	}
	library := C.open_library(cString(file))
	if library == nil {
		return nil, fmt.Errorf("%s is not installed", file)
	}
	find = func(name string) uintptr { return uintptr(C.find_symbol(library, cString(name))) }
	getInstanceProcAddr = find("vkGetInstanceProcAddr")
	return find, nil
}
