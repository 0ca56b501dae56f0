package rigid

import (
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

func (f Filter) withDefaults() Filter {
	if f.Category == 0 {
		f.Category = 1
	}
	if f.Mask == 0 {
		f.Mask = math.MaxUint32
	}
	return f
}

func (f Filter) admits(other Filter) bool {
	return f.Mask&other.Category != 0 && other.Mask&f.Category != 0
}

func outlineOf(shape Shape, size Vec) outline {
	half := size.Scale(0.5)
	if shape == Ball {
		return outline{radius: half.X}
	}
	return outline{half: half, corner: half.Length()}
}

func (o outline) isBall() bool { return o.radius > 0 }

func (o outline) shape() (Shape, Vec) {
	if o.isBall() {
		return Ball, Vec{o.radius, o.radius}.Scale(2)
	}
	return Box, o.half.Scale(2)
}

func (o outline) area() float32 {
	return Mul(4, Mul(o.half.X, o.half.Y)) + Mul(math.Pi, Mul(o.radius, o.radius))
}

// gyration is the moment of inertia for each unit of mass.
func (o outline) gyration() float32 { return o.half.Dot(o.half)/3 + Mul(0.5, Mul(o.radius, o.radius)) }

// AddJoint joins two bodies that are in the world, and wakes them.
func (w *World) AddJoint(j Joint) error {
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
	w.wake(a, b)
	return nil
}

func (s *state) findJoint(id JointID) int {
	return slices.IndexFunc(s.joints, func(j joint) bool { return j.id == id })
}

// RemoveJoint frees a joint's two bodies and wakes them. It reports whether the joint was there.
func (w *World) RemoveJoint(id JointID) bool {
	row := w.findJoint(id)
	if row < 0 {
		return false
	}
	j := w.joints[row]
	w.joints = slices.Delete(w.joints, row, row+1)
	w.anchors = slices.Delete(w.anchors, row, row+1)
	w.tethers = slices.Delete(w.tethers, row, row+1)
	w.bounds[j.a] = nowhere // so that it looks again for a pair that a pin ruled out
	w.wake(j.a, j.b)
	return true
}

// Kick applies an impulse, in N·s, to a body's centre and wakes it. It does nothing to a body that
// is static or absent, or with an impulse that is not a number.
func (w *World) Kick(id BodyID, impulse Vec) {
	at, _, found := w.find(id)
	if !found || w.tags[at].status == static || math.IsNaN(float64(impulse.Length())) {
		return
	}
	w.wake(at)
	velocity := &w.velocities[at].linear
	*velocity = velocity.Add(impulse.Scale(w.materials[at].invMass)).within(MaxSpeed)
}

func (v Vec) within(limit float32) Vec { return Vec{within(v.X, limit), within(v.Y, limit)} }

// Remove takes a body and its joints out of the world, and wakes what was near it.
// It reports whether the body was there.
func (w *World) Remove(id BodyID) bool {
	gone, _, found := w.find(id)
	if found {
		w.removeWhere(func(at slot) bool { return at == gone })
	}
	return found
}

// noSlot is the new slot of a body that is leaving.
const noSlot = math.MaxUint16

// removeWhere closes every table up around the bodies that stay. As they keep their order, so do the pairs.
func (w *World) removeWhere(leaves func(slot) bool) {
	work := w.scratch()
	work.newSlots.resize(len(w.tags))
	staying := work.choose(len(w.tags), func(row int) bool {
		work.newSlots[row] = noSlot
		return !leaves(slot(row))
	})
	for to, from := range staying {
		work.newSlots[from] = slot(to)
	}
	w.tags.keepOnly(staying)
	w.poses.keepOnly(staying)
	w.velocities.keepOnly(staying)
	w.outlines.keepOnly(staying)
	w.materials.keepOnly(staying)
	w.bounds.keepOnly(staying)
	w.byID.keepOnly(work.choose(len(w.byID), func(row int) bool {
		w.byID[row] = work.newSlots[w.byID[row]]
		return w.byID[row] != noSlot
	}))
	w.renumberLinks()
}

// renumberLinks gives pairs and joints their bodies' new slots. Those that lost a body go, and wake the other.
func (w *World) renumberLinks() {
	work, stirred := w.work, false
	renumber := func(a, b *slot) bool {
		*a, *b = work.newSlots[*a], work.newSlots[*b]
		survivor := min(*a, *b)
		broken := max(*a, *b) == noSlot
		if broken && survivor != noSlot {
			stirred = w.stir(survivor) || stirred
		}
		return !broken
	}

	staying := work.choose(len(w.pairs), func(row int) bool {
		a, b := w.pairs[row].slots()
		whole := renumber(&a, &b)
		w.pairs[row] = joinSlots(a, b)
		return whole
	})
	w.pairs.keepOnly(staying)
	w.impulses.keepOnly(staying)

	staying = work.choose(len(w.joints), func(row int) bool { return renumber(&w.joints[row].a, &w.joints[row].b) })
	w.joints.keepOnly(staying)
	w.anchors.keepOnly(staying)
	w.tethers.keepOnly(staying)

	if stirred {
		w.regroup()
	}
}

// choose lists the rows that are to stay. The list lasts until the next call.
func (work *scratch) choose(rows int, stays func(row int) bool) []uint16 {
	work.kept = work.kept[:0]
	for row := range rows {
		if stays(row) {
			work.kept = append(work.kept, uint16(row))
		}
	}
	return work.kept
}
