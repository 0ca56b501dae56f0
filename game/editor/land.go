package editor

import (
	"cmp"
	"math"
	"slices"

	"topple/physics"
	"topple/scenes"
)

// nearMiss is how far from a piece, in metres, a point still picks it. Posts are thin.
const nearMiss = 0.12

// Land returns where a held group comes to rest when its centre is offered at a point, with the
// lifted pieces out of the way. Swap(lifted, landed) then makes exactly that edit, or fails with the
// same error.
//
// The group moves sideways by whole steps of the grid. It drops to the floor of the gap that the
// point is in, or climbs to the next one if it does not fit there. What hangs stays at the point's
// height, or as near to it as there is room.
func (t *Tower) Land(held, lifted Group, at physics.Vec) (landed Group, err error) {
	rest, bounds, centre := t.Pieces().Without(lifted), held.Bounds(), held.Centre()
	held = held.moved(stepWithin(at.X-centre.X, t.area.Left-bounds.Left, t.area.Right-bounds.Right), 0)
	column := t.column(held, rest)
	lift := float64(stepWithin(at.Y-centre.Y, t.area.Bottom-bounds.Bottom, t.area.Top-bounds.Top))
	if !slices.ContainsFunc(held, func(p *Piece) bool { return !p.hangs() }) {
		lift = column.nearestFree(lift, span{float64(t.area.Bottom - bounds.Bottom - rounding), float64(t.area.Top - bounds.Top + rounding)})
	} else if floor, found := column.floor(float64(at.Y - bounds.Top)); found {
		lift = floor
	}
	landed = held.moved(0, float32(lift))
	return landed, t.admits(landed, rest)
}

// stepWithin returns the whole number of grid steps nearest to a distance, within limits if any is.
func stepWithin(distance, least, most float32) float32 {
	return max(min(Snap(distance), Snap(most+rounding-Grid/2)), Snap(least-rounding+Grid/2))
}

// A column is all that a group would run into by moving up or down, as separate obstacles from the lowest.
type column []obstacle

// An obstacle is a span of lifts that are refused, and the lifts that just touch its ends.
type obstacle struct{ refused, touching span }

func (t *Tower) column(held, rest Group) column {
	var c column
	bounds := held.Bounds()
	for _, other := range append(Group{t.stage}, rest...) {
		if !inLine(bounds, other.bounds) {
			continue
		}
		for _, piece := range held {
			if inLine(piece.bounds, other.bounds) {
				c = c.add(piece, other)
			}
		}
	}
	return c.merged()
}

func (c column) add(moving, still *Piece) column {
	for i := range moving.Bodies {
		for j := range still.Bodies {
			a, b := solidOf(&moving.Bodies[i]), solidOf(&still.Bodies[j])
			if refused := collision(a, b, touch); !refused.empty() && still.Bodies[j].Step == 0 {
				c = append(c, obstacle{refused, collision(a, b, 0)})
			}
		}
	}
	return c
}

// merged joins the obstacles that leave no room to rest between them.
func (c column) merged() column {
	slices.SortFunc(c, func(a, b obstacle) int { return cmp.Compare(a.refused.low, b.refused.low) })
	merged := c[:0]
	for _, o := range c {
		if last := len(merged) - 1; last >= 0 && o.refused.low < merged[last].touching.high {
			merged[last] = obstacle{merged[last].refused.with(o.refused), merged[last].touching.with(o.touching)}
		} else {
			merged = append(merged, o)
		}
	}
	return merged
}

func (c column) blocks(lift float64) bool {
	return slices.ContainsFunc(c, func(o obstacle) bool { return o.refused.has(lift) })
}

// floor returns the bottom of the lowest gap that reaches above a lift.
func (c column) floor(lift float64) (floor float64, found bool) {
	for i, o := range c {
		if i == len(c)-1 || c[i+1].refused.low > lift {
			return o.touching.high, true
		}
	}
	return 0, false
}

// nearestFree returns the free lift that is nearest to one, or that one if there is none within limits.
func (c column) nearestFree(lift float64, limits span) float64 {
	if !c.blocks(lift) {
		return lift
	}
	best, least := lift, math.Inf(1)
	for _, o := range c {
		for _, edge := range [...]float64{o.touching.high, o.touching.low} {
			if off := math.Abs(edge - lift); off < least && limits.has(edge) && !c.blocks(edge) {
				best, least = edge, off
			}
		}
	}
	return best
}

// At returns the piece at or just beside a point, as a group of one, or else nothing.
func (t *Tower) At(p physics.Vec) (found Group) {
	least := nearMiss
	for _, piece := range t.Pieces() {
		for i := range piece.Bodies {
			if distance := solidOf(&piece.Bodies[i]).distance(p); distance < least {
				found, least = Group{piece}, distance
			}
		}
	}
	return found
}

// Within returns the pieces that have the centre of a body inside a rectangle.
func (t *Tower) Within(r scenes.Rect) (found Group) {
	for _, piece := range t.Pieces() {
		if slices.ContainsFunc(piece.Bodies, func(b scenes.Body) bool {
			return holds(r, scenes.Rect{Left: b.X, Right: b.X, Bottom: b.Y, Top: b.Y})
		}) {
			found = append(found, piece)
		}
	}
	return found
}
