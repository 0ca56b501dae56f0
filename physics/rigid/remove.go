package rigid

import "math"

// RemoveJoints takes out the joints that are chosen, and wakes their bodies.
func (w *World) RemoveJoints(chosen func(JointID) bool) {
	stirred := false
	w.filterJoints(func(j *joint) bool {
		if !chosen(j.id) {
			return true
		}
		w.bounds[j.a] = nowhere // so that it looks again for a pair that a pin ruled out
		stirred = w.stir(j.a, j.b) || stirred
		return false
	})
	if stirred {
		w.regroup()
	}
}

// RemoveBodies is Remove for all the bodies that are chosen, in the time that one takes.
func (w *World) RemoveBodies(chosen func(BodyID) bool) {
	w.removeWhere(func(at slot) bool { return chosen(w.tags[at].id) })
}

// Remove takes a body and its joints out of the world, and wakes what was near it.
// It reports whether the body was there.
func (w *World) Remove(id BodyID) bool {
	gone, _, found := w.find(id)
	if found {
		w.removeWhere(func(at slot) bool { return at == gone })
	}
	return found
}

// noSlot is the new slot of a body that is leaving.
const noSlot = math.MaxUint16

// removeWhere closes every table up around the bodies that stay. As they keep their order, so do the pairs.
func (w *World) removeWhere(leaves func(slot) bool) {
	work := w.scratch()
	work.newSlots.resize(len(w.tags))
	staying := work.choose(len(w.tags), func(row int) bool {
		work.newSlots[row] = noSlot
		return !leaves(slot(row))
	})
	for to, from := range staying {
		work.newSlots[from] = slot(to)
	}
	w.tags.keepOnly(staying)
	w.poses.keepOnly(staying)
	w.velocities.keepOnly(staying)
	w.outlines.keepOnly(staying)
	w.materials.keepOnly(staying)
	w.bounds.keepOnly(staying)
	w.byID.keepOnly(work.choose(len(w.byID), func(row int) bool {
		w.byID[row] = work.newSlots[w.byID[row]]
		return w.byID[row] != noSlot
	}))
	w.renumberLinks()
}

// renumberLinks gives pairs and joints their bodies' new slots. Those that lost a body go, and wake the other.
func (w *World) renumberLinks() {
	work, stirred := w.work, false
	renumber := func(a, b *slot) bool {
		*a, *b = work.newSlots[*a], work.newSlots[*b]
		survivor := min(*a, *b)
		broken := max(*a, *b) == noSlot
		if broken && survivor != noSlot {
			stirred = w.stir(survivor) || stirred
		}
		return !broken
	}

	staying := work.choose(len(w.pairs), func(row int) bool {
		a, b := w.pairs[row].slots()
		whole := renumber(&a, &b)
		w.pairs[row] = joinSlots(a, b)
		return whole
	})
	w.pairs.keepOnly(staying)
	w.impulses.keepOnly(staying)

	w.filterJoints(func(j *joint) bool { return renumber(&j.a, &j.b) })
	if stirred {
		w.regroup()
	}
}

// filterJoints closes the joints' tables up around those that stay.
func (w *World) filterJoints(stays func(*joint) bool) {
	staying := w.scratch().choose(len(w.joints), func(row int) bool { return stays(&w.joints[row]) })
	w.joints.keepOnly(staying)
	w.anchors.keepOnly(staying)
	w.tethers.keepOnly(staying)
}

// choose lists the rows that are to stay. The list lasts until the next call.
func (work *scratch) choose(rows int, stays func(row int) bool) []uint16 {
	work.kept = work.kept[:0]
	for row := range rows {
		if stays(row) {
			work.kept = append(work.kept, uint16(row))
		}
	}
	return work.kept
}
