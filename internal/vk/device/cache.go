package device

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"os"
	"path/filepath"
	"unsafe"

	"rengine/internal/atomicfile"
	"rengine/internal/vk"
)

// A cache file is this magic, a CRC-32 of the rest, and the driver's data.
// Some drivers crash on damaged data, so they see none that fails the check.
const (
	cacheMagic   = "RPIPE\x00\x00\x01"
	maxCacheSize = 64 << 20
)

func sealCache(data []byte) []byte {
	return append(binary.LittleEndian.AppendUint32([]byte(cacheMagic), crc32.ChecksumIEEE(data)), data...)
}

// unsealCache returns nil for a file that is not whole.
func unsealCache(file []byte) []byte {
	rest, ok := bytes.CutPrefix(file, []byte(cacheMagic))
	if !ok || len(rest) < 4 || binary.LittleEndian.Uint32(rest) != crc32.ChecksumIEEE(rest[4:]) {
		return nil
	}
	return rest[4:]
}

func (d *Device) loadCache(options Options) error {
	var data []byte
	if options.CacheFolder != "" {
		p := &d.adapter.Properties
		d.cacheFile = filepath.Join(options.CacheFolder, fmt.Sprintf("%x-%x-%x", p.VendorID, p.DeviceID, p.PipelineCacheUUID))
		if info, err := os.Stat(d.cacheFile); err == nil && info.Size() <= maxCacheSize {
			file, _ := os.ReadFile(d.cacheFile)
			data = unsealCache(file)
		}
	}
	info := vk.PipelineCacheCreateInfo{InitialDataSize: uintptr(len(data)), PInitialData: unsafe.Pointer(unsafe.SliceData(data))}
	return Check(vk.CreatePipelineCache(d.handle, &info, &d.cache), "creating the pipeline cache")
}

// saveCache gives up quietly: without the file the next start is only slower.
func (d *Device) saveCache() {
	var size uintptr
	if d.cacheFile == "" || d.cache == 0 || vk.GetPipelineCacheData(d.handle, d.cache, &size, nil) != vk.Success || size == 0 {
		return
	}
	data := make([]byte, size)
	if vk.GetPipelineCacheData(d.handle, d.cache, &size, unsafe.Pointer(&data[0])) != vk.Success {
		return
	}
	if os.MkdirAll(filepath.Dir(d.cacheFile), 0o755) == nil {
		_ = atomicfile.Write(d.cacheFile, sealCache(data[:size]), 0o644)
	}
}

// PipelineCache returns the cache that outlives the program.
func (d *Device) PipelineCache() vk.PipelineCache { return d.cache }
