package rigid

import (
	"math"
	"slices"

	"topple/physics/rigid/tuning"
)

// pairFinder is the broad phase's scratch space.
type pairFinder struct {
	former table[bounds] // by slot, as they were when the pairs were last brought up to date
	order  []uint32      // each body's left side above its slot, in ascending order
	all    []entry       // in that order
	movers []entry       // those whose bounds have changed, in that order
	fresh  []pair

	// The merged lists are built here, and then change places with the state's.
	pairs    table[pair]
	impulses table[impulse]
}

type entry struct {
	bounds bounds
	at     slot
	moved  bool
}

// fitAll renews the bounds of bodies that are leaving theirs, or have none, and then the pairs.
// It returns how many of the bodies that are awake had none, being new.
func (w *World) fitAll() (newcomers int) {
	w.noteBounds()
	moved := false
	for at := range w.tags {
		if w.tags[at].status == awake || w.bounds[at] == nowhere {
			if w.tags[at].status == awake && w.bounds[at] == nowhere {
				newcomers++
			}
			// A corner that swings round gets at most its own distance from where it would have been.
			velocity := &w.velocities[at]
			velocity.leeway = Mul(lesser(Mul(abs(velocity.angular), tuning.StepTime), 1), w.outlines[at].corner)
			moved = w.fit(slot(at)) || moved
		}
	}
	if moved {
		w.updatePairs()
	}
	return newcomers
}

// noteBounds must come before any change of bounds that updatePairs is to see.
func (w *World) noteBounds() {
	former := &w.work.finder.former
	*former = append((*former)[:0], w.bounds...)
}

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
		for _, at := range [...]slot{slot(p >> 16), slot(p)} {
			if w.tags[at].status == asleep {
				stirred = w.stir(at)
			}
		}
	}
	w.mergeFresh()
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
		if len(f.fresh) == 0 || !w.tethers[row].isPin() {
			continue
		}
		if i, found := slices.BinarySearch(f.fresh, w.pairOf(j.a, j.b)); found {
			f.fresh = slices.Delete(f.fresh, i, i+1)
		}
	}
}

// mergeFresh merges the fresh pairs with the old ones that still overlap, which keep their impulses.
func (w *World) mergeFresh() {
	f := &w.work.finder
	f.pairs.resize(len(w.pairs) + len(f.fresh))
	f.impulses.resize(len(f.pairs))
	f.fresh = append(f.fresh, math.MaxUint32) // above every pair, so that the list never runs out
	pairs, impulses, fresh, merged := f.pairs, f.impulses, f.fresh, 0
	takeFreshBelow := func(limit pair) {
		for ; fresh[0] < limit; fresh = fresh[1:] {
			pairs[merged], impulses[merged] = fresh[0], impulse{}
			merged++
		}
	}
	for row, p := range w.pairs {
		takeFreshBelow(p)
		if fresh[0] == p {
			fresh = fresh[1:]
		}
		if a, b := p.slots(); w.bounds[a].probe().overlaps(w.bounds[b]) {
			pairs[merged], impulses[merged] = p, w.impulses[row]
			merged++
		}
	}
	takeFreshBelow(math.MaxUint32)
	w.pairs, f.pairs = pairs[:merged], w.pairs
	w.impulses, f.impulses = impulses[:merged], w.impulses
}
