package rigid

import (
	"slices"

	"topple/physics/rigid/tuning"
)

// hardHit is how deep, in metres, two bodies must be heading into each other to be worth bracing for.
const hardHit = 0.03

// findContacts decides which pairs will come close in this step, and deals them into batches.
func (w *World) findContacts() {
	w.sweep()
	if w.brace() {
		w.updatePairs()
		w.sweep()
	}

	work := w.work
	work.palette.reset(len(w.tags))
	work.when.resize(len(w.pairs))
	for i, l := range work.nearby {
		if swept := &work.sweeps[i/width]; swept.clearance[i%width] < tuning.Margin {
			work.palette.add(l, w.tags)
			work.when[l.row] = swept.when[i%width]
		} else {
			w.impulses[l.row] = impulse{}
		}
	}
	work.contacts = work.contacts[:0]
	for group := range work.palette.batches {
		batch := extend(&work.contacts)
		batch.fill(group)
		for lane, row := range batch.row {
			batch.when[lane] = work.when[row]
		}
	}
}

// sweep looks a step ahead for every pair that is awake.
func (w *World) sweep() {
	work := w.work
	work.nearby, work.sweeps = work.nearby[:0], work.sweeps[:0]
	for row, p := range w.pairs {
		if a, b := p.slots(); w.eitherAwake(a, b) {
			work.nearby = append(work.nearby, link{a, b, uint16(row)})
		}
	}
	for group := range slices.Chunk(work.nearby, width) {
		extend(&work.sweeps).fill(group)
	}
	work.kernels.sweep(work.sweeps, w.kernelTables())
}

func (s *state) eitherAwake(a, b slot) bool { return (s.tags[a].status|s.tags[b].status)&awake != 0 }

// brace prepares for hits that will knock a body further off its path than its own half thickness.
// Its contacts were chosen for that path, so it could be driven through a neighbour. More leeway
// gives it contacts with everything that it might reach. Brace reports whether any body got some.
func (w *World) brace() (braced bool) {
	work := w.work
	for i, l := range work.nearby {
		if work.sweeps[i/width].clearance[i%width] > -hardHit {
			continue
		}
		travel := Mul(w.velocities[l.b].linear.Sub(w.velocities[l.a].linear).Length(), tuning.StepTime)
		invMass := w.materials[l.a].invMass + w.materials[l.b].invMass
		for _, at := range [...]slot{l.a, l.b} {
			knock, shape := Mul(travel, w.materials[at].invMass/invMass), &w.outlines[at]
			if knock <= lesser(shape.half.X, shape.half.Y)+shape.radius || knock <= w.velocities[at].leeway {
				continue
			}
			if !braced {
				w.noteBounds()
				braced = true
			}
			w.velocities[at].leeway = knock
			w.fit(at)
		}
	}
	return braced
}

// batchJoints deals the joints that are awake into batches.
func (w *World) batchJoints() {
	work := w.work
	work.joints = work.joints[:0]
	if len(w.joints) == 0 {
		return
	}
	work.palette.reset(len(w.tags))
	for row, j := range w.joints {
		if w.eitherAwake(j.a, j.b) {
			work.palette.add(link{j.a, j.b, uint16(row)}, w.tags)
		}
	}
	for group := range work.palette.batches {
		extend(&work.joints).fill(group)
	}
}

// kernelTables points the kernels at the state's tables, wherever they are now.
func (w *World) kernelTables() *tables {
	t := &w.work.tables
	t.poses, t.velocities, t.moves = w.poses, w.velocities, w.work.moves
	t.outlines, t.materials, t.impulses = w.outlines, w.materials, w.impulses
	t.anchors, t.tethers = w.anchors, w.tethers
	return t
}
