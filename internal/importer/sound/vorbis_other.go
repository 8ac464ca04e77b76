//go:build !((linux && !static && (amd64 || cgo)) || darwin || windows)

package sound

// Opening a library would cost a build its static linking, which one for another CPU needs to run under an emulator.
func (r *recording) readVorbis([]byte) error { return ErrStatic }
