package rigid

import (
	"errors"
	"fmt"
	"math"
	"slices"
)

// Configure sets gravity, in m/s² along y, and whether islands may sleep. A change wakes everything.
func (w *World) Configure(gravity float32, sleep bool) error {
	if err := ValidateGravity(gravity); err != nil {
		return err
	}
	changed := settings{gravity: gravity, beat: w.settings.beat}
	if sleep {
		changed.sleeps = 1
	}
	if changed == w.settings {
		return nil
	}
	w.settings = changed
	for at := range w.tags {
		if tag := &w.tags[at]; tag.status != static {
			tag.status, tag.rested = awake, 0
		}
	}
	return nil
}

// Add brings a body into the world, awake.
func (w *World) Add(b Body) error {
	if err := b.Validate(); err != nil {
		return err
	}
	_, place, taken := w.find(b.ID)
	if taken {
		return fmt.Errorf("body %d is in the world already; give each body its own id", b.ID)
	}
	if len(w.tags) == MaxBodies {
		return fmt.Errorf("no room for body %d: a world holds at most %d", b.ID, MaxBodies)
	}

	tag, shape := tag{id: b.ID, filter: b.Filter.withDefaults()}, outlineOf(b.Shape, b.Size)
	velocity, matter := motion{}, material{grip: Sqrt(b.Friction), restitution: b.Restitution}
	if !b.Static {
		tag.status = awake
		velocity = motion{linear: b.Velocity, angular: b.Spin}
		matter.invMass = 1 / Mul(b.Density, shape.area())
		matter.invInertia = matter.invMass / shape.gyration()
	}
	w.byID = slices.Insert(w.byID, place, slot(len(w.tags)))
	w.tags = append(w.tags, tag)
	w.poses = append(w.poses, pose{b.Position, RotOf(b.Angle)})
	w.velocities = append(w.velocities, velocity)
	w.outlines = append(w.outlines, shape)
	w.materials = append(w.materials, matter)
	w.bounds = append(w.bounds, nowhere)
	return nil
}

// AddJoints joins bodies that are in the world, and wakes them. A joint that is refused is left out,
// and is in the error.
func (w *World) AddJoints(joints ...Joint) error {
	var refusals []error
	first := len(w.joints)
	for _, j := range joints {
		if err := w.join(j); err != nil {
			refusals = append(refusals, err)
		}
	}
	stirred := false
	for _, j := range w.joints[first:] {
		stirred = w.stir(j.a, j.b) || stirred
	}
	if stirred {
		w.regroup()
	}
	return errors.Join(refusals...)
}

func (w *World) join(j Joint) error {
	if err := j.Validate(); err != nil {
		return err
	}
	a, _, foundA := w.find(j.A)
	b, _, foundB := w.find(j.B)
	switch {
	case !foundA || !foundB:
		return fmt.Errorf("joint %d needs bodies %d and %d; add both first", j.ID, j.A, j.B)
	case w.findJoint(j.ID) >= 0:
		return fmt.Errorf("joint %d is in the world already; give each joint its own id", j.ID)
	case len(w.joints) == MaxJoints:
		return fmt.Errorf("no room for joint %d: a world holds at most %d", j.ID, MaxJoints)
	}

	var hold tether
	if j.Kind == Distance {
		hold.length = j.AnchorB.Sub(j.AnchorA).Length()
	} else if row, paired := slices.BinarySearch(w.pairs, w.pairOf(a, b)); paired {
		w.pairs, w.impulses = slices.Delete(w.pairs, row, row+1), slices.Delete(w.impulses, row, row+1)
	}
	w.joints = append(w.joints, joint{j.ID, a, b})
	w.anchors = append(w.anchors, anchor{w.poses[a].toLocal(j.AnchorA), w.poses[b].toLocal(j.AnchorB)})
	w.tethers = append(w.tethers, hold)
	return nil
}

func (s *state) findJoint(id JointID) int {
	return slices.IndexFunc(s.joints, func(j joint) bool { return j.id == id })
}

// Kick applies an impulse, in N·s, to a body's centre and wakes it. It does nothing to a body that
// is static or absent, or with an impulse that is not a number.
func (w *World) Kick(id BodyID, impulse Vec) {
	at, _, found := w.find(id)
	if !found || w.tags[at].status == static || math.IsNaN(float64(impulse.Length())) {
		return
	}
	if w.stir(at) {
		w.regroup()
	}
	velocity := &w.velocities[at].linear
	*velocity = velocity.Add(impulse.Scale(w.materials[at].invMass)).within(MaxSpeed)
}
