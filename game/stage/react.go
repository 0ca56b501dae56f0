package stage

import (
	"topple/game/paint"
	"topple/physics"
	"topple/scenes"
	"topple/table"
)

// react shows one event. Later holds those that came after it, in the same View.
func (s *Stage) react(e *table.Event, later []table.Event) {
	switch e.Kind {
	case table.Thrown:
		s.launch(e, later)
	case table.Hit:
		s.land(e)
		s.fx.hit(e)
	case table.Scored:
		s.fx.score(e)
	case table.Shattered:
		s.bodies.dismiss(e.A)
		s.fx.shatter(e.Point, e.Size)
	case table.Burst:
		s.bodies.dismiss(e.A)
		s.fx.burst(e.Point, s.view.Scene.Rules.BurstRadius)
	case table.RoundEnded, table.CupEnded:
		s.celebrate()
	default:
	}
}

// celebrate throws confetti in the winners' colours.
func (s *Stage) celebrate() {
	victors := s.view.Victors()
	for seat := range table.Seat(table.MaxSeats) {
		if victors.Has(seat) {
			s.fx.confetti(s.scene.view, playerIn(seat).Color, 160/victors.Count())
		}
	}
}

// sparkle keeps a quiet table alive: gold glints, and fuses spit.
func (s *Stage) sparkle(dt float64) {
	for i := range s.bodies.live {
		switch b := &s.bodies.live[i]; {
		case b.Thrown && b.Ball == scenes.Bomb && s.fx.happens(45*dt):
			shown := b.shown(0)
			s.fx.spark(ball{at: shown.at, angle: shown.angle, radius: b.Size.X / 2}.fuse(), 2.5, paint.Gold)
		case !b.Thrown && (b.Material == scenes.Gold || b.Material == scenes.Crown) && s.fx.happens(0.3*dt):
			s.fx.glint(b.Position.Add(s.fx.within(b.Size.Scale(0.8)).Rotate(b.Rotation)))
		}
	}
}

// hit raises dust and chips, more for a harder blow.
func (fx *effects) hit(e *table.Event) {
	force := clamp(float64(e.Speed-1.5) / 12)
	byBall := e.StuffA.Thrown || e.StuffB.Thrown
	fx.jolt(min(0.06, float64(e.Impulse)/300))
	if force == 0 || !byBall && !fx.happens(0.25+3*force) {
		return
	}
	for range 1 + int(3*force) {
		fx.add(particle{kind: dust, at: e.Point, velocity: fx.scatter(0.5 + 2*force), size: fx.between(0.3, 0.45+0.5*force), life: fx.between(0.35, 0.6), color: dustColor})
	}
	chips := int(3 * force)
	if byBall {
		chips = int(8 * force)
	}
	for _, stuff := range [...]table.Stuff{e.StuffA, e.StuffB} {
		for i := 0; !stuff.Thrown && i < chips; i++ {
			fx.add(particle{kind: chip, at: e.Point, velocity: fx.scatter(2 + 5*force).Add(vec(0, 2)), size: fx.between(0.07, 0.16), life: fx.between(0.4, 0.8), color: materials[stuff.Material].chip})
		}
	}
	if byBall && force > 0.4 && max(e.StuffA.Material, e.StuffB.Material) != scenes.Table {
		fx.add(particle{kind: flash, at: e.Point, size: float32(force), life: 0.12, color: paint.Hex(0xffe9b8)})
	}
}

var dustColor = paint.Hex(0xf2e2c8).Fade(0.42)

func (fx *effects) muzzle(hub, direction physics.Vec) {
	for range 5 {
		velocity := direction.Scale(fx.between(1, 4)).Add(fx.scatter(1))
		fx.add(particle{kind: dust, at: hub.Add(direction.Scale(muzzleReach)), velocity: velocity, size: fx.between(0.3, 0.55), life: fx.between(0.25, 0.45), color: dustColor})
	}
}

func (fx *effects) shatter(at, size physics.Vec) {
	c := materials[scenes.Glass].chip
	fx.add(particle{kind: flash, at: at, size: 1.1, life: 0.16, color: c})
	for range 12 + int(min(24*size.X*size.Y, 24)) {
		fx.add(particle{kind: chip, at: at.Add(fx.within(size)), velocity: fx.scatter(4.5).Add(vec(0, 1.5)), size: fx.between(0.12, 0.32), life: fx.between(0.5, 1), color: c.Fade(0.8)})
	}
	for range 4 {
		fx.glint(at.Add(fx.within(size.Scale(1.5))))
	}
}

func (fx *effects) burst(at physics.Vec, radius float32) {
	fx.jolt(0.55)
	for range 12 {
		fx.add(particle{kind: dust, at: at, velocity: fx.scatter(3.2 * float64(radius)), size: radius * fx.between(0.4, 0.75), life: fx.between(0.5, 0.95), color: paint.Hex(0x8f8394).Fade(0.6)})
	}
	fx.add(particle{kind: fireball, at: at, size: 1.6 * radius, life: 0.3, color: paint.White})
	fx.add(particle{kind: ripple, at: at, size: radius, life: 0.35, color: paint.Cream})
	for range 22 {
		fx.spark(at, 13, paint.Gold.Mix(paint.Accent, float64(fx.between(0, 1))))
	}
}

func (fx *effects) spark(at physics.Vec, speed float64, c paint.Color) {
	fx.add(particle{kind: spark, at: at, velocity: fx.scatter(speed), size: 0.05, life: fx.between(0.15, 0.25+speed/40), color: c})
}

func (fx *effects) glint(at physics.Vec) {
	fx.add(particle{kind: glint, at: at, size: fx.between(0.25, 0.42), life: fx.between(0.35, 0.6), color: paint.Cream})
}

func (fx *effects) score(e *table.Event) {
	if player := playerIn(e.Seat); player != nil && e.Points != 0 {
		fx.float(player, e.Points, e.Point)
	}
	for i := 0; e.Points >= 5 && i < 8; i++ {
		fx.add(particle{kind: starlet, at: e.Point, velocity: fx.scatter(3.5).Add(vec(0, 4.5)), size: fx.between(0.18, 0.3), life: fx.between(0.5, 0.8), color: paint.Gold})
	}
}

// confetti is shot from both bottom corners of the view.
func (fx *effects) confetti(view scenes.Rect, c paint.Color, count int) {
	colors := [...]paint.Color{c, c, c.Mix(paint.Cream, 0.5), paint.Gold, paint.Cream}
	size := (view.Right - view.Left) / 20
	for i := range count {
		from, inwards := vec(view.Left, 0), float32(1)
		if i%2 == 1 {
			from, inwards = vec(view.Right, 0), -1
		}
		velocity := polar(size*fx.between(10, 34), fx.between(0.6, 1.35))
		velocity.X *= inwards
		fx.add(particle{kind: paper, at: from, velocity: velocity, size: size * fx.between(0.16, 0.24), life: fx.between(2, 3.4), color: colors[i%len(colors)]})
	}
}
