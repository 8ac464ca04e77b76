package storage

import "fmt"

// What a snapshot may cost beyond its values. A few bytes can name a table, a field or a row, so
// each is paid for before it is made, out of a sum that grows with the snapshot.
const (
	freeAllowance = 64 << 20
	// Each byte of a snapshot pays for so many of types and tables, and of values that are kept aside.
	structurePerByte  = 32
	conversionPerByte = 256

	fieldCost  = 2048
	columnCost = 128
	slotCost   = 2 // a table has a slot for each type up to its last
)

// allowance is the memory that may still be spent, in bytes.
type allowance struct{ left, limit, size int }

func newAllowance(size, perByte int) allowance {
	limit := freeAllowance + size*perByte
	return allowance{limit, limit, size}
}

func (a *allowance) spend(cost int, what string) error {
	a.left -= cost
	return a.covers(0, what)
}

// covers is for a cost that does not last.
func (a *allowance) covers(cost int, what string) error {
	if cost > a.left {
		return fmt.Errorf("%s need more than %d MiB, the limit for a world of %d bytes", what, a.limit>>20, a.size)
	}
	return nil
}
