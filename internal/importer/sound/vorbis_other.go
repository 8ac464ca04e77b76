//go:build !((linux && (amd64 || cgo)) || darwin || windows)

package sound

import "errors"

// Opening a library would cost a build for another CPU its static linking, and so its running under an emulator.
func (r *recording) readVorbis([]byte) error {
	return errors.New("on this system a build without cgo cannot read Ogg Vorbis; save the sound as FLAC")
}
