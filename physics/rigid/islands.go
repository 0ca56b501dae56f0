package rigid

// An island is the bodies that are linked by pairs and joints, not counting links through static
// bodies. It sleeps once all of them have rested. As bodies pair up before they can touch, a
// sleeper always wakes in time, and nothing about islands has to be stored.
const (
	// restSteps is how long every body of an island must rest before it sleeps.
	restSteps = 30
	// sleepBeat is how many steps pass between looks for islands that can sleep.
	sleepBeat = 6
)

// islands is a disjoint-set forest over the slots.
type islands struct {
	parent   table[slot]
	restless table[bool] // by root
}

// countRest adds a step to the rest of each body that hardly moved, and ends that of the others.
// It reports whether any of them has rested long enough to sleep.
func (w *World) countRest() (drowsy bool) {
	if w.settings.sleeps == 0 {
		return false
	}
	for i := range w.work.bodies {
		batch := &w.work.bodies[i]
		for lane := range batch.lanes() {
			tag := &w.tags[batch.a[lane].row()]
			tag.rested = min(tag.rested+1, restSteps) * uint16(batch.rests[lane])
			drowsy = drowsy || tag.rested == restSteps
		}
	}
	return drowsy
}

func (w *World) considerSleep(drowsy bool) {
	if w.settings.sleeps == 0 {
		return
	}
	if w.settings.beat = (w.settings.beat + 1) % sleepBeat; w.settings.beat == 0 && drowsy {
		w.regroup()
	}
}

// stir ends the rest of some bodies. It reports whether any is asleep, in which case regroup must
// follow to wake its island. As that looks at the whole world, callers stir all that they mean to first.
func (s *state) stir(bodies ...slot) (sleeper bool) {
	for _, at := range bodies {
		s.tags[at].rested = 0
		sleeper = sleeper || s.tags[at].status == asleep
	}
	return sleeper
}

// regroup finds the islands, and has each sleep if all its bodies have rested and wake if not.
func (w *World) regroup() {
	forest := &w.scratch().islands
	forest.reset(len(w.tags))
	join := func(a, b slot) {
		if w.tags[a].status != static && w.tags[b].status != static {
			forest.join(a, b)
		}
	}
	for _, p := range w.pairs {
		join(p.slots())
	}
	for _, j := range w.joints {
		join(j.a, j.b)
	}

	for at := range w.tags {
		if w.tags[at].rested < restSteps {
			forest.restless[forest.root(slot(at))] = true
		}
	}
	for at := range w.tags {
		switch tag := &w.tags[at]; {
		case tag.status == static:
		case forest.restless[forest.root(slot(at))]:
			tag.status = awake
		default:
			tag.status, w.velocities[at] = asleep, motion{}
		}
	}
}

func (f *islands) reset(bodies int) {
	f.parent.resize(bodies)
	for at := range f.parent {
		f.parent[at] = slot(at)
	}
	f.restless.resize(bodies)
	clear(f.restless)
}

func (f *islands) join(a, b slot) {
	a, b = f.root(a), f.root(b)
	f.parent[max(a, b)] = min(a, b)
}

func (f *islands) root(at slot) slot {
	for f.parent[at] != at {
		f.parent[at] = f.parent[f.parent[at]]
		at = f.parent[at]
	}
	return at
}
