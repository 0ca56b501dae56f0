package main

import (
	"topple/physics/rigid/gen/lane"
	"topple/physics/rigid/tuning"
)

// enclose finds a rectangle round all that each body can touch in this step, and a looser one that
// also reaches a second step ahead.
func enclose(k kernel) {
	s, v := k.shape("a"), k.motion(velocities, "a")

	// A corner that swings round gets at most its own distance from where it would have been.
	leeway := v.angular.Abs().Mul(num(tuning.StepTime)).Min(num(1)).Mul(s.corner).Max(v.leeway)
	k.Scatter(velocities, "a", [4]value{v.linear.x, v.linear.y, v.angular, leeway})

	halfTravel := v.linear.scale(num(tuning.StepTime / 2))
	stretch, rim := halfTravel.abs(), s.radius.Add(leeway).Add(num(tuning.Margin/2))
	centre, half := s.at.add(halfTravel), shadow(s.axis.abs(), s.half).add(both(rim)).add(stretch)
	k.setSides("tight", centre, half)
	k.setSides("loose", centre.add(halfTravel), half.add(stretch).add(both(num(tuning.Padding))))
}

// setSides notes how many cells each side of a rectangle is from that edge of the broad phase's grid.
func (k kernel) setSides(name string, centre, half vec) {
	cells := func(metres value, perMetre float32) value {
		return metres.Mul(num(perMetre)).Within(num(tuning.GridCells/2 - 1)).Add(num((tuning.GridCells + 1) / 2))
	}
	low, high := centre.sub(half), centre.add(half)
	k.Set(name+"Left", cells(low.x, tuning.CellsPerMetre))
	k.Set(name+"Bottom", cells(low.y, tuning.CellsPerMetre))
	k.Set(name+"Right", cells(high.x, -tuning.CellsPerMetre))
	k.Set(name+"Top", cells(high.y, -tuning.CellsPerMetre))
}

// fall adds a substep of gravity.
func fall(k kernel) {
	v := k.motion(velocities, "a")
	v.linear.y = v.linear.y.Add(k.Uniform("gravity").Mul(num(tuning.SubstepTime)))
	k.setMotion(velocities, "a", v)
}

// move adds a substep of travel to each body's move.
func move(k kernel) {
	v, moved, time := k.motion(velocities, "a"), k.motion(moves, "a"), num(tuning.SubstepTime)
	k.setMotion(moves, "a", motion{linear: moved.linear.add(v.linear.scale(time)), angular: moved.angular.Add(v.angular.Mul(time))})
}

// settle ends a step. It applies each body's move to its pose, and holds its speeds to their limits.
func settle(k kernel) {
	s, moved := k.shape("a"), k.motion(moves, "a")
	at := s.at.add(moved.linear.within(both(num(tuning.MaxSpeed * tuning.StepTime))))
	tan := halfTangent(moved.angular.Within(num(tuning.MaxSpin * tuning.StepTime)))
	axis := vec{num(1).Sub(tan.Mul(tan)), tan.Add(tan)}.rotate(s.axis)
	axis = axis.scale(num(1).Div(axis.length()))
	k.Scatter(poses, "a", [4]value{at.x, at.y, axis.x, axis.y})
	k.Set("remoteness", at.abs().largest())

	spare := num(tuning.RestSpeed * tuning.StepTime).Sub(moved.angular.Abs().Mul(s.corner.Add(s.radius)))
	rests := spare.Above(num(0)).And(moved.linear.dot(moved.linear).Below(spare.Mul(spare)))
	k.Set("rests", lane.If(rests, num(1), num(0)))

	v := k.motion(velocities, "a")
	k.setMotion(velocities, "a", motion{linear: v.linear.within(both(num(tuning.MaxSpeed))), angular: v.angular.Within(num(tuning.MaxSpin))})
}

// halfTangent returns the tangent t of half an angle, from its series. The vector (1 − t², 2t) lies
// at that angle, which gives a rotation with no sine or cosine.
func halfTangent(angle value) value {
	half := angle.Mul(num(0.5))
	squared := half.Mul(half)
	return half.Add(half.Mul(squared).Mul(num(1.0 / 3).Add(squared.Mul(num(2.0 / 15)))))
}
