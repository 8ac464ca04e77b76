package render

import (
	"iter"

	"rengine/engine"
)

// pageSize is how many entity slots are allocated together.
const pageSize = 64

// A visualTable finds an entity's visual by the entity's slot. A map would miss
// the cache twice more for each thing that moves. A visual never changes its address.
type visualTable struct {
	pages [2][]*[pageSize]visual // of simulation entities, and of presentation entities
}

func (t *visualTable) locate(entity engine.Entity) (pages *[]*[pageSize]visual, page, index int) {
	pages = &t.pages[0]
	if entity.Presentation() {
		pages = &t.pages[1]
	}
	slot := entity.Slot()
	return pages, slot / pageSize, slot % pageSize
}

// find returns nil if the entity has no visual.
func (t *visualTable) find(entity engine.Entity) *visual {
	pages, page, index := t.locate(entity)
	if page < len(*pages) && (*pages)[page] != nil && (*pages)[page][index].entity == entity {
		return &(*pages)[page][index]
	}
	return nil
}

// cell returns the place of an entity's visual, whatever it holds now.
func (t *visualTable) cell(entity engine.Entity) *visual {
	pages, page, index := t.locate(entity)
	for page >= len(*pages) {
		*pages = append(*pages, nil)
	}
	if (*pages)[page] == nil {
		(*pages)[page] = new([pageSize]visual)
	}
	return &(*pages)[page][index]
}

// all goes in the order of slots, so that the same world gives the same picture.
func (t *visualTable) all() iter.Seq[*visual] {
	return func(yield func(*visual) bool) {
		for _, pages := range t.pages {
			for _, page := range pages {
				for i := 0; page != nil && i < pageSize; i++ {
					if page[i].entity != 0 && !yield(&page[i]) {
						return
					}
				}
			}
		}
	}
}
