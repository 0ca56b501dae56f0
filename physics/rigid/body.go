package rigid

import (
	"math"

	"topple/physics/rigid/tuning"
)

// Step counts sixtieths of a second.
type Step int32

// StepsPerSecond is the fixed rate of the simulation.
const StepsPerSecond = tuning.StepsPerSecond

// BodyID names a body. Any value will do, and ids need not be dense.
type BodyID uint32

// JointID names a joint. Joints and bodies are numbered apart.
type JointID uint32

// Shape is a body's outline.
type Shape uint8

// The shapes.
const (
	Box Shape = iota
	Ball
)

// Filter chooses what a body collides with. Two bodies collide when each one's Mask shares a bit
// with the other's Category. A zero Category means 1 and a zero Mask means every bit, so the zero
// Filter collides with everything.
type Filter struct{ Category, Mask uint32 }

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

// Body describes a body as it enters a world, in metres, seconds and radians.
type Body struct {
	ID          BodyID
	Step        Step // when a description brings it in; adding it directly ignores this
	Shape       Shape
	Position    Vec // of the centre
	Size        Vec // full width and height; a ball's diameter is Size.X
	Angle       float32
	Velocity    Vec
	Spin        float32
	Density     float32 // kg/m²; a static body needs none
	Friction    float32 // a contact uses the geometric mean of its two bodies'
	Restitution float32 // a contact uses the larger of its two bodies'
	Static      bool
	Filter      Filter
}

// BodyState is a body as it is now.
type BodyState struct {
	ID       BodyID
	Position Vec
	Rotation Rot
	Velocity Vec
	Spin     float32
	Mass     float32 // 0 for a static body
	Shape    Shape
	Size     Vec // a ball's diameter both ways
	Static   bool
	Asleep   bool // never true of a static body
}

// JointKind is the way a joint holds its two bodies.
type JointKind uint8

// The kinds of joint.
const (
	// Pin holds the two anchors together and lets the bodies turn. They do not collide.
	Pin JointKind = iota
	// Distance is a rod: it keeps the anchors as far apart as they were when it entered.
	Distance
)

// Joint describes a joint as it enters a world. It leaves with either of its bodies.
type Joint struct {
	ID               JointID
	Step             Step // when a description brings it in; adding it directly ignores this
	Kind             JointKind
	A, B             BodyID
	AnchorA, AnchorB Vec // points of the world, fixed to A and to B on entry; equal for a pin
}

// JointState is a joint as it is now.
type JointState struct {
	ID               JointID
	Kind             JointKind
	A, B             BodyID
	AnchorA, AnchorB Vec // points of the world
}

// Impact is two bodies meeting at ImpactSpeed or more.
type Impact struct {
	A, B    BodyID
	Point   Vec
	Normal  Vec     // from A towards B
	Impulse float32 // along the normal, over the whole step, in N·s
	Speed   float32 // at which they closed, in m/s
}

// ImpactSpeed is the closing speed, in m/s, below which a touch is not an Impact and does not bounce.
const ImpactSpeed = tuning.ImpactSpeed
