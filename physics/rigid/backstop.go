package rigid

import "topple/physics/rigid/tuning"

// backstop keeps balls from coming out on the far side of planks. A contact's normal is fixed for the
// step, so a ball that slides fast along a plank that turns fast sinks into it, and can sink
// through a thin one. It changes only the moves of balls that would have done so.
func (w *World) backstop() {
	held := false
	for _, hit := range w.work.hardHits {
		held = w.holdBack(hit.slots()) || held
	}
	if !held {
		return
	}
	for _, p := range w.pairs { // a ball that was held back may have a wall behind it
		if wall, ball := p.slots(); w.tags[wall].status == static {
			w.holdBack(wall, ball)
		}
	}
}

// holdBack reports whether a ball's move takes its centre across a box's spine: the line along its
// middle, past which the far face is the nearer. If so, it ends the move on the near face instead.
func (w *World) holdBack(box, ball slot) bool {
	if w.outlines[box].isBall() || !w.outlines[ball].isBall() || w.tags[ball].status != awake {
		return false
	}
	half, along := w.outlines[box].half, Vec{X: 1}.Rotate(w.poses[box].turn)
	across := along.Left()
	if half.Y > half.X {
		half, across = Vec{half.Y, half.X}, along
	}
	moves := w.work.moves
	offset, travel := w.poses[ball].at.Sub(w.poses[box].at), moves[ball].linear.Sub(moves[box].linear)
	turned := across.Rotate(RotOf(within(moves[box].angular, MaxSpin*tuning.StepTime)))

	before, after := offset.Dot(across), offset.Add(travel).Dot(turned)
	crosses := Mul(before, after) < 0 && offset.Add(travel.Scale(before/(before-after))).Length() < half.X-half.Y
	if crosses {
		moves[ball].linear = moves[ball].linear.Add(turned.Scale(within(before, half.Y) - after))
	}
	return crosses
}
