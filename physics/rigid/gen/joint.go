package main

import (
	"topple/physics/rigid/gen/lane"
	"topple/physics/rigid/tuning"
)

// prepareJoints notes where each joint's anchors are at the start of the step.
func prepareJoints(k kernel) {
	a, b, offset := k.shapes()
	anchor := k.Gather(anchors, "row")
	armA, armB := vec{anchor[0], anchor[1]}.rotate(a.axis), vec{anchor[2], anchor[3]}.rotate(b.axis)
	k.setVec("firstOffset", offset)
	k.setVec("firstArmA", armA)
	k.setVec("firstArmB", armB)
	tether := k.Gather(tethers, "row")
	k.setVec("impulse", vec{tether[0], tether[1]})
	k.Set("friction", tether[2])
	k.Set("length", tether[3])
	matterA, matterB := k.weigh()
	k.Set("spinMass", lane.If(k.isRod(), num(0), num(1).Div(matterA.invInertia.Add(matterB.invInertia))))
	k.aim(offset, armA, armB)
}

func (k kernel) isRod() value { return k.Get("length").Above(num(0)) }

// aim reduces a pin or a rod to the same two things: an error to correct, and a symmetric matrix
// that turns the anchors' relative velocity into the impulse that stops it.
func (k kernel) aim(offset, armA, armB vec) {
	k.setVec("armA", armA)
	k.setVec("armB", armB)
	apart := offset.add(armB).sub(armA)
	distance := apart.length()
	along := pick(distance.Above(num(1e-6)), apart.scale(num(1).Div(distance.Max(num(1e-6)))), vec{num(1), num(0)})
	isRod := k.isRod()
	k.setVec("error", pick(isRod, along.scale(distance.Sub(k.Get("length"))), apart))
	impulse := k.vec("impulse")
	k.setVec("impulse", pick(isRod, along.scale(along.dot(impulse)), impulse))

	// The response is the anchors' relative velocity for a unit of impulse. The little that is added
	// to its diagonal keeps it invertible when an anchor is very far from a very small body.
	swingA, swingB := armA.scale(k.Get("invInertiaA")), armB.scale(k.Get("invInertiaB"))
	swing := func(of func(arm, swing vec) value) value { return of(armA, swingA).Add(of(armB, swingB)) }
	xx := swing(func(arm, swing vec) value { return arm.y.Mul(swing.y) })
	yy := swing(func(arm, swing vec) value { return arm.x.Mul(swing.x) })
	xy := swing(func(arm, swing vec) value { return arm.x.Mul(swing.y) }).Neg()
	diagonal := k.Get("invMassA").Add(k.Get("invMassB")).Add(xx.Add(yy).Mul(num(1e-5)))
	response := matrix{xx.Add(diagonal), xy, yy.Add(diagonal)}

	determinant := response.xx.Mul(response.yy).Sub(xy.Mul(xy))
	inverse := num(1).Div(lane.If(isRod, along.dot(response.times(along)), determinant))
	k.Set("massXX", lane.If(isRod, along.x.Mul(along.x), response.yy).Mul(inverse))
	k.Set("massXY", lane.If(isRod, along.x.Mul(along.y), xy.Neg()).Mul(inverse))
	k.Set("massYY", lane.If(isRod, along.y.Mul(along.y), response.xx).Mul(inverse))
}

type matrix struct{ xx, xy, yy value }

func (m matrix) times(v vec) vec { return vec{vec{m.xx, m.xy}.dot(v), vec{m.xy, m.yy}.dot(v)} }

// warmJoints applies the impulses of the last substep again.
func warmJoints(k kernel) {
	v := k.twisted(k.motions(velocities), k.Get("friction"), k.Get("friction"))
	k.setVelocities(k.tugged(v, k.vec("impulse")))
}

// pullJoints is the soft pass, which closes each joint's error as a damped spring would.
func pullJoints(k kernel) {
	correction := k.vec("error").scale(num(tuning.JointRate)).within(both(num(tuning.PullSpeed)))
	v, old := k.motions(velocities), k.vec("impulse")
	impulse := old.sub(k.momentum(k.straying(v).add(correction))).scale(num(tuning.JointShare))
	change := impulse.sub(old)
	k.setVec("impulse", impulse)
	k.setVelocities(k.tugged(v, change))
}

// relaxJoints is the rigid pass that follows a move. It applies a pin's friction, and takes back
// the speed that pulling gave.
func relaxJoints(k kernel) {
	moved := k.motions(moves)
	k.aim(k.vec("firstOffset").add(moved.relative()),
		k.vec("firstArmA").rotate(turnBy(moved.a.angular)), k.vec("firstArmB").rotate(turnBy(moved.b.angular)))

	v := k.motions(velocities)
	spin, load := v.b.angular.Sub(v.a.angular), k.vec("impulse").length()
	friction := k.resist("friction", spin.Mul(k.Get("spinMass")), load.Mul(num(tuning.PinFriction)))
	v = k.twisted(v, friction, friction)

	momentum := k.momentum(k.straying(v))
	k.setVec("impulse", k.vec("impulse").sub(momentum))
	k.setVelocities(k.tugged(v, vec{momentum.x.Neg(), momentum.y.Neg()}))
}

// keepJoints saves the impulses for the next step to start from.
func keepJoints(k kernel) {
	limit := num(tuning.MaxImpulse)
	impulse := k.vec("impulse").within(both(limit))
	k.Scatter(tethers, "row", [4]value{impulse.x, impulse.y, k.Get("friction").Within(limit), k.Get("length")})
}

// straying returns the velocity of B's anchor against A's.
func (k kernel) straying(v motions) vec {
	armA, armB, straight := k.vec("armA"), k.vec("armB"), v.relative()
	return vec{straight.x.Sub(v.turning(armA.y, armB.y)), straight.y.Add(v.turning(armA.x, armB.x))}
}

// momentum returns the part of a relative velocity that the joint forbids, as an impulse.
func (k kernel) momentum(velocity vec) vec {
	return matrix{k.Get("massXX"), k.Get("massXY"), k.Get("massYY")}.times(velocity)
}

// tugged returns the velocities after an impulse on B's anchor and its opposite on A's.
func (k kernel) tugged(v motions, impulse vec) motions {
	return k.twisted(k.shoved(v, impulse), k.vec("armA").cross(impulse), k.vec("armB").cross(impulse))
}

// turnBy returns the rotation by an angle, as far as two radians.
func turnBy(angle value) vec {
	tan := halfTangent(angle.Within(num(2)))
	tanSquared := tan.Mul(tan)
	return vec{num(1).Sub(tanSquared), tan.Add(tan)}.scale(num(1).Div(num(1).Add(tanSquared)))
}
