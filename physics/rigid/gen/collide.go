package main

import (
	"topple/physics/rigid/gen/lane"
	"topple/physics/rigid/tuning"
)

// manifold is where two shapes touch. It is measured from A's centre in the frame of the normal:
// x runs along the normal, from A towards B, and y across it.
type manifold struct {
	normal vec   // in the world
	centre vec   // of B
	depth  value // x of the surface between them
	across two   // y of each point, in ascending order
	gap    two   // at each point; negative where they overlap
	second value // 1 where there is a second point, and 0 for a ball
}

// collide is the one narrow phase, for any two shapes. Onward is how far B has yet to travel against
// A in this step. Having no branches, it works out the answer for a box and for a ball, and picks.
func collide(a, b shape, offset, onward vec) manifold {
	tilt, inA := tiltBetween(a, b), offset.unrotate(a.axis)
	gapsA, gapsB := gapsAlong(a, b, tilt, inA), gapsAlong(b, a, tilt, offset.unrotate(b.axis))
	widestA := gapsA.largest()

	// The face with the widest gap is the reference, and the other box leans on it.
	flipped := gapsB.largest().Above(widestA.Add(num(tuning.FaceBias))).And(b.isBox())
	gaps, axis, half := pick(flipped, gapsB, gapsA), pick(flipped, b.axis, a.axis), pick(flipped, b.half, a.half)
	leaning := shape{axis: pick(flipped, a.axis, b.axis), half: pick(flipped, a.half, b.half)}
	upright := gaps.y.Above(gaps.x)
	axis, half = pick(upright, axis.left(), axis), pick(upright, half.swapped(), half)
	faceNormal := axis.timesSigns(both(axis.dot(offset)))

	// A ball is pushed away from the nearest point of A, or through the nearest face once inside.
	beyond := inA.abs().sub(a.half).positive().timesSigns(inA)
	distance := beyond.length()
	outside := distance.Above(num(1e-6)).And(b.isBall())
	ballNormal := beyond.rotate(a.axis).scale(num(1).Div(distance.Max(num(1e-6))))
	ballGap := lane.If(outside, distance.Sub(a.radius).Sub(b.radius), widestA)

	normal := pick(outside, ballNormal, faceNormal)
	centre := offset.unrotate(normal)
	leaning.axis = leaning.axis.unrotate(normal)
	m := clip(half, leaning, centre).withoutSeam(normal.cross(onward)).seenFromA(flipped)

	ball := b.isBall()
	return manifold{
		normal: normal,
		centre: centre,
		depth:  lane.If(ball, centre.x.Sub(b.radius), m.depth),
		across: two{lane.If(ball, centre.y, m.across[0]), lane.If(ball, centre.y, m.across[1])},
		gap:    two{lane.If(ball, ballGap, m.gap[0]), lane.If(ball, num(tuning.Far), m.gap[1])},
		second: lane.If(ball, num(0), num(1)),
	}
}

// clip cuts the leaning box's nearest edge to the width of the reference box's face, in that face's
// frame. The edge's two ends are the points of contact.
func clip(reference vec, leaning shape, centre vec) manifold {
	// Of the leaning box's four axes, take the one that points most nearly along the normal.
	endOn := leaning.axis.x.Abs().Above(leaning.axis.y.Abs())
	axis, half := pick(endOn, leaning.axis, leaning.axis.left()), pick(endOn, leaning.half, leaning.half.swapped())
	axis = axis.timesSigns(both(axis.x))

	middle := centre.sub(axis.scale(half.x))
	span, slope := half.y.Mul(axis.x), axis.y.Div(axis.x.Max(num(0.5)))
	across := two{middle.y.Sub(span).Max(reference.y.Neg()), middle.y.Add(span).Min(reference.y)}
	middleGap := middle.x.Sub(reference.x)
	gap := eachPoint(func(i int) value { return middleGap.Sub(slope.Mul(across[i].Sub(middle.y))) })
	depth := reference.x.Add(gap[0].Min(gap[1]).Mul(num(0.5)))
	return manifold{centre: centre, depth: depth, across: across, gap: gap}
}

// withoutSeam opens a contact whose faces share only a sliver, unless the sideways travel still to
// come will widen it. Otherwise a sliding box would catch on the edge of the next tile.
func (m manifold) withoutSeam(sideways value) manifold {
	shared := m.across[1].Sub(m.across[0])
	sharedSoon := shared.Sub(sideways.TimesSign(m.centre.y))
	seam := shared.Below(num(tuning.Sliver)).And(sharedSoon.Below(num(tuning.Seam)))
	m.gap = eachPoint(func(i int) value { return lane.If(seam, num(tuning.Far), m.gap[i]) })
	return m
}

// seenFromA moves the origin from B to A where B was the reference. Boxes look the same after half
// a turn, so clip could work as if the two had changed places.
func (m manifold) seenFromA(flipped value) manifold {
	return manifold{
		depth:  lane.If(flipped, m.centre.x.Sub(m.depth), m.depth),
		across: eachPoint(func(i int) value { return lane.If(flipped, m.centre.y.Sub(m.across[1-i]), m.across[i]) }),
		gap:    eachPoint(func(i int) value { return lane.If(flipped, m.gap[1-i], m.gap[i]) }),
	}
}
