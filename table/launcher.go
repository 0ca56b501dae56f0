package table

import (
	"math"

	"topple/physics"
	"topple/scenes"
)

const (
	radiansPerStep = 2 * math.Pi / AngleSteps
	// substepSeconds is the engine's unit of time. It adds gravity before it moves a body, so a ball
	// falls as if it had left half a substep sooner.
	substepSeconds = 1.0 / (4 * physics.StepsPerSecond)
)

// restHeights are those of a side's launchers, from the middle outwards.
var restHeights = [MaxSeats / 2]uint8{24, 40, 8, 56}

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
	return Launcher{Rail: s.rails[lane], Side: lane.Side(), Rest: restHeights[lane/2], scene: s.scene}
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
