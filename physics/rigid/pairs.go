package rigid

import "slices"

// pairFinder is the broad phase's scratch space.
type pairFinder struct {
	former table[bounds] // by slot, as they were when the pairs were last brought up to date
	order  []uint32      // each body's left side above its slot, in ascending order
	all    []entry       // in that order
	movers []entry       // those whose bounds have changed, in that order
	fresh  []pair
}

type entry struct {
	bounds bounds
	at     slot
	moved  bool
}

// findPairs brings the bounds of every body that is awake or new up to date, and then the pairs.
func (w *World) findPairs() {
	w.batchBodies()
	w.work.finder.noteBounds(w.bounds)
	if w.fit(w.work.bodies) {
		w.updatePairs()
	}
}

// fit renews the bounds of the bodies that may leave theirs in this step, and reports whether any did.
func (w *World) fit(batches []bodyBatch) (moved bool) {
	w.work.kernels.enclose(batches, w.kernelTables())
	now := w.bounds
	for i := range batches {
		b := &batches[i]
		for l := range b.lanes() {
			held := &now[b.a[l].row()]
			if !held.holdsSnugly(boundsOf(b.tightLeft[l], b.tightBottom[l], b.tightRight[l], b.tightTop[l])) {
				*held, moved = boundsOf(b.looseLeft[l], b.looseBottom[l], b.looseRight[l], b.looseTop[l]), true
			}
		}
	}
	return moved
}

func (f *pairFinder) noteBounds(now []bounds) { f.former = append(f.former[:0], now...) }

// updatePairs adds the pairs whose bounds have come to overlap, waking any sleeper among them,
// and drops those whose bounds have parted.
func (w *World) updatePairs() {
	f := &w.work.finder
	f.sortBodies(w.bounds)
	w.findFresh()
	slices.Sort(f.fresh)
	w.dropPinned()
	stirred := false
	for _, p := range f.fresh {
		a, b := p.slots()
		for _, at := range [...]slot{a, b} {
			if w.tags[at].status == asleep {
				w.stir(at)
				stirred = true
			}
		}
	}
	w.dropParted()
	w.insertPairs(f.fresh)
	f.noteBounds(w.bounds)
	if stirred {
		w.regroup()
	}
}

// sortBodies lists the bodies from left to right. It starts from the last order, which is nearly right.
func (f *pairFinder) sortBodies(now []bounds) {
	if len(f.order) > len(now) {
		f.order = slices.DeleteFunc(f.order, func(key uint32) bool { return int(slot(key)) >= len(now) })
	}
	for at := len(f.order); at < len(now); at++ {
		f.order = append(f.order, uint32(at))
	}
	for i, key := range f.order {
		f.order[i] = uint32(now[slot(key)].left())<<16 | uint32(slot(key))
	}
	sortNearlySorted(f.order)

	f.all, f.movers = f.all[:0], f.movers[:0]
	for _, key := range f.order {
		at := slot(key)
		e := entry{now[at], at, now[at] != f.former[at]}
		f.all = append(f.all, e)
		if e.moved {
			f.movers = append(f.movers, e)
		}
	}
}

// sortNearlySorted sorts by insertion, and hands over to the general sort if that is proving slow.
func sortNearlySorted(keys []uint32) {
	budget := 16 * len(keys)
	for i, key := range keys {
		to := i
		for ; to > 0 && keys[to-1] > key; to-- {
			keys[to] = keys[to-1]
		}
		keys[to] = key
		if budget -= i - to; budget < 0 {
			slices.Sort(keys)
			return
		}
	}
}

// findFresh sweeps from left to right. A body that moved looks at every body that starts within its
// width, and one that did not looks only at those that did. It stops when there is no more room.
func (w *World) findFresh() {
	f := &w.work.finder
	f.fresh = f.fresh[:0]
	movers := f.movers
	for i, body := range f.all {
		ahead := movers
		if body.moved {
			ahead, movers = f.all[i+1:], movers[1:]
		}
		probe, former := body.bounds.probe(), f.former[body.at].probe()
		for _, other := range ahead {
			if other.bounds.left() > probe.right() {
				break
			}
			if !probe.overlaps(other.bounds) || former.overlaps(f.former[other.at]) || !w.collide(body.at, other.at) {
				continue
			}
			if len(w.pairs)+len(f.fresh) >= MaxPairs {
				return
			}
			f.fresh = append(f.fresh, w.pairOf(body.at, other.at))
		}
	}
}

func (s *state) collide(a, b slot) bool {
	return (s.tags[a].status != static || s.tags[b].status != static) && s.tags[a].filter.admits(s.tags[b].filter)
}

func (s *state) pairOf(a, b slot) pair {
	a, b = min(a, b), max(a, b)
	if s.outlines[a].isBall() && !s.outlines[b].isBall() {
		return joinSlots(b, a)
	}
	return joinSlots(a, b)
}

// dropPinned takes bodies that are pinned together out of the fresh pairs.
func (w *World) dropPinned() {
	f := &w.work.finder
	for row, j := range w.joints {
		if f.former[j.a].probe().overlaps(f.former[j.b]) || !w.tethers[row].isPin() {
			continue // as nearly always: bodies that overlapped before are not fresh
		}
		if i, found := slices.BinarySearch(f.fresh, w.pairOf(j.a, j.b)); found {
			f.fresh = slices.Delete(f.fresh, i, i+1)
		}
	}
}

// dropParted removes the pairs whose bounds no longer overlap.
func (s *state) dropParted() {
	now, pairs, impulses, kept := s.bounds, s.pairs, s.impulses, 0
	for row, p := range pairs {
		if a, b := p.slots(); now[a].probe().overlaps(now[b]) {
			pairs[kept], impulses[kept] = p, impulses[row]
			kept++
		}
	}
	s.pairs, s.impulses = pairs[:kept], impulses[:kept]
}

// insertPairs merges in pairs that ascend. It works from the top, so that each old row moves once.
func (s *state) insertPairs(fresh []pair) {
	fresh = slices.DeleteFunc(fresh, func(p pair) bool {
		_, known := slices.BinarySearch(s.pairs, p) // as after RemoveJoints, which makes a body look again
		return known
	})
	unmoved := len(s.pairs)
	s.pairs, s.impulses = append(s.pairs, fresh...), slices.Grow(s.impulses, len(fresh))[:unmoved+len(fresh)]
	for below, p := range slices.Backward(fresh) {
		at, _ := slices.BinarySearch(s.pairs[:unmoved], p)
		copy(s.pairs[at+below+1:], s.pairs[at:unmoved])
		copy(s.impulses[at+below+1:], s.impulses[at:unmoved])
		s.pairs[at+below], s.impulses[at+below], unmoved = p, impulse{}, at
	}
}
