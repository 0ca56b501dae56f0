package stage

import (
	"math"
	"slices"

	"topple/game/paint"
	"topple/physics"
	"topple/table"
)

const (
	// easeSeconds is how long a correction takes to draw. It runs at an even pace, which makes its
	// largest move in any one frame as small as it can be.
	easeSeconds = 0.11
	longestEase = 0.16
	// leaveSeconds is how long a body takes to shrink away once the View has lost it.
	leaveSeconds = 0.18
	// trailPoints is the length of a ball's trail, in steps.
	trailPoints = 12
)

// A pose is a place and an angle, or the difference between two, or how fast they change.
type pose struct {
	at    physics.Vec
	angle float32
}

func (p pose) plus(q pose, k float32) pose { return pose{p.at.Add(q.at.Scale(k)), p.angle + q.angle*k} }

// minus turns the short way round.
func (p pose) minus(q pose) pose {
	return pose{p.at.Sub(q.at), float32(math.Remainder(float64(p.angle-q.angle), 2*math.Pi))}
}

// size is about how far the corner of a block moves, for a difference between poses.
func (p pose) size() float64 { return float64(p.at.Length()) + 0.25*math.Abs(float64(p.angle)) }

// A body is a body of the View, with what the Stage remembers of it.
type body struct {
	table.BodyView
	pose   pose
	pace   pose // how the pose changes in a second, going on from the View
	recent pose // and how it changed on the way there

	offset   pose    // of the picture from the truth
	easeLeft float64 // seconds until the offset is gone

	age      float64 // seconds since it came in with fresh towers
	ownedFor float64 // seconds since it changed owner
	fallenIn float64 // seconds since it fell
	goneFor  float64 // seconds since the View lost it

	wore  paint.Color              // when it changed owner
	trail [trailPoints]physics.Vec // where a ball was drawn in the last steps, oldest first
}

// settled is an age at which every entrance and flash is long over.
const settled = 60

// shown returns where the body is drawn, so many seconds after the View or, if negative, before it.
func (b *body) shown(lead float32) pose {
	pace := b.pace
	if lead < 0 {
		pace = b.recent
	}
	return b.pose.plus(pace, lead).plus(b.offset, 1)
}

// wears returns the owner's colour, as it blends in from the one before.
func (b *body) wears() (c paint.Color) {
	if owner := playerIn(b.Owner); owner != nil {
		c = owner.Color
	}
	return b.wore.Mix(c, easeOut(b.ownedFor/0.2))
}

// bodies follows the bodies from View to View.
type bodies struct {
	live    []body // in the View's order
	leaving []body
	places  map[physics.BodyID]int // in live
	before  []body                 // scratch space: live, as it was
}

func newBodies() bodies { return bodies{places: map[physics.BodyID]int{}} }

func (bs *bodies) clear() {
	bs.live, bs.leaving = bs.live[:0], bs.leaving[:0]
	clear(bs.places)
}

// find returns nil for a body that the View lacks.
func (bs *bodies) find(id physics.BodyID) *body {
	if i, ok := bs.places[id]; ok {
		return &bs.live[i]
	}
	return nil
}

func (bs *bodies) advance(dt float64) {
	for i := range bs.live {
		b := &bs.live[i]
		if b.easeLeft > 0 {
			left := max(0, b.easeLeft-dt)
			b.offset, b.easeLeft = pose{}.plus(b.offset, float32(left/b.easeLeft)), left
		}
		b.age, b.ownedFor, b.fallenIn = b.age+dt, b.ownedFor+dt, b.fallenIn+dt
	}
	for i := range bs.leaving {
		bs.leaving[i].goneFor += dt
	}
	bs.leaving = slices.DeleteFunc(bs.leaving, func(b body) bool { return b.goneFor >= leaveSeconds })
}

// follow takes in a View's bodies. Lead is how far past it they will be drawn.
func (bs *bodies) follow(views []table.BodyView, c change, lead float32) {
	bs.live, bs.before = bs.before[:0], bs.live
	for i := range views {
		b := newBody(&views[i])
		if place, known := bs.places[b.ID]; known && !c.newScene && (!c.fresh || b.Static) {
			b.continueFrom(&bs.before[place], c, lead)
			delete(bs.places, b.ID)
		} else if c.fresh && !b.Thrown {
			b.age = 0
		}
		bs.live = append(bs.live, b)
	}
	for i := range bs.before {
		// Only the latest to go are kept, so that Rebuilds in quick succession cannot pile them up.
		if _, lost := bs.places[bs.before[i].ID]; lost && bs.before[i].Fade < 0.9 && len(bs.leaving) < len(bs.before) {
			bs.leaving = append(bs.leaving, bs.before[i])
		}
	}
	clear(bs.places)
	for i := range bs.live {
		bs.places[bs.live[i].ID] = i
	}
}

// dismiss drops a body that has left at once, for one that has burst or shattered.
func (bs *bodies) dismiss(id physics.BodyID) {
	bs.leaving = slices.DeleteFunc(bs.leaving, func(b body) bool { return b.ID == id })
}

func newBody(view *table.BodyView) body {
	b := body{BodyView: *view, pose: pose{view.Position, view.Rotation.Angle()}, age: settled, ownedFor: settled, fallenIn: settled}
	if !view.Asleep {
		b.pace = pose{view.Velocity, view.Spin}
	}
	b.recent = b.pace
	if b.Thrown {
		for i := range b.trail {
			b.trail[i] = view.Position
		}
	}
	return b
}

// continueFrom carries over what was remembered of the body at the View before.
func (b *body) continueFrom(old *body, c change, lead float32) {
	b.offset, b.easeLeft, b.trail = old.offset, old.easeLeft, old.trail
	b.age, b.ownedFor, b.fallenIn, b.wore = old.age, old.ownedFor, old.fallenIn, old.wore
	if b.Owner != old.Owner {
		b.wore, b.ownedFor = old.wears(), 0
	}
	if b.Fallen && !old.Fallen {
		b.fallenIn = 0
	}
	switch {
	case c.rolledBack:
		b.ease(old, c, lead)
	case c.steps == 1:
		b.recent = pose{}.plus(b.pose.minus(old.pose), physics.StepsPerSecond)
	case c.steps == 0:
		b.recent = old.recent
	}
	if b.Thrown {
		b.lengthenTrail(old, int(min(c.steps, trailPoints)))
	}
}

// ease moves the body on from where it was last drawn by its own motion alone, and leaves the rest of
// the way for the frames to come. That motion is at its old pace or its new one, whichever leaves
// less: a block that is struck in the very step of a correction flies off at once.
func (b *body) ease(old *body, c change, lead float32) {
	b.offset = pose{}
	last, truth := old.shown(c.lastLead), b.shown(lead)
	b.offset = last.plus(old.pace, c.elapsed).minus(truth)
	if other := last.plus(b.pace, c.elapsed).minus(truth); other.at.Length() < b.offset.at.Length() {
		b.offset = other
	}
	// One correction on top of another takes longer, so that their paces do not add up.
	pace := b.offset.minus(old.offset).size() / easeSeconds
	if old.easeLeft > 0 {
		pace = max(pace, old.offset.size()/old.easeLeft)
	}
	b.easeLeft = min(b.offset.size()/max(pace, 1e-9), longestEase)
}

func (b *body) lengthenTrail(old *body, steps int) {
	from, to := old.shown(0).at, b.shown(0).at
	for i := range steps {
		copy(b.trail[:], b.trail[1:])
		b.trail[trailPoints-1] = from.Add(to.Sub(from).Scale(float32(i) / float32(steps)))
	}
}
