//go:build (linux && !static && (amd64 || cgo)) || darwin

package sound

import "github.com/ebitengine/purego"

func openLibrary(name string) (uintptr, error) { return purego.Dlopen(name, purego.RTLD_NOW) }
