package cook

import (
	"io/fs"
	"syscall"
)

// changeTime moves even when a copy keeps a file's size and modification time.
func changeTime(info fs.FileInfo) int64 {
	if stat, ok := info.Sys().(*syscall.Stat_t); ok {
		return stat.Ctim.Nano()
	}
	return 0
}
