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
	waiting := len(s.joints)
	for waiting > 0 && s.joints[waiting-1].Step <= s.age {
		waiting--
	}
	due := s.joints[waiting:]
	slices.Reverse(due)
	_ = engine.AddJoints(due...)
	s.joints = s.joints[:waiting]
}
