package main

import (
	"topple/physics/rigid/gen/lane"
	"topple/physics/rigid/tuning"
)

// sweep looks one step ahead for each pair, along straight lines. It finds how near the two can
// come, which decides whether they get a contact, and when they meet, which is where that contact
// is measured. A contact measured any earlier would face the wrong way, and turn aside a body that
// ought to pass.
func sweep(k kernel) {
	a, b, offset := k.shapes()
	v := k.motions(velocities)
	travel, leeway := v.relative().scale(num(tuning.StepTime)), v.a.leeway.Add(v.b.leeway)

	tilt := tiltBetween(a, b)
	onA, onB := approachOf(a, b, tilt, offset, travel), approachOf(b, a, tilt, offset, travel)
	nearestA := onA.nearest()
	clearance := nearestA.largest().Max(onB.nearest().largest()).Sub(leeway)
	cornerToCorner := nearestA.x.Min(nearestA.y).Sub(leeway).Above(num(-tuning.Sliver)).And(b.isBox())
	k.Set("clearance", lane.If(cornerToCorner, num(tuning.Far), clearance))

	arrival := onA.arrival()
	when := lane.If(b.isBall(), ballArrival(a, b, onA, arrival), arrival.Max(onB.arrival()))
	k.Set("links.when", positive(when).Min(num(1)))
}

// tiltBetween returns the cosine and sine, without their signs, of the angle between two shapes.
func tiltBetween(a, b shape) vec { return b.axis.unrotate(a.axis).abs() }

// shadow returns half the extent, on each axis, of a tilted box.
func shadow(tilt, half vec) vec { return vec{tilt.dot(half), tilt.swapped().dot(half)} }

// gapsAlong returns the gaps between two shapes' shadows on the axes of the first, given the offset
// between them in its frame. Two boxes are apart exactly when a gap on either's axes is positive.
func gapsAlong(own, other shape, tilt, offset vec) vec {
	return offset.abs().sub(own.half).sub(shadow(tilt, other.half)).sub(both(own.radius.Add(other.radius)))
}

// approach is a pair's coming step, seen along the two axes of one of its shapes.
type approach struct {
	offset, travel vec
	gap, closing   vec
}

func approachOf(own, other shape, tilt, offset, travel vec) approach {
	offset, travel = offset.unrotate(own.axis), travel.unrotate(own.axis)
	closing := vec{travel.x.Neg(), travel.y.Neg()}.timesSigns(offset).positive()
	return approach{offset, travel, gapsAlong(own, other, tilt, offset), closing}
}

func (p approach) nearest() vec { return p.gap.sub(p.closing) }

// arrival returns the share of the step after which every gap that is closing has all but closed.
func (p approach) arrival() value {
	along := func(gap, closing value) value {
		const crawl = 1e-6
		share := gap.Sub(num(tuning.Sliver)).Div(closing.Max(num(crawl)))
		return lane.If(closing.Above(num(crawl)), share, num(0))
	}
	return along(p.gap.x, p.closing.x).Max(along(p.gap.y, p.closing.y))
}

// ballArrival returns the share of the step after which ball B touches A, or passes nearest to it.
// Either happens at one point of A's box, so it finds that point and aims a ray at a circle round it.
func ballArrival(a, b shape, p approach, boxArrival value) value {
	reach := a.radius.Add(b.radius).Sub(num(tuning.Graze))
	travelSquared := p.travel.dot(p.travel)

	struck := p.offset.add(p.travel.scale(positive(boxArrival).Min(num(1)))).within(a.half)
	side := p.travel.cross(p.offset)
	outermost := a.half.timesSigns(p.travel.left().timesSigns(both(side)))
	passes := side.Abs().Sub(p.travel.swapped().abs().dot(a.half)).Above(reach.Mul(travelSquared.Sqrt()))
	from := p.offset.sub(pick(passes, outermost, struck))

	aside := p.travel.cross(from)
	halfChord := positive(reach.Mul(reach).Mul(travelSquared).Sub(aside.Mul(aside))).Sqrt()
	return from.dot(p.travel).Add(halfChord).Neg().Div(travelSquared.Max(num(1e-12)))
}
