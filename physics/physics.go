// Package physics runs worlds of boxes, balls and joints, and takes them back in time.
//
// A Description lists what enters a world and when. A World steps it, keeps stops to rewind to, and
// turns into a Snapshot and back. A Run takes a world from a start to an end, reporting on the way.
// The engine itself is package rigid, whose vocabulary is repeated here so that callers need only
// this package.
//
// The same calls give the same bits on every processor. Nothing here reads a clock, starts a
// goroutine or does I/O, and worlds share nothing that changes, so each may live on its own goroutine.
package physics

import "topple/physics/rigid"

// The engine's vocabulary, documented in package rigid.
type (
	Step       = rigid.Step
	BodyID     = rigid.BodyID
	JointID    = rigid.JointID
	Vec        = rigid.Vec
	Rot        = rigid.Rot
	Shape      = rigid.Shape
	Filter     = rigid.Filter
	Body       = rigid.Body
	BodyState  = rigid.BodyState
	JointKind  = rigid.JointKind
	Joint      = rigid.Joint
	JointState = rigid.JointState
	Impact     = rigid.Impact
	FieldError = rigid.FieldError
)

// The shapes and the kinds of joint.
const (
	Box      = rigid.Box
	Ball     = rigid.Ball
	Pin      = rigid.Pin
	Distance = rigid.Distance
)

// The engine's rate, and those of its limits that callers need. Package rigid has them all.
const (
	StepsPerSecond = rigid.StepsPerSecond
	MaxBodies      = rigid.MaxBodies
	MaxJoints      = rigid.MaxJoints
	MaxStep        = rigid.MaxStep
	Extent         = rigid.Extent
	MinSize        = rigid.MinSize
	MaxSpeed       = rigid.MaxSpeed
	MaxDensity     = rigid.MaxDensity
)

// Mul returns a×b, rounded so that no processor fuses it into a following sum.
func Mul(a, b float32) float32 { return rigid.Mul(a, b) }

// Sqrt returns the square root of a, with the same bits on every processor.
func Sqrt(a float32) float32 { return rigid.Sqrt(a) }

// RotOf returns the rotation by an angle in radians, with the same bits on every processor.
func RotOf(angle float32) Rot { return rigid.RotOf(angle) }
