package physics

import (
	"iter"
	"slices"

	"topple/physics/rigid"
)

// World is an engine, its place in a description, and the stops that it has kept.
//
// A body or joint that is described with step N is there from the moment the world is N steps past
// its Reset; the world brings it in itself. Impacts, Touching and Lost tell of the last Advance,
// and are emptied by anything that replaces the state.
type World struct {
	now   moment
	stops []*moment // oldest first; the capacity beyond holds buffers to reuse
	trial *trial    // made by the first Restore
}

// moment is all that a stop holds.
type moment struct {
	step   Step
	script script
	engine rigid.World
}

func (m *moment) copyFrom(other *moment) {
	m.step = other.step
	m.script.copyFrom(&other.script)
	m.engine.CopyFrom(&other.engine)
}

// begin applies a description's settings and brings in what is due.
func (m *moment) begin(d *Description) error {
	err := m.engine.Configure(d.Gravity, d.Sleep)
	m.script.admit(&m.engine)
	return err
}

// NewWorld returns an empty world at step 0 that can keep its latest stops, up to the number given.
func NewWorld(keep int) *World { return &World{stops: make([]*moment, 0, max(keep, 0))} }

// Reset starts a fresh world from a description, at the present step. Nothing earlier affects its
// results or its checksums, but the kept stops remain. On an error nothing changes.
func (w *World) Reset(d *Description) error {
	if err := d.Validate(); err != nil {
		return err
	}
	w.now.engine.Clear()
	w.now.script.age, w.now.script.entered = 0, w.now.script.entered[:0]
	w.now.script.await(d.Bodies, d.Joints)
	return w.now.begin(d)
}

// Start is Reset at step 0, with no kept stops.
func (w *World) Start(d *Description) error {
	if err := w.Reset(d); err != nil {
		return err
	}
	w.now.step, w.stops = 0, w.stops[:0]
	return nil
}

// Advance takes the world one step on.
func (w *World) Advance() {
	w.now.engine.Advance()
	w.now.step++
	w.now.script.age = min(w.now.script.age+1, MaxStep)
	w.now.script.admit(&w.now.engine)
}

// Step returns the step at which the world waits.
func (w *World) Step() Step { return w.now.step }

// Keep keeps a stop at the present step, in place of one already there or else of the oldest.
func (w *World) Keep() {
	if cap(w.stops) == 0 {
		return
	}
	kept := len(w.stops)
	switch {
	case kept > 0 && w.stops[kept-1].step == w.now.step:
	case kept == cap(w.stops):
		oldest := w.stops[0]
		w.stops = append(w.stops[:copy(w.stops, w.stops[1:])], oldest)
	default:
		w.stops = w.stops[:kept+1]
	}
	newest := &w.stops[len(w.stops)-1]
	if *newest == nil {
		*newest = new(moment)
	}
	(*newest).copyFrom(&w.now)
}

// Rewind goes back to the stop kept at a step and discards those after it. If there is no such
// stop it changes nothing and reports false.
func (w *World) Rewind(step Step) bool {
	i := slices.IndexFunc(w.stops, func(stop *moment) bool { return stop.step == step })
	if i < 0 {
		return false
	}
	w.now.copyFrom(w.stops[i])
	w.stops = w.stops[:i+1]
	return true
}

// CopyFrom gives w the state and step of another world, but none of its stops. It discards its own,
// which belong to another history.
func (w *World) CopyFrom(other *World) {
	w.now.copyFrom(&other.now)
	w.stops = w.stops[:0]
}

// Checksum returns a hash of all that is in the world: poses, velocities, contacts, joints and
// sleep. It leaves out the step, so a round has the same checksums whenever it began.
func (w *World) Checksum() uint64 { return w.now.engine.Checksum() }

// FirstDifference names the first field in which two worlds differ, with both values, or returns ""
// if they agree in all that Checksum covers.
func FirstDifference(a, b *World) string { return rigid.FirstDifference(&a.now.engine, &b.now.engine) }

// Add brings a body in now, whatever its Step.
func (w *World) Add(b Body) error { return w.now.engine.Add(b) }

// Remove takes a body and its joints out, wakes what was near it, and reports whether it was there.
func (w *World) Remove(id BodyID) bool { return w.now.engine.Remove(id) }

// Kick applies an impulse, in N·s, to the centre of a body that can move, and wakes it.
func (w *World) Kick(id BodyID, impulse Vec) { w.now.engine.Kick(id, impulse) }

// Body returns the body with an id, if it is in the world.
func (w *World) Body(id BodyID) (BodyState, bool) { return w.now.engine.Body(id) }

// Bodies yields every body, in order of entry. None may be added or removed meanwhile.
func (w *World) Bodies() iter.Seq[BodyState] { return w.now.engine.Bodies() }

// Awake yields the bodies that are neither static nor asleep, as Bodies does.
func (w *World) Awake() iter.Seq[BodyState] { return w.now.engine.Awake() }

// Joints yields every joint, in order of entry. Nothing may be added or removed meanwhile.
func (w *World) Joints() iter.Seq[JointState] { return w.now.engine.Joints() }

// Touching yields each two bodies that pressed on each other in the last step. Sleepers do not.
func (w *World) Touching() iter.Seq2[BodyID, BodyID] { return w.now.engine.Touching() }

// Impacts returns the last step's impacts. The next step reuses the slice.
func (w *World) Impacts() []Impact { return w.now.engine.Impacts() }

// Lost returns the bodies that the last step removed for passing Extent. The next step reuses the slice.
func (w *World) Lost() []BodyID { return w.now.engine.Lost() }
