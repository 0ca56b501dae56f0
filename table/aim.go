package table

import (
	"math"

	"topple/scenes"
)

// The ranges of an Aim.
const (
	// AngleSteps is a full turn, so one step is 0.09°.
	AngleSteps = 1 << angleBits
	MaxPower   = 1<<powerBits - 1
	MaxHeight  = 1<<heightBits - 1
	// ShotBits is the size of an Aim and a ball kind, packed.
	ShotBits = angleBits + powerBits + heightBits + ballBits

	angleBits, powerBits, heightBits, ballBits = 12, 8, 6, 2
)

// Aim is a throw in small integers, which mean the same on every computer and from either side.
type Aim struct {
	Angle  int16 // up from level, towards the other side: from -AngleSteps/2 to AngleSteps/2-1
	Power  uint8 // from the scene's slowest throw to its fastest at MaxPower
	Height uint8 // from the foot of the rail to its top at MaxHeight
}

// Degrees returns the angle up from level.
func (a Aim) Degrees() float32 { return float32(a.Angle) * 360 / AngleSteps }

// Share returns the power from 0 to 1.
func (a Aim) Share() float32 { return float32(a.Power) / MaxPower }

// AimOf returns the nearest Aim to an angle up from level, in degrees, and a power from 0 to 1.
func AimOf(degrees, share float32, height uint8) Aim {
	angle := nearest(degrees/360, -2, 2, AngleSteps)
	return Aim{wrapAngle(angle), uint8(nearest(share, 0, 1, MaxPower)), min(height, MaxHeight)}
}

// nearest clamps a value, taking NaN for the lowest, and rounds it to a whole number of steps.
func nearest(value, low, high, steps float32) int {
	if value > low {
		low = min(value, high)
	}
	return int(math.Round(float64(low * steps)))
}

func wrapAngle(angle int) int16 { return int16((angle+AngleSteps/2)&(AngleSteps-1) - AngleSteps/2) }

func (a Aim) valid() bool { return a.Angle == wrapAngle(int(a.Angle)) && a.Height <= MaxHeight }

// PackShot returns an aim and a ball kind in ShotBits bits.
func PackShot(aim Aim, ball scenes.BallKind) uint32 {
	shot := uint32(aim.Angle) & (AngleSteps - 1)
	shot = shot<<powerBits | uint32(aim.Power)
	shot = shot<<heightBits | uint32(min(aim.Height, MaxHeight))
	return shot<<ballBits | uint32(min(ball, scenes.Bomb))
}

// UnpackShot undoes PackShot. Any number gives a valid shot.
func UnpackShot(shot uint32) (Aim, scenes.BallKind) {
	return Aim{
		Angle:  wrapAngle(int(shot >> (ballBits + heightBits + powerBits))),
		Power:  uint8(shot >> (ballBits + heightBits)),
		Height: uint8(shot>>ballBits) & MaxHeight,
	}, scenes.BallKind(shot & (1<<ballBits - 1))
}
