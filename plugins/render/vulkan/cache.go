package vulkan

import "rengine/engine/asset"

// idleFrames is how long a resource outlives its last use, so that something
// that blinks is not uploaded again and again.
const idleFrames = 30

// A revision is the key of a cache.
type revision interface {
	comparable
	Outdated(*asset.Server) bool
}

// A cache holds what the GPU has of each asset revision in use.
type cache[K revision, V destroyer] struct {
	entries map[K]*cached[V]
}

type cached[V destroyer] struct {
	value V
	users int
	idle  int
}

// hold returns the value for a key, made on first use, and keeps it until the matching release.
func (c *cache[K, V]) hold(key K, create func() V) V {
	entry := c.entries[key]
	if entry == nil {
		if c.entries == nil {
			c.entries = map[K]*cached[V]{}
		}
		entry = &cached[V]{value: create()}
		c.entries[key] = entry
	}
	entry.users++
	entry.idle = 0
	return entry.value
}

func (c *cache[K, V]) release(key K) { c.entries[key].users-- }

// sweep retires what has long had no user. What can have none again goes at once,
// or an asset that is set in every frame would take its memory many times over.
func (c *cache[K, V]) sweep(f *frame, assets *asset.Server) {
	for key, entry := range c.entries {
		if entry.users > 0 {
			continue
		}
		if entry.idle++; entry.idle > idleFrames || entry.idle == 1 && key.Outdated(assets) {
			f.retire(entry.value)
			delete(c.entries, key)
		}
	}
}

func (c *cache[K, V]) destroy() {
	for _, entry := range c.entries {
		entry.value.Destroy()
	}
}
