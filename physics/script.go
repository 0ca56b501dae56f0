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
	m, script := &w.now, &w.now.script
	hadBody, hadJoint := m.removeUndescribed(d)
	for _, id := range script.entered {
		hadBody[id] = true
	}

	script.age, script.entered = m.step, script.entered[:0]
	script.await(d.Bodies, d.Joints)
	for _, body := range slices.Backward(script.bodies) {
		if hadBody[body.ID] {
			script.entered = append(script.entered, body.ID)
		}
	}
	script.bodies = slices.DeleteFunc(script.bodies, func(b Body) bool { return hadBody[b.ID] })
	script.joints = slices.DeleteFunc(script.joints, func(j Joint) bool { return hadJoint[j.ID] })
	return m.begin(d)
}

// removeUndescribed removes the bodies and joints that a description lacks, and marks the rest as true.
func (m *moment) removeUndescribed(d *Description) (bodies map[BodyID]bool, joints map[JointID]bool) {
	bodies, joints = map[BodyID]bool{}, map[JointID]bool{}
	for _, joint := range d.Joints {
		joints[joint.ID] = false
	}
	for _, joint := range slices.Collect(m.engine.Joints()) {
		if _, described := joints[joint.ID]; described {
			joints[joint.ID] = true
		} else {
			m.engine.RemoveJoint(joint.ID)
		}
	}
	for _, body := range d.Bodies {
		_, bodies[body.ID] = m.engine.Body(body.ID)
	}
	for _, body := range slices.Collect(m.engine.Bodies()) {
		if !bodies[body.ID] {
			m.engine.Remove(body.ID)
		}
	}
	return bodies, joints
}
