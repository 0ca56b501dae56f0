// Package rigid is a deterministic engine for boxes, balls and joints in two dimensions.
//
// A step finds the pairs of bodies whose bounds overlap (pairs.go), gives contacts to those that
// will come close (contacts.go), solves contacts and joints as soft constraints in four substeps
// (step.go), and puts islands that are at rest to sleep (islands.go). The method follows Erin
// Catto's Solver2D and Box2D v3. The mathematics is written once, in folder gen, which
// generates the kernels files to work on batches of bodies, pairs, contacts and joints (batch.go).
//
// Invariants:
//   - The state (state.go) alone decides the future. Scratch space may change speed, never results.
//   - Every product is rounded before it is added to anything, so that no processor fuses the two.
//   - Every state that a world can reach passes the checks that decoding makes, and every state
//     that passes them can be stepped.
//   - Two bodies that share a pair or a joint are never one awake and one asleep.
package rigid

//go:generate go run ./gen

import (
	"cmp"
	"iter"
	"slices"
)

// World is a set of bodies and joints. The zero World is empty, with no gravity and no sleeping.
type World struct {
	state
	events events
	work   *scratch // made by the first step or removal, so that a mere copy is small
}

// scratch is the space that a step works in.
type scratch struct {
	tables  tables
	kernels *kernelSet
	finder  pairFinder
	palette palette
	islands islands

	bodies   table[bodyBatch]
	alone    [1]bodyBatch // for a body whose bounds are renewed on their own
	sweeps   table[sweepBatch]
	hardHits []pair // those that are heading deep into each other
	contacts table[contactBatch]
	joints   table[jointBatch]
	struck   []int // the batches of contacts that have an impact
	moves    table[motion]
	saved    []motion // the real velocities, during prime

	newSlots table[slot] // by old slot, during a removal
	kept     []uint16    // the rows that stay
}

func (w *World) scratch() *scratch {
	if w.work == nil {
		w.work = &scratch{kernels: fastestKernels()}
	}
	return w.work
}

// Clear removes everything and leaves the world as if it were new, apart from its buffers.
func (w *World) Clear() {
	w.settings = settings{}
	for _, part := range w.parts() {
		part.resize(0)
	}
	w.events.clear()
}

// CopyFrom makes w's state a copy of other's, and forgets the last step's events.
func (w *World) CopyFrom(other *World) {
	w.settings = other.settings
	from := other.parts()
	for i, part := range w.parts() {
		part.resize(from[i].rows())
		copy(part.bytes(), from[i].bytes())
	}
	w.events.clear()
}

// find returns a body's slot, and its place in the order of ids whether or not it is there.
func (s *state) find(id BodyID) (at slot, place int, found bool) {
	place, found = slices.BinarySearchFunc(s.byID, id, func(at slot, id BodyID) int {
		return cmp.Compare(s.tags[at].id, id)
	})
	if found {
		at = s.byID[place]
	}
	return at, place, found
}

// Counts returns how many bodies and joints there are.
func (w *World) Counts() (bodies, joints int) { return len(w.tags), len(w.joints) }

// Body returns the body with an id, if it is in the world.
func (w *World) Body(id BodyID) (BodyState, bool) {
	at, _, found := w.find(id)
	if !found {
		return BodyState{}, false
	}
	return w.describe(at), true
}

// Bodies yields every body, in order of entry. None may be added or removed meanwhile.
func (w *World) Bodies() iter.Seq[BodyState] { return w.bodiesFrom(static) }

// Awake yields the bodies that are neither static nor asleep, as Bodies does.
func (w *World) Awake() iter.Seq[BodyState] { return w.bodiesFrom(awake) }

func (w *World) bodiesFrom(least status) iter.Seq[BodyState] {
	return func(yield func(BodyState) bool) {
		for at := range w.tags {
			if w.tags[at].status >= least && !yield(w.describe(slot(at))) {
				return
			}
		}
	}
}

func (s *state) describe(at slot) BodyState {
	tag, velocity := &s.tags[at], &s.velocities[at]
	body := BodyState{
		ID:       tag.id,
		Position: s.poses[at].at,
		Rotation: s.poses[at].turn,
		Velocity: velocity.linear,
		Spin:     velocity.angular,
		Static:   tag.status == static,
		Asleep:   tag.status == asleep,
	}
	body.Shape, body.Size = s.outlines[at].shape()
	if !body.Static {
		body.Mass = 1 / s.materials[at].invMass
	}
	return body
}

// Joints yields every joint, in order of entry. Nothing may be added or removed meanwhile.
func (w *World) Joints() iter.Seq[JointState] {
	return func(yield func(JointState) bool) {
		for row := range w.joints {
			if !yield(w.describeJoint(row)) {
				return
			}
		}
	}
}

func (s *state) describeJoint(row int) JointState {
	j := s.joints[row]
	described := JointState{
		ID: j.id, Kind: Distance, A: s.tags[j.a].id, B: s.tags[j.b].id,
		AnchorA: s.poses[j.a].toWorld(s.anchors[row].onA),
		AnchorB: s.poses[j.b].toWorld(s.anchors[row].onB),
	}
	if s.tethers[row].isPin() {
		described.Kind = Pin
	}
	return described
}

func (p pose) toWorld(local Vec) Vec { return local.Rotate(p.turn).Add(p.at) }
func (p pose) toLocal(world Vec) Vec { return world.Sub(p.at).Unrotate(p.turn) }
