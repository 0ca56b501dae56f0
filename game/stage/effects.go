package stage

import (
	"math"
	"math/rand/v2"
	"slices"

	"topple/assets"
	"topple/game/paint"
	"topple/physics"
)

// maxParticles bounds the cost of a frame. Past it, a new particle takes the place of an old one.
const maxParticles = 500

// effects is all that is drawn but not simulated.
type effects struct {
	calm      bool // motion is reduced
	particles []particle
	replaced  int // the next to give way
	floaters  []floater
	trauma    float64 // from 0 to 1: how shaken the table is
	random    rand.PCG
}

type particleKind uint8

const (
	dust particleKind = iota
	chip
	spark
	starlet
	paper
	glint
	flash
	ripple
	fireball
)

// kinds say how each kind of particle moves: gravity in m/s², and drag for each second. The quiet
// ones remain with reduced motion, since they show where something happened.
var kinds = [...]struct {
	gravity, drag float32
	quiet         bool
}{
	dust:     {0.6, 4.5, true},
	chip:     {-15, 0.6, false},
	spark:    {-7, 3, false},
	starlet:  {-13, 1, false},
	paper:    {-5, 2.4, false},
	glint:    {},
	flash:    {},
	ripple:   {quiet: true},
	fireball: {},
}

type particle struct {
	kind         particleKind
	at, velocity physics.Vec
	angle, spin  float32
	size         float32
	age, life    float32
	color        paint.Color
}

func (fx *effects) clear() {
	*fx = effects{particles: fx.particles[:0], floaters: fx.floaters[:0]}
}

func (fx *effects) between(low, high float64) float32 {
	return float32(low + (high-low)*float64(fx.random.Uint64()>>11)/(1<<53))
}

func (fx *effects) happens(chance float64) bool { return float64(fx.between(0, 1)) < chance }

// scatter is a velocity in any direction, of up to a speed.
func (fx *effects) scatter(speed float64) physics.Vec {
	return polar(fx.between(0.3*speed, speed), fx.between(0, 2*math.Pi))
}

// within is an offset from the middle of a rectangle of a size.
func (fx *effects) within(size physics.Vec) physics.Vec {
	return vec(size.X*fx.between(-0.5, 0.5), size.Y*fx.between(-0.5, 0.5))
}

func (fx *effects) add(p particle) {
	if fx.calm && !kinds[p.kind].quiet {
		return
	}
	p.angle, p.spin = fx.between(0, 2*math.Pi), fx.between(-12, 12)
	if len(fx.particles) < maxParticles {
		fx.particles = append(fx.particles, p)
		return
	}
	fx.replaced = (fx.replaced + 1) % maxParticles
	fx.particles[fx.replaced] = p
}

func (fx *effects) advance(seconds float64) {
	dt := float32(seconds)
	for i := range fx.particles {
		p := &fx.particles[i]
		p.velocity = p.velocity.Scale(1 / (1 + kinds[p.kind].drag*dt)).Add(vec(0, kinds[p.kind].gravity*dt))
		p.at, p.angle, p.age = p.at.Add(p.velocity.Scale(dt)), p.angle+p.spin*dt, p.age+dt
		if p.kind == chip && p.at.Y < 0 && p.at.Y-p.velocity.Y*dt >= 0 {
			p.at.Y, p.velocity, p.spin = 0, vec(0.6*p.velocity.X, -0.35*p.velocity.Y), p.spin/2 // off the tabletop
		}
	}
	fx.particles = slices.DeleteFunc(fx.particles, func(p particle) bool { return p.age >= p.life })
	fx.advanceFloaters(seconds)
	fx.trauma = max(0, fx.trauma-1.5*seconds)
}

// jolt adds to the shake, which fades unless blows keep coming.
func (fx *effects) jolt(amount float64) { fx.trauma = min(1, fx.trauma+amount) }

// shake is the table's offset, in the room's units. It goes with the square of the trauma above a
// floor, so single knocks leave the picture still and only a collapse or a bomb moves it.
func (fx *effects) shake(now float64) paint.Point {
	if fx.calm {
		return paint.Point{}
	}
	excess := max(0, fx.trauma-0.15)
	return paint.Pt(math.Sin(71*now)*0.7, math.Sin(53*now+1)).Mul(0.11 * excess * math.Sqrt(excess))
}

func (fx *effects) draw(p *painter) {
	for i := range fx.particles {
		p.particle(&fx.particles[i])
	}
	for i := range fx.floaters {
		p.floater(&fx.floaters[i], fx.calm)
	}
}

// loose draws a sprite of a fixed resolution, for particles that are never one size for long.
func (p *painter) loose(s assets.Sprite, at physics.Vec, w, h float64, angle float32, c paint.Color) {
	p.Turned(s, p.ToScreen(at), w, h, float64(angle), c)
}

func (p *painter) particle(k *particle) {
	t := float64(k.age / k.life)
	size, late := p.Pixels(k.size), clamp(3*(1-t))
	small := paint.Step(0.25 * p.detail)
	switch k.kind {
	case dust:
		size *= 0.5 + 0.7*easeOut(t)
		p.loose(assets.Puff.Sprite(48, 48), k.at, size, size, k.angle/8, k.color.Fade((1-t)*(1-t)))
	case chip:
		p.loose(assets.Shard.Sprite(small/2, small/2), k.at, size, size, k.angle, k.color.Fade(late))
	case spark:
		p.Line(p.ToScreen(k.at), p.ToScreen(k.at.Sub(k.velocity.Scale(0.035))), size, k.color.Fade(late))
	case starlet:
		p.loose(assets.IconStar.Sprite(small), k.at, size*late, size*late, k.angle, k.color)
	case paper:
		flutter := math.Cos(2 * float64(k.angle))
		p.loose(assets.Rounded(small/2, 0, 0, 0), k.at, size, 0.6*size*flutter, k.angle/3, k.color.Shade(0.85+0.15*flutter).Fade(2*late))
	case glint:
		size *= math.Sin(math.Pi * t)
		p.loose(assets.IconSparkle.Sprite(small), k.at, size, size, 0.6*float32(t), k.color)
	case flash:
		p.glow(k.at, k.size, k.color.Fade(0.3*(1-t)).Light())
		p.loose(assets.IconSparkle.Sprite(4*small), k.at, size*(1-t*t), size*(1-t*t), 0.4+k.spin/20, k.color)
	case ripple:
		p.Ring(p.ToScreen(k.at), size*(0.25+0.75*easeOut(t)), p.Pixels(0.045), k.color.Fade(1-t))
	case fireball:
		p.glow(k.at, k.size, paint.Accent.Fade(0.7*(1-t)).Light())
		size *= 0.4 + 0.6*easeOut(1.6*t)
		p.loose(assets.Blast.Sprite(8*small, 8*small), k.at, size, size, k.spin, k.color.Fade(2*(1-t)))
	}
}
