package stage

import (
	"topple/game/paint"
	"topple/physics"
	"topple/table"
)

const (
	// arcSeconds is how much of a flight an aim gives away.
	arcSeconds = 0.3
	arcDots    = 10
	// The last shot's trail is a dot at each moment this far apart, up to a limit.
	shotDotSeconds = 0.035
	maxShotDots    = 64
	// trailSpeed is the speed, in m/s, from which a ball leaves a trail.
	trailSpeed = 4
)

// A shot is the flight of a seat's latest ball, up to the first thing that it hit.
type shot struct {
	ball   physics.BodyID // 0 if there has been none
	flight table.Flight
	began  physics.Step
	landed physics.Step // 0 while it flies
}

func (s *Stage) forgetShots() {
	for i := range s.seats {
		s.seats[i].shot = shot{}
	}
}

func seconds(steps physics.Step) float32 { return float32(steps) * stepSeconds }

// launch follows a throw. A friend's may be some steps old, and may have hit something since, so the
// flight is worked out from where it started and from the last place that it is known to have reached.
func (s *Stage) launch(thrown *table.Event, later []table.Event) {
	b := s.bodies.find(thrown.A)
	if b == nil || playerIn(thrown.Seat) == nil {
		return
	}
	reached, flown := b.Position, s.view.Step-thrown.Step
	for i := range later {
		if hit := &later[i]; hit.Kind == table.Hit && (hit.A == b.ID || hit.B == b.ID) {
			reached, flown = hit.Point, hit.Step+1-thrown.Step
			break
		}
	}
	flight, t := table.Flight{From: thrown.Point, Gravity: s.view.Scene.Gravity}, seconds(max(flown, 1))
	flight.Velocity = reached.Sub(flight.At(t)).Scale(1 / t)

	state := &s.seats[thrown.Seat]
	again := state.shot.ball == b.ID // a late throw, moved to a later step
	if state.shot = (shot{ball: b.ID, flight: flight, began: thrown.Step}); again {
		return
	}
	for i := range b.trail {
		b.trail[i] = flight.At(t * float32(i) / trailPoints)
	}
	state.goal = pose{thrown.Point, heading(flight.Velocity)}
	state.shown, state.sinceThrow = state.goal, 0
	s.fx.muzzle(thrown.Point, flight.Velocity.Unit())
}

// land ends the shot of any ball in a hit.
func (s *Stage) land(hit *table.Event) {
	for _, id := range [...]physics.BodyID{hit.A, hit.B} {
		if seat := table.Thrower(id); seat != table.NoSeat {
			if shot := &s.seats[seat].shot; shot.ball == id && shot.landed == 0 {
				shot.landed = hit.Step + 1
			}
		}
	}
}

// drawPaths draws where balls have been, behind the pieces.
func (s *Stage) drawPaths(p *painter) {
	for seat := range table.Seat(table.MaxSeats) {
		if state := &s.seats[seat]; state.stance.Local && state.shot.ball != 0 {
			s.drawShot(p, &state.shot, playerIn(seat).Color.Mix(paint.Cream, 0.5))
		}
	}
	for i := range s.bodies.live {
		if b := &s.bodies.live[i]; b.Thrown && !s.ReducedMotion {
			s.drawTrail(p, b)
		}
	}
}

func (s *Stage) drawShot(p *painter, shot *shot, c paint.Color) {
	end := shot.landed
	if end == 0 {
		end = s.view.Step
	}
	for i := range min(int(seconds(end-shot.began)/shotDotSeconds), maxShotDots) {
		p.disc(shot.flight.At(float32(i+1)*shotDotSeconds), 0.04, c.Fade(0.3))
	}
}

func (s *Stage) drawTrail(p *painter, b *body) {
	var points [trailPoints + 1]paint.Point
	length := 0.0
	points[trailPoints] = p.ToScreen(b.shown(s.lead()).at)
	for i := trailPoints - 1; i >= 0; i-- {
		points[i] = p.ToScreen(b.trail[i])
		length += points[i].Sub(points[i+1]).Len()
	}
	speed := max(b.Velocity.Length(), p.Metres(length)/seconds(trailPoints))
	if strength := clamp(float64(speed-trailSpeed)/trailSpeed) * float64(1-b.Fade); strength > 0 {
		c := playerIn(b.Owner).Color
		p.Streak(points[:], p.Pixels(0.9*b.Size.X), c.Fade(0.1*strength), c.Fade(0.6*strength))
		p.Streak(points[trailPoints/2:], p.Pixels(0.4*b.Size.X), paint.Color{}, paint.Cream.Fade(0.45*strength).Light())
	}
}

// drawArcs draws where balls will go, in front of the pieces.
func (s *Stage) drawArcs(p *painter) {
	for seat := range table.Seat(table.MaxSeats) {
		state, view := &s.seats[seat], &s.view.Seats[seat]
		if !state.stance.Aiming || !s.hasLauncher(seat) {
			continue
		}
		flight := view.Launcher.Flight(state.stance.Aim, view.Stock.Pick(state.stance.Ball))
		if state.stance.Local {
			p.ownArc(flight, playerIn(seat).Color, view.Refusal == nil)
			continue
		}
		flight.From, flight.Velocity = state.shown.at, polar(flight.Velocity.Length(), state.shown.angle)
		p.friendsArc(flight, playerIn(seat).Color)
	}
}

// ownArc is dim while a throw would be refused.
func (p *painter) ownArc(flight table.Flight, c paint.Color, ready bool) {
	strength := 1.0
	if !ready {
		strength = 0.4
	}
	for i := range arcDots {
		share := float32(i+1) / arcDots
		if at := flight.At(share * arcSeconds); at.Sub(flight.From).Length() > muzzleReach {
			radius := 0.095 - 0.04*share
			p.disc(at, radius+0.028, c.Fade(strength))
			p.disc(at, radius, paint.Cream.Fade(strength))
		}
	}
}

func (p *painter) friendsArc(flight table.Flight, c paint.Color) {
	var points [arcDots]paint.Point
	from := min(muzzleReach/flight.Velocity.Length(), arcSeconds)
	for i := range points {
		points[i] = p.ToScreen(flight.At(from + (arcSeconds-from)*float32(i)/(arcDots-1)))
	}
	bright := c.Mix(paint.Cream, 0.15)
	p.Curve(points[:], max(1.5, p.Pixels(0.04)), bright.Fade(0.95), bright.Fade(0.15))
}
