package rigid

import (
	"errors"
	"fmt"
	"math"

	"topple/physics/rigid/tuning"
)

// verify checks every length, index and number of a decoded state. The kernels check nothing, so
// this is all that stands between a stranger's bytes and them. Each comparison is one that NaN fails.
func (s *state) verify() error {
	if !s.lengthsAgree() {
		return errors.New("its tables are too long, or of unequal lengths")
	}
	if !upTo(s.settings.gravity, MaxGravity) || s.settings.sleeps > 1 || s.settings.beat >= sleepBeat {
		return errors.New("its settings are out of range")
	}
	for _, check := range [...]struct {
		rows  int
		sound func(*state, int) bool
		what  string
	}{
		{len(s.tags), (*state).soundPose, "the position of body"},
		{len(s.tags), (*state).soundOutline, "the size of body"},
		{len(s.tags), (*state).soundMaterial, "the material of body"},
		{len(s.tags), (*state).soundMotion, "the motion of body"},
		{len(s.byID), (*state).soundID, "the id in place"},
		{len(s.pairs), (*state).soundPair, "pair"},
		{len(s.joints), (*state).soundJoint, "joint"},
	} {
		for row := range check.rows {
			if !check.sound(s, row) {
				return fmt.Errorf("%s %d is impossible", check.what, row)
			}
		}
	}
	return nil
}

func upTo(a, limit float32) bool        { return abs(a) <= limit }
func between(a, low, high float32) bool { return a >= low && a <= high }
func (v Vec) upTo(limit float32) bool   { return upTo(v.X, limit) && upTo(v.Y, limit) }

// allZero refuses −0 too, which the kernels could turn into +0 in an order of their own.
func allZero(numbers ...float32) bool {
	for _, a := range numbers {
		if math.Float32bits(a) != 0 {
			return false
		}
	}
	return true
}

func (s *state) lengthsAgree() bool {
	bodies, joints := len(s.tags), len(s.joints)
	return bodies <= MaxBodies && len(s.pairs) <= MaxPairs && joints <= MaxJoints &&
		len(s.poses) == bodies && len(s.velocities) == bodies && len(s.outlines) == bodies &&
		len(s.materials) == bodies && len(s.bounds) == bodies && len(s.byID) == bodies &&
		len(s.impulses) == len(s.pairs) && len(s.anchors) == joints && len(s.tethers) == joints
}

func (s *state) soundPose(row int) bool {
	p := s.poses[row]
	return p.at.upTo(Extent) && between(Vec{p.turn.Cos, p.turn.Sin}.Length(), 0.999, 1.001) && s.bounds[row]&borrows == 0
}

func (s *state) soundOutline(row int) bool {
	shape, size := s.outlines[row].shape()
	return between(size.X, MinSize, MaxSize) && between(size.Y, MinSize, MaxSize) && s.outlines[row] == outlineOf(shape, size)
}

func (s *state) soundMaterial(row int) bool {
	const rounding = 1.001
	m, shape := s.materials[row], s.outlines[row]
	if !between(m.grip, 0, Sqrt(MaxFriction)) || !between(m.restitution, 0, 1) {
		return false
	}
	if s.tags[row].status == static {
		return allZero(m.invMass, m.invInertia)
	}
	density := 1 / Mul(m.invMass, shape.area())
	return between(density, MinDensity/rounding, MaxDensity*rounding) && m.invInertia == m.invMass/shape.gyration()
}

func (s *state) soundMotion(row int) bool {
	tag, v := s.tags[row], s.velocities[row]
	if tag.status != awake && !allZero(v.linear.X, v.linear.Y, v.angular) {
		return false
	}
	return tag.status <= awake && tag.rested <= restSteps && (tag.status != asleep || tag.rested == restSteps) &&
		v.linear.upTo(MaxSpeed) && upTo(v.angular, MaxSpin) && allZero(v.leeway)
}

// soundID requires ids to rise, which also makes them distinct and byID a list of every slot.
func (s *state) soundID(place int) bool {
	at := s.byID[place]
	return int(at) < len(s.tags) && (place == 0 || s.tags[s.byID[place-1]].id < s.tags[at].id)
}

func (s *state) soundLink(a, b slot) bool {
	return a != b && int(max(a, b)) < len(s.tags) && s.tags[a].status|s.tags[b].status != asleep|awake
}

func (s *state) soundPair(row int) bool {
	p, i := s.pairs[row], s.impulses[row]
	a, b := p.slots()
	return s.soundLink(a, b) && s.collide(a, b) && p == s.pairOf(a, b) && (row == 0 || s.pairs[row-1] < p) &&
		between(i.normal1, 0, tuning.MaxImpulse) && between(i.normal2, 0, tuning.MaxImpulse) &&
		upTo(i.friction, tuning.MaxImpulse) && upTo(i.rolling, tuning.MaxImpulse)
}

func (s *state) soundJoint(row int) bool {
	const longest = 3 * Extent // over the world's diagonal
	j, ends, t := s.joints[row], s.anchors[row], s.tethers[row]
	return s.soundLink(j.a, j.b) && s.findJoint(j.id) == row && ends.onA.upTo(longest) && ends.onB.upTo(longest) &&
		t.impulse.upTo(tuning.MaxImpulse) && (t.isPin() || between(t.length, MinSize, longest)) && upTo(t.friction, tuning.MaxImpulse)
}
