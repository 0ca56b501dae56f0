package rigid

import (
	"slices"

	"topple/physics/rigid/tuning"
)

// Advance takes the world one step on.
func (w *World) Advance() {
	w.events.clear()
	w.scratch()
	newcomers := w.fitAll()
	if !slices.ContainsFunc(w.tags, func(t tag) bool { return t.status == awake }) {
		return
	}
	w.findContacts()
	w.batchJoints()
	w.listAwake()
	if 2*newcomers > len(w.work.awake) {
		w.prime()
	}
	w.solve()
	w.settle()
	w.noteTouches()
	w.removeLost()
	w.considerSleep()
}

func (w *World) listAwake() {
	work := w.work
	work.awake = work.awake[:0]
	for at := range w.tags {
		if w.tags[at].status == awake {
			work.awake = append(work.awake, slot(at))
		}
	}
}

// solve runs the substeps. They leave the poses alone and add up each body's move instead, from
// which the kernels work out how gaps have changed without colliding anything again.
func (w *World) solve() {
	k, t, contacts, joints := w.work.kernels, w.prepare(), w.work.contacts, w.work.joints
	for substep := range tuning.Substeps {
		w.fall()
		k.warmJoints(joints, t)
		k.warmContacts(contacts, t)
		k.pullJoints(joints, t)
		k.pushContacts(contacts, t)
		w.move()
		if substep == tuning.Substeps-1 {
			// What has not yet met is left to the next step. So one hit is one impact, and no body
			// is slowed for a face that it is about to pass.
			t.approachRate = everyLane(1e9)
		}
		k.relaxJoints(joints, t)
		k.relaxContacts(contacts, t)
	}
	k.keepJoints(joints, t)
	k.keepContacts(contacts, t)
	for i := range contacts {
		if contacts[i].mayBounce() {
			k.bounce(contacts[i:i+1], t)
		}
	}
}

// prepare readies the batches for a first substep.
func (w *World) prepare() *tables {
	work := w.work
	work.moves.resize(len(w.tags))
	clear(work.moves)
	t := w.kernelTables()
	t.gravity, t.approachRate = everyLane(w.settings.gravity), everyLane(1/tuning.SubstepTime)
	work.kernels.prepareJoints(work.joints, t)
	work.kernels.prepareContacts(work.contacts, t)
	return t
}

// prime finds the impulses that hold a new scene up, with every body held in place. Without them a
// tower would drop and rebound while the news of its weight travelled down, a layer or two a substep.
// Each round keeps most of the last one's speed, which converges far sooner than keeping none or all.
func (w *World) prime() {
	const rounds, carried = 64, 0.9
	k, t, contacts, joints := w.work.kernels, w.prepare(), w.work.contacts, w.work.joints
	w.work.saved = append(w.work.saved[:0], w.velocities...)
	clear(w.velocities)
	for range rounds {
		w.fall()
		k.warmJoints(joints, t)
		k.warmContacts(contacts, t)
		k.relaxJoints(joints, t)
		k.relaxContacts(contacts, t)
		for _, at := range w.work.awake {
			velocity := &w.velocities[at]
			velocity.linear, velocity.angular = velocity.linear.Scale(carried), Mul(velocity.angular, carried)
		}
	}
	k.keepJoints(joints, t)
	k.keepContacts(contacts, t)
	copy(w.velocities, w.work.saved)
}

func (w *World) fall() {
	velocities, gain := w.velocities, Mul(w.settings.gravity, tuning.SubstepTime)
	for _, at := range w.work.awake {
		velocities[at].linear.Y += gain
	}
}

func (w *World) move() {
	velocities, moves := w.velocities, w.work.moves
	for _, at := range w.work.awake {
		velocity, move := &velocities[at], &moves[at]
		move.linear = move.linear.Add(velocity.linear.Scale(tuning.SubstepTime))
		move.angular += Mul(velocity.angular, tuning.SubstepTime)
	}
}

func (b *contactBatch) mayBounce() bool {
	for lane := range b.count {
		if b.restitution[lane] > 0 && b.hitSpeed(lane) > 0 {
			return true
		}
	}
	return false
}

// settle applies each body's move to its pose, and holds its speeds to their limits.
func (w *World) settle() {
	for _, at := range w.work.awake {
		p, move, velocity := &w.poses[at], &w.work.moves[at], &w.velocities[at]
		p.at = p.at.Add(move.linear.within(MaxSpeed * tuning.StepTime))
		p.turn = p.turn.turnedBy(within(move.angular, MaxSpin*tuning.StepTime))
		*velocity = motion{linear: velocity.linear.within(MaxSpeed), angular: within(velocity.angular, MaxSpin)}
		if w.settings.sleeps != 0 {
			w.countRest(at, move)
		}
	}
}

// turnedBy adds an angle of up to two radians, from a series for the tangent of its half.
func (r Rot) turnedBy(angle float32) Rot {
	half := Mul(angle, 0.5)
	squared := Mul(half, half)
	tan := half + Mul(Mul(half, squared), 1.0/3+Mul(squared, 2.0/15))
	axis := Vec{1 - Mul(tan, tan), tan + tan}.Rotate(r)
	axis = axis.Scale(1 / axis.Length())
	return Rot{axis.X, axis.Y}
}

// removeLost removes the bodies whose centres have left the world.
func (w *World) removeLost() {
	outside := func(at slot) bool { return abs(w.poses[at].at.X) > Extent || abs(w.poses[at].at.Y) > Extent }
	for _, at := range w.work.awake {
		if outside(at) {
			w.events.lost = append(w.events.lost, w.tags[at].id)
		}
	}
	if len(w.events.lost) > 0 {
		w.removeWhere(outside)
	}
}
