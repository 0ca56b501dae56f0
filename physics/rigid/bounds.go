package rigid

import (
	"math/bits"

	"topple/physics/rigid/tuning"
)

// bounds is an upright rectangle on a grid, packed so that one subtraction compares all four sides.
// From the top down, its 16-bit fields are the distances in cells from the grid's left, bottom,
// right and top edges. Each field's top bit is clear, to catch a borrow.
type bounds uint64

const (
	eachField bounds = 0x0001_0001_0001_0001
	borrows          = eachField << 15

	// nowhere overlaps nothing. A body has it from its entry until the next step.
	nowhere = eachField * tuning.GridCells
)

// baggyCells is the slack on any side at which bounds shrink again, after a body has slowed.
const baggyCells = 16

func boundsOf(left, bottom, right, top float32) bounds {
	return bounds(int64(left)<<48 | int64(bottom)<<32 | int64(right)<<16 | int64(top))
}

func (b bounds) left() uint16 { return uint16(b >> 48) }

// holdsSnugly reports whether inner is inside b, with no side as much as baggyCells away.
func (b bounds) holdsSnugly(inner bounds) bool {
	return ((inner|borrows)-b)&^(eachField*(baggyCells-1)) == borrows
}

// probe is a bounds turned inside out: each field is how far that edge of the grid is from the far side.
type probe uint64

func (b bounds) probe() probe {
	return probe(bits.RotateLeft64(uint64(nowhere-b), 32)) | probe(borrows)
}

func (p probe) overlaps(b bounds) bool { return (bounds(p)-b)&borrows == borrows }

// right is the last cell at which an overlapping bounds can have its left side.
func (p probe) right() uint16 { return uint16(p>>48) & tuning.GridCells }
