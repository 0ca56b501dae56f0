package rigid

import (
	"fmt"

	"topple/physics/rigid/tuning"
)

// The limits of a world. Within them no number overflows, so no NaN arises.
const (
	MaxBodies = 8192
	MaxJoints = 4096
	MaxStep   = 1 << 30

	// MaxPairs bounds how many pairs of bodies may be near each other. A packed heap has about
	// four a body. Bodies that come near while it is full pass through each other.
	MaxPairs = 60000

	Extent      = 200 // m from the origin on each axis; a body whose centre passes it is lost
	MinSize     = 0.05
	MaxSize     = 200
	MaxAngle    = 1000            // rad
	MaxSpeed    = tuning.MaxSpeed // m/s on each axis; a faster body is slowed
	MaxSpin     = tuning.MaxSpin  // rad/s; a faster body is slowed
	MinDensity  = 0.01
	MaxDensity  = 10000
	MaxFriction = 10
	MaxGravity  = 100 // m/s², up or down
)

// FieldError says which field of a body, joint or description is wrong, and what would be right.
type FieldError struct {
	Body, Joint int    // place in the description's list, or -1
	Field       string // as scene files spell it: "w", "vx", "density"
	Problem     string // "is -2; sizes run from 0.05 to 200 m"
}

func (e *FieldError) Error() string {
	switch {
	case e.Body >= 0:
		return fmt.Sprintf("body %d: %s %s", e.Body, e.Field, e.Problem)
	case e.Joint >= 0:
		return fmt.Sprintf("joint %d: %s %s", e.Joint, e.Field, e.Problem)
	}
	return e.Field + " " + e.Problem
}

// Invalid returns a FieldError that belongs to no list yet.
func Invalid(field, format string, args ...any) *FieldError {
	return &FieldError{Body: -1, Joint: -1, Field: field, Problem: fmt.Sprintf(format, args...)}
}

// span is the range of one kind of number.
type span struct {
	low, high    float32
	plural, unit string
}

var (
	positions    = span{-Extent, Extent, "positions", " m"}
	sizes        = span{MinSize, MaxSize, "sizes", " m"}
	angles       = span{-MaxAngle, MaxAngle, "angles", " rad"}
	speeds       = span{-MaxSpeed, MaxSpeed, "speeds", " m/s"}
	spins        = span{-MaxSpin, MaxSpin, "spins", " rad/s"}
	densities    = span{MinDensity, MaxDensity, "densities", " kg/m²"}
	frictions    = span{0, MaxFriction, "frictions", ""}
	restitutions = span{0, 1, "restitutions", ""}
	gravities    = span{-MaxGravity, MaxGravity, "gravities", " m/s²"}
)

// audit keeps the first fault in a series of checks.
type audit struct{ fault error }

func (a *audit) fail(field, format string, args ...any) {
	if a.fault == nil {
		a.fault = Invalid(field, format, args...)
	}
}

// within is written so that NaN fails it.
func (a *audit) within(s span, field string, value float32) {
	if value >= s.low && value <= s.high {
		return
	}
	a.fail(field, "is %v; %s run from %v to %v%s", value, s.plural, s.low, s.high, s.unit)
}

func (a *audit) step(step Step) {
	if step < 0 || step > MaxStep {
		a.fail("step", "is %d; steps run from 0 to %d", step, MaxStep)
	}
}

// ValidateGravity returns a *FieldError if a world cannot have this gravity.
func ValidateGravity(gravity float32) error {
	var a audit
	a.within(gravities, "gravity", gravity)
	return a.fault
}

// Validate returns a *FieldError for the first field that is out of range.
func (b Body) Validate() error {
	var a audit
	a.step(b.Step)
	if b.Shape > Ball {
		a.fail("shape", "is %d; a shape is a box or a ball", b.Shape)
	}
	a.within(positions, "x", b.Position.X)
	a.within(positions, "y", b.Position.Y)
	a.within(sizes, "w", b.Size.X)
	if b.Shape == Box {
		a.within(sizes, "h", b.Size.Y)
	}
	a.within(angles, "angle", b.Angle)
	a.within(speeds, "vx", b.Velocity.X)
	a.within(speeds, "vy", b.Velocity.Y)
	a.within(spins, "spin", b.Spin)
	if !b.Static {
		a.within(densities, "density", b.Density)
	}
	a.within(frictions, "friction", b.Friction)
	a.within(restitutions, "restitution", b.Restitution)
	return a.fault
}

// Validate returns a *FieldError for the first field that is out of range.
func (j Joint) Validate() error {
	var a audit
	a.step(j.Step)
	if j.Kind > Distance {
		a.fail("kind", "is %d; a joint is a pin or a distance joint", j.Kind)
	}
	if j.A == j.B {
		a.fail("b", "is the same body as a; a joint needs two")
	}
	a.within(positions, "ax", j.AnchorA.X)
	a.within(positions, "ay", j.AnchorA.Y)
	a.within(positions, "bx", j.AnchorB.X)
	a.within(positions, "by", j.AnchorB.Y)
	if length := j.AnchorB.Sub(j.AnchorA).Length(); j.Kind == Distance && length < MinSize {
		a.fail("kind", "is distance, but the anchors are %v m apart; move them %v m apart or use a pin", length, MinSize)
	}
	return a.fault
}
