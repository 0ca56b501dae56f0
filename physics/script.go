package physics

import (
	"cmp"
	"slices"

	"topple/physics/rigid"
)

// script is how far a world has come through its description. It is part of every stop and
// snapshot, so a world that goes back in time brings the same bodies in again.
type script struct {
	age     Step     // since the description's step 0
	entered []BodyID // described bodies that have had their entry, whether or not they are still here

	// What is yet to enter, with the next one last.
	bodies []Body
	joints []Joint
}

func (s *script) copyFrom(other *script) {
	s.age = other.age
	s.entered = append(s.entered[:0], other.entered...)
	s.bodies = append(s.bodies[:0], other.bodies...)
	s.joints = append(s.joints[:0], other.joints...)
}

// await makes the given bodies and joints the ones that are yet to enter: by step, and then as listed.
func (s *script) await(bodies []Body, joints []Joint) {
	s.bodies = nextLast(append(s.bodies[:0], bodies...), func(b Body) Step { return b.Step })
	s.joints = nextLast(append(s.joints[:0], joints...), func(j Joint) Step { return j.Step })
}

func nextLast[Entry any](entries []Entry, step func(Entry) Step) []Entry {
	slices.SortStableFunc(entries, func(a, b Entry) int { return cmp.Compare(step(a), step(b)) })
	slices.Reverse(entries)
	return entries
}

// admit brings in all that is due. An entry that the engine refuses is left out, as it is on every
// computer: the world is full, its id is taken, or a joint's body has left.
func (s *script) admit(engine *rigid.World) {
	for last := len(s.bodies) - 1; last >= 0 && s.bodies[last].Step <= s.age; last-- {
		_ = engine.Add(s.bodies[last])
		s.entered = append(s.entered, s.bodies[last].ID)
		s.bodies = s.bodies[:last]
	}
	for last := len(s.joints) - 1; last >= 0 && s.joints[last].Step <= s.age; last-- {
		_ = engine.AddJoint(s.joints[last])
		s.joints = s.joints[:last]
	}
}

// Adopt makes the world follow a description from now on, with steps counted from the world's step 0.
// Bodies and joints that both have stay as they are, and so do described bodies that have left.
// What only the world has is removed, and what only the description has enters when it is due.
func (w *World) Adopt(d *Description) error {
	if err := d.Validate(); err != nil {
		return err
	}
	index := w.now.index()
	w.now.removeUndescribed(index, d)

	script, had, joined := &w.now.script, setOf(index.Bodies, index.Entered), setOf(index.Joints)
	script.age = w.now.step
	script.entered = slices.DeleteFunc(script.entered, lacks(setOf(d.bodyIDs())))
	entered := setOf(script.entered)
	for _, id := range d.bodyIDs() {
		if had[id] && !entered[id] {
			script.entered = append(script.entered, id)
		}
	}
	script.await(
		slices.DeleteFunc(slices.Clone(d.Bodies), func(b Body) bool { return had[b.ID] }),
		slices.DeleteFunc(slices.Clone(d.Joints), func(j Joint) bool { return joined[j.ID] }))
	return w.now.begin(d)
}

func (m *moment) removeUndescribed(index Index, d *Description) {
	bodies, joints := setOf(d.bodyIDs()), map[JointID]bool{}
	for _, joint := range d.Joints {
		joints[joint.ID] = true
	}
	for _, id := range index.Joints {
		if !joints[id] {
			m.engine.RemoveJoint(id)
		}
	}
	for _, id := range index.Bodies {
		if !bodies[id] {
			m.engine.Remove(id)
		}
	}
}

func (d *Description) bodyIDs() []BodyID {
	ids := make([]BodyID, len(d.Bodies))
	for i, body := range d.Bodies {
		ids[i] = body.ID
	}
	return ids
}

func setOf[ID comparable](lists ...[]ID) map[ID]bool {
	set := map[ID]bool{}
	for _, id := range slices.Concat(lists...) {
		set[id] = true
	}
	return set
}

func lacks[ID comparable](set map[ID]bool) func(ID) bool { return func(id ID) bool { return !set[id] } }
