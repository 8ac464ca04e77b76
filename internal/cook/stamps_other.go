//go:build !linux

package cook

import "io/fs"

func changeTime(fs.FileInfo) int64 { return 0 }
