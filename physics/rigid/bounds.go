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
	cellsPerMetre = 64
	gridCells     = 1<<15 - 1

	eachField bounds = 0x0001_0001_0001_0001
	borrows          = eachField << 15

	// nowhere overlaps nothing. A body has it from its entry until the next step.
	nowhere = eachField * gridCells
)

const (
	// padding, in metres, is how far a slow body can go before its bounds and pairs are renewed.
	padding = 0.04
	// baggyCells is the slack on any side at which bounds shrink again, after a body has slowed.
	baggyCells = 16
)

func boundsAround(centre, half Vec) bounds {
	cell := func(metres float32) bounds {
		return bounds(int32(within(Mul(metres, cellsPerMetre), gridCells/2-1) + (gridCells+1)/2))
	}
	low, high := centre.Sub(half), centre.Add(half)
	return cell(low.X)<<48 | cell(low.Y)<<32 | cell(-high.X)<<16 | cell(-high.Y)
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
func (p probe) right() uint16 { return uint16(p>>48) & gridCells }

// fit renews a body's bounds unless they still hold all that it can touch in this step,
// and reports whether it did.
func (s *state) fit(at slot) bool {
	p, shape, velocity := &s.poses[at], &s.outlines[at], &s.velocities[at]
	tilt := Vec{abs(p.turn.Cos), abs(p.turn.Sin)}
	halfTravel := velocity.linear.Scale(tuning.StepTime / 2)
	stretch := Vec{abs(halfTravel.X), abs(halfTravel.Y)}
	rim := shape.radius + velocity.leeway + tuning.Margin/2
	half := Vec{tilt.Dot(shape.half) + rim, Vec{tilt.Y, tilt.X}.Dot(shape.half) + rim}.Add(stretch)
	centre := p.at.Add(halfTravel)
	if s.bounds[at].holdsSnugly(boundsAround(centre, half)) {
		return false
	}
	// The new bounds reach a second step ahead.
	s.bounds[at] = boundsAround(centre.Add(halfTravel), half.Add(stretch).Add(Vec{padding, padding}))
	return true
}
