//go:build (linux && !static && (amd64 || cgo)) || darwin || windows

package sound

import (
	"strings"
	"testing"
)

func TestMissingVorbisLibrarySaysHowToGetIt(t *testing.T) {
	if _, err := loadVorbis([]string{"librengine-absent.so"}); err == nil || !strings.Contains(err.Error(), "apt install libvorbisfile3") {
		t.Errorf("got %v", err)
	}
}
