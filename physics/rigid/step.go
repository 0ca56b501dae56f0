package rigid

import (
	"slices"

	"topple/physics/rigid/tuning"
)

// Advance takes the world one step on.
func (w *World) Advance() {
	w.events.clear()
	w.scratch()
	newcomers := w.countNewcomers()
	w.findPairs()
	if !slices.ContainsFunc(w.tags, func(t tag) bool { return t.status == awake }) {
		return
	}
	w.findContacts()
	w.batchJoints()
	if 2*newcomers > w.batchBodies() {
		w.prime()
	}
	w.solve()
	w.noteTouching()
	w.noteImpacts()
	drowsy := w.countRest()
	w.removeLost()
	w.considerSleep(drowsy)
}

// countNewcomers counts the bodies that can move and are about to take their first step.
func (s *state) countNewcomers() (count int) {
	for at, held := range s.bounds {
		if held == nowhere && s.tags[at].status == awake {
			count++
		}
	}
	return count
}

// solve runs the substeps. They leave the poses alone and add up each body's move instead, from
// which the kernels work out how gaps have changed without colliding anything again.
func (w *World) solve() {
	k, t, bodies, contacts, joints := w.work.kernels, w.prepare(), w.work.bodies, w.work.contacts, w.work.joints
	for substep := range tuning.Substeps {
		k.fall(bodies, t)
		k.warmJoints(joints, t)
		k.warmContacts(contacts, t)
		k.pullJoints(joints, t)
		k.pushContacts(contacts, t)
		k.move(bodies, t)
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
	w.bounce(t)
	w.backstop()
	k.settle(bodies, t)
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
	k, t, bodies, contacts, joints := w.work.kernels, w.prepare(), w.work.bodies, w.work.contacts, w.work.joints
	w.work.saved = append(w.work.saved[:0], w.velocities...)
	clear(w.velocities)
	for range rounds {
		k.fall(bodies, t)
		k.warmJoints(joints, t)
		k.warmContacts(contacts, t)
		k.relaxJoints(joints, t)
		k.relaxContacts(contacts, t)
		for at := range w.velocities {
			velocity := &w.velocities[at]
			velocity.linear, velocity.angular = velocity.linear.Scale(carried), Mul(velocity.angular, carried)
		}
	}
	k.keepJoints(joints, t)
	k.keepContacts(contacts, t)
	copy(w.velocities, w.work.saved)
}

// bounce notes the batches in which something was hit, and lets what is springy rebound.
func (w *World) bounce(t *tables) {
	work := w.work
	work.struck = work.struck[:0]
	for i := range work.contacts {
		batch, struck, springy := &work.contacts[i], false, false
		for lane := range batch.lanes() {
			if batch.hitSpeed(lane) > 0 {
				struck, springy = true, springy || batch.restitution[lane] > 0
			}
		}
		if struck {
			work.struck = append(work.struck, i)
		}
		if springy {
			work.kernels.bounce(work.contacts[i:i+1], t)
		}
	}
}

// removeLost removes the bodies whose centres have left the world.
func (w *World) removeLost() {
	for i := range w.work.bodies {
		batch := &w.work.bodies[i]
		for lane := range batch.lanes() {
			if batch.remoteness[lane] > Extent {
				w.events.lost = append(w.events.lost, w.tags[batch.a[lane].row()].id)
			}
		}
	}
	if len(w.events.lost) > 0 {
		w.removeWhere(func(at slot) bool { return !w.poses[at].at.upTo(Extent) })
	}
}
