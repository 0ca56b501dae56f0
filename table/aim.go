package table

import (
	"math"

	"topple/physics"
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

const (
	radiansPerStep = 2 * math.Pi / AngleSteps
	// substepSeconds is the engine's unit of time. It adds gravity before it moves a body, so a ball
	// falls as if it had left half a substep sooner.
	substepSeconds = 1.0 / (4 * physics.StepsPerSecond)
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

// Launcher turns aims into flights and back, for one seat in one round.
type Launcher struct {
	Rail scenes.Rail
	Side Side
	Rest uint8 // a height to start at, staggered so that a side's launchers do not hide each other

	scene *scenes.Scene
}

// Launcher returns a seat's launcher. In Demolition everyone shares one, so that a level is the same
// puzzle for all.
func (t *Table) Launcher(seat Seat) Launcher {
	var lane Lane
	if seat.valid() && t.State.Round.Setup.Mode != scenes.Demolition {
		lane = t.State.Round.Players[seat].Lane
	}
	s := t.stage()
	return Launcher{Rail: s.rails[lane], Side: lane.Side(), Rest: [...]uint8{24, 40, 8, 56}[lane/2], scene: s.scene}
}

// Facing returns 1 for a launcher that faces right, and -1 for one that faces left.
func (l Launcher) Facing() float32 { return float32(1 - 2*int(l.Side)) }

// Position returns where a ball starts from at a height.
func (l Launcher) Position(height uint8) physics.Vec {
	share := float32(min(height, MaxHeight)) / MaxHeight
	return physics.Vec{X: l.Rail.X, Y: l.Rail.Low + physics.Mul(l.Rail.High-l.Rail.Low, share)}
}

// HeightAt returns the height that puts the launcher nearest to y.
func (l Launcher) HeightAt(y float32) uint8 {
	return uint8(nearest((y-l.Rail.Low)/(l.Rail.High-l.Rail.Low), 0, 1, MaxHeight))
}

// Direction returns the way that an aim points on the table, as a unit vector.
func (l Launcher) Direction(aim Aim) physics.Vec {
	rot := physics.RotOf(float32(aim.Angle) * radiansPerStep)
	return physics.Vec{X: physics.Mul(rot.Cos, l.Facing()), Y: rot.Sin}
}

// Toward returns the aim along a direction on the table, with a power from 0 to 1.
func (l Launcher) Toward(height uint8, direction physics.Vec, share float32) Aim {
	radians := physics.Rot{Cos: physics.Mul(direction.X, l.Facing()), Sin: direction.Y}.Angle()
	return AimOf(radians*(180/math.Pi), share, height)
}

// AimAt returns the aim that hits a point at full power, or comes as near as it can.
func (l Launcher) AimAt(height uint8, ball scenes.BallKind, point physics.Vec) Aim {
	aim, _ := l.Solve(height, ball, point, MaxPower, false)
	return aim
}

// Solve returns the aim of a given power whose flight passes through a point: the flat one, or the
// lob. If the point is out of reach, it returns false and the aim that reaches furthest that way.
func (l Launcher) Solve(height uint8, ball scenes.BallKind, point physics.Vec, power uint8, lob bool) (Aim, bool) {
	to, speed, pull := point.Sub(l.Position(height)), l.Speed(power, ball), -l.scene.Gravity
	// A flight of T seconds needs the velocity to/T + (0, pull·T/2). Setting its length to the
	// speed gives a quadratic in T².
	distance := to.Length()
	half := physics.Mul(speed, speed) - physics.Mul(pull, to.Y)
	reach := physics.Mul(pull, distance)
	slack := physics.Mul(half, half) - physics.Mul(reach, reach)
	reached := half > 0 && slack >= 0
	direction := to.Unit().Add(physics.Vec{Y: 1})
	if reached {
		sum := half + physics.Sqrt(slack)
		squared := 2 * physics.Mul(distance, distance) / sum
		if lob && pull > 0.1 {
			squared = 2 * sum / physics.Mul(pull, pull)
		}
		drop := physics.Mul(pull*0.5, squared+physics.Mul(physics.Sqrt(squared), substepSeconds))
		direction = to.Add(physics.Vec{Y: drop})
	}
	aim := l.Toward(height, direction, 0)
	aim.Power = power
	return aim, reached
}

// Speed returns how fast a ball leaves at a power, in m/s.
func (l Launcher) Speed(power uint8, ball scenes.BallKind) float32 {
	rules := &l.scene.Rules
	speed := rules.MinSpeed + physics.Mul(rules.MaxSpeed-rules.MinSpeed, Aim{Power: power}.Share())
	return physics.Mul(speed, rules.Ball(ball).Speed)
}

// Flight is a ball's path until it hits something.
type Flight struct {
	From, Velocity physics.Vec
	Gravity        float32
	Radius         float32
}

// Flight returns the path of a throw.
func (l Launcher) Flight(aim Aim, ball scenes.BallKind) Flight {
	velocity := l.Direction(aim).Scale(l.Speed(aim.Power, ball))
	return Flight{l.Position(aim.Height), velocity, l.scene.Gravity, l.scene.Rules.Ball(ball).Radius}
}

// At returns where the engine has the ball so many seconds after the throw.
func (f Flight) At(seconds float32) physics.Vec {
	fall := physics.Mul(f.Gravity*0.5, seconds*(seconds+substepSeconds))
	return f.From.Add(f.Velocity.Scale(seconds)).Add(physics.Vec{Y: fall})
}
