package rigid

import "topple/physics/rigid/tuning"

// hardHit is how deep, in metres, two bodies must be heading into each other to be worth bracing for
// before the step and checking after it (backstop.go).
const hardHit = 0.03

// findContacts decides which pairs will come close in this step, and deals them into batches.
func (w *World) findContacts() {
	w.sweep()
	w.noteHardHits()
	if w.brace() {
		w.updatePairs()
		w.sweep()
	}

	work := w.work
	work.palette.reset(w.tags)
	for i := range work.sweeps {
		batch := &work.sweeps[i]
		for lane := range batch.lanes() {
			if batch.clearance[lane] < tuning.Margin {
				work.palette.add(batch.get(lane))
			} else {
				w.impulses[batch.row[lane].row()] = impulse{}
			}
		}
	}
	work.contacts.resize(work.palette.layOut())
	work.palette.deal(func(number uint32) *links { return &work.contacts[number].links })
}

// sweep looks a step ahead for every pair that is awake.
func (w *World) sweep() {
	work := w.work
	work.sweeps.resize(batchesFor(uint32(len(w.pairs))))
	sweeps, tags, count := work.sweeps, w.tags, uint32(0)
	for row, p := range w.pairs {
		if a, b := p.slots(); tags[a].orAwake(&tags[b]) {
			sweeps[count/width].put(count, linkOf(a, b, row))
			count++
		}
	}
	if work.sweeps = sweeps[:batchesFor(count)]; count > 0 {
		sweeps[(count-1)/width].pad()
	}
	work.kernels.sweep(work.sweeps, w.kernelTables())
}

// orAwake reports whether either of two bodies is awake.
func (t *tag) orAwake(other *tag) bool { return (t.status|other.status)&awake != 0 }

func (w *World) noteHardHits() {
	work := w.work
	work.hardHits = work.hardHits[:0]
	for i := range work.sweeps {
		batch := &work.sweeps[i]
		for lane := range batch.lanes() {
			if batch.clearance[lane] <= -hardHit {
				work.hardHits = append(work.hardHits, w.pairs[batch.row[lane].row()])
			}
		}
	}
}

// brace prepares for hits that will knock a body further off its path than its own half thickness.
// Its contacts were chosen for that path, so it could be driven through a neighbour. More leeway
// gives it contacts with everything that it might reach. Brace reports whether any body got some.
func (w *World) brace() (braced bool) {
	for _, hit := range w.work.hardHits {
		braced = w.braceFor(hit.slots()) || braced
	}
	return braced
}

func (w *World) braceFor(a, b slot) (braced bool) {
	travel := Mul(w.velocities[b].linear.Sub(w.velocities[a].linear).Length(), tuning.StepTime)
	invMass := w.materials[a].invMass + w.materials[b].invMass
	for _, at := range [...]slot{a, b} {
		knock, shape := Mul(travel, w.materials[at].invMass/invMass), &w.outlines[at]
		if knock > lesser(shape.half.X, shape.half.Y)+shape.radius && knock > w.velocities[at].leeway {
			w.velocities[at].leeway, braced = knock, true
			alone := w.work.alone[:]
			alone[0].put(0, link{a: offsetOf(int(at))})
			alone[0].pad()
			w.fit(alone)
		}
	}
	return braced
}
