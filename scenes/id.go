package scenes

import (
	"hash/fnv"
	"strconv"

	"topple/physics"
)

// ID names a body or a joint: a whole number in decimal, or any other text. The empty ID stands for
// the place in the list, counting from 0.
type ID string

// FirstFreeID is above the id of every body and joint of every scene. The game's balls start here.
const FirstFreeID = 1 << 31

// firstNamedID keeps the ids of names clear of the small numbers that people choose.
const firstNamedID = 1 << 24

// Number returns the id's value, if it is a number.
func (id ID) Number() (uint32, bool) {
	n, err := strconv.ParseUint(string(id), 10, 31)
	return uint32(n), err == nil && strconv.FormatUint(n, 10) == string(id)
}

// or returns the id, or the one that a place in a list stands for.
func (id ID) or(place int) ID {
	if id == "" {
		return ID(strconv.Itoa(place))
	}
	return id
}

// engineID depends on nothing but the id, so a snapshot still matches a list that has been edited.
func (id ID) engineID() uint32 {
	if n, ok := id.Number(); ok {
		return n
	}
	hash := fnv.New32a()
	hash.Write([]byte(id))
	return firstNamedID + hash.Sum32()%(FirstFreeID-firstNamedID)
}

// BodyID returns the id that Bodies[i] has in the scene's Description.
func (s *Scene) BodyID(i int) physics.BodyID {
	return physics.BodyID(s.Bodies[i].ID.or(i).engineID())
}

// FixIDs gives every body and joint the id that its place stands for, so that the lists can be
// edited without changing what the joints and a snapshot refer to.
func (s *Scene) FixIDs() {
	for i, body := range s.Bodies {
		s.Bodies[i].ID = body.ID.or(i)
	}
	for i, joint := range s.Joints {
		s.Joints[i].ID = joint.ID.or(i)
	}
}
