// Package tuning holds the numbers that the engine and the generator of its kernels share.
// Every one of them decides results, so changing any breaks released replays.
package tuning

import "math"

// Time.
const (
	StepsPerSecond = 60
	Substeps       = 4
	StepTime       = 1.0 / StepsPerSecond
	SubstepTime    = StepTime / Substeps
)

// Distances, in metres.
const (
	// Margin is how near two bodies must come in a step to be given a contact.
	Margin = 0.02
	// Sliver is the least overlap that makes a face a wall. Less is the seam between two tiles.
	Sliver = 0.005
	// Seam is how far a box must be heading past a sliver for that to count as a hit after all.
	Seam = 0.05
	// Graze is how deeply a ball may clip a corner without being turned, so it rolls over seams.
	Graze = 0.0005
	// Hair is a gap across which a point that bears a load counts as closed. The soft pass can hold
	// such a gap for ever, and if the relax pass let it close, the mismatch would make piles creep.
	Hair = 0.0005
	// FaceBias favours the first box's face, so that rounding cannot flip the choice at every step.
	FaceBias = 0.0005
	// Padding is how far a slow body can go before its bounds and pairs are renewed.
	Padding = 0.04
	// Far is a gap that no step closes.
	Far = 100
)

// Speeds, in metres a second.
const (
	// ImpactSpeed is the closing speed below which nothing bounces.
	ImpactSpeed = 1
	// RestSpeed is the fastest that any point of a resting body moves.
	RestSpeed = 0.03
	// MaxSpeed holds on each axis.
	MaxSpeed = 200
	// PushSpeed is the fastest that overlapping bodies are moved apart.
	PushSpeed = 3
	// PullSpeed is the fastest that a stretched joint is closed, on each axis.
	PullSpeed = 20
)

// MaxSpin is the fastest that a body turns, in radians a second.
const MaxSpin = 120

// The broad phase's grid, which covers the world with room to spare.
const (
	CellsPerMetre = 64
	GridCells     = 1<<15 - 1
)

// RollingResistance is the torque that slows a ball, as a share of its load times its radius.
// A ball stays put on a slope of less than this.
const RollingResistance = 0.1

// PinFriction is the torque with which a pin resists turning, in N·m for each newton that it bears.
// It lets a bridge stop quivering and a seesaw balance.
const PinFriction = 0.005

// MaxImpulse bounds the impulses carried from one step to the next, in N·s.
const MaxImpulse = 1e9

// Contacts and joints act as damped springs whose stiffness follows the mass that they hold.
// Rate is the speed of correction for each metre of error. Share is the part of the rigid
// impulse that is applied; the rest leaks away, which is what makes them soft.
const (
	contactHertz   = 65 // at 35 a tall column falls, and at 80 towers shake
	contactDamping = 10
	contactOmega   = 2 * math.Pi * contactHertz
	contactDrag    = 2*contactDamping + SubstepTime*contactOmega
	ContactRate    = contactOmega / contactDrag
	ContactShare   = 1 - 1/(1+SubstepTime*contactOmega*contactDrag)

	jointHertz   = 60
	jointDamping = 2
	jointOmega   = 2 * math.Pi * jointHertz
	jointDrag    = 2*jointDamping + SubstepTime*jointOmega
	JointRate    = jointOmega / jointDrag
	JointShare   = 1 - 1/(1+SubstepTime*jointOmega*jointDrag)
)
