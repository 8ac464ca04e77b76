package winres

import (
	"debug/pe"
	"encoding/binary"
)

// directory is the resources of one type. They have either names or IDs, in rising order.
type directory struct {
	kind      uint32
	resources []resource
}

type resource struct {
	id   uint32
	name string
	data []byte
}

// indirect marks an entry's name as the offset of a text, and its target as another table.
const indirect = 1 << 31

// section is a .rsrc section: tables of types, of resources and of languages, then the data.
type section struct {
	data      []byte
	addresses []uint32 // where it holds offsets that the linker must turn into addresses
}

func (s *section) here() uint32 { return uint32(len(s.data)) }

// table appends an empty table, and returns a function that fills one entry.
func (s *section) table(entries int, named bool) func(i int, name, target uint32) {
	counts := []uint16{0, uint16(entries)}
	if named {
		counts = []uint16{uint16(entries), 0}
	}
	s.data = words(append(s.data, make([]byte, 12)...), counts...)
	first := len(s.data)
	s.data = append(s.data, make([]byte, 8*entries)...)
	return func(i int, name, target uint32) {
		le.PutUint32(s.data[first+8*i:], name)
		le.PutUint32(s.data[first+8*i+4:], target)
	}
}

func layOut(directories []directory) *section {
	s := &section{}
	var names, leaves, contents []func()
	setType := s.table(len(directories), false)
	for i, directory := range directories {
		setType(i, directory.kind, indirect|s.here())
		setResource := s.table(len(directory.resources), directory.resources[0].name != "")
		for j, r := range directory.resources {
			languages := indirect | s.here()
			setLanguage := s.table(1, false)
			if setResource(j, r.id, languages); r.name != "" {
				names = append(names, func() {
					setResource(j, indirect|s.here(), languages)
					s.data = align(append(words(s.data, uint16(len(r.name))), wide(r.name)...), 8)
				})
			}
			var leaf uint32
			leaves = append(leaves, func() {
				leaf = s.here()
				setLanguage(0, language, leaf)
				s.addresses = append(s.addresses, leaf)
				s.data, _ = binary.Append(s.data, le, []uint32{0, uint32(len(r.data)), 0, 0})
			})
			contents = append(contents, func() {
				le.PutUint32(s.data[leaf:], s.here())
				s.data = align(append(s.data, r.data...), 8)
			})
		}
	}
	for _, steps := range [][]func(){names, leaves, contents} {
		for _, step := range steps {
			step()
		}
	}
	return s
}

func object(arch string, directories []directory) []byte {
	// The relocation is each processor's ADDR32NB: an address counted from the image's base.
	machine, relocation := uint16(pe.IMAGE_FILE_MACHINE_AMD64), uint16(3)
	if arch == "arm64" {
		machine, relocation = pe.IMAGE_FILE_MACHINE_ARM64, 2
	}
	s := layOut(directories)
	var relocations []pe.Reloc
	for _, at := range s.addresses {
		relocations = append(relocations, pe.Reloc{VirtualAddress: at, Type: relocation})
	}
	name := [8]byte{'.', 'r', 's', 'r', 'c'}
	start := uint32(binary.Size(pe.FileHeader{}) + binary.Size(pe.SectionHeader32{}))
	const staticSymbol, noStrings = 3, uint32(4)
	var file []byte
	for _, part := range []any{
		pe.FileHeader{Machine: machine, NumberOfSections: 1, NumberOfSymbols: 1, PointerToSymbolTable: start + s.here() + uint32(binary.Size(relocations))},
		pe.SectionHeader32{
			Name: name, SizeOfRawData: s.here(), PointerToRawData: start,
			PointerToRelocations: start + s.here(), NumberOfRelocations: uint16(len(relocations)),
			Characteristics: pe.IMAGE_SCN_CNT_INITIALIZED_DATA | pe.IMAGE_SCN_MEM_READ,
		},
		s.data, relocations, pe.COFFSymbol{Name: name, SectionNumber: 1, StorageClass: staticSymbol}, noStrings,
	} {
		file, _ = binary.Append(file, le, part) // all are of fixed size
	}
	return file
}
