package table

import (
	"slices"

	"topple/physics"
	"topple/scenes"
)

// ball returns the ball with that id, or nil.
func (r *Round) ball(id physics.BodyID) *Ball {
	for i := range r.Balls {
		if r.Balls[i].ID == id {
			return &r.Balls[i]
		}
	}
	return nil
}

// lightFuse starts a bomb's fuse at its first hit.
func (t *Table) lightFuse(id physics.BodyID) {
	r := &t.State.Round
	if ball := r.ball(id); ball != nil && ball.Kind == scenes.Bomb && ball.Bursts == 0 {
		ball.Bursts = r.Age + seconds(t.rules().Fuse)
	}
}

// ageBalls bursts the bombs that are due, and takes away balls that are old or have left the world.
func (t *Table) ageBalls() {
	r := &t.State.Round
	life := seconds(t.rules().BallLife)
	for i := 0; i < len(r.Balls); {
		ball := r.Balls[i]
		lit := ball.Bursts != 0
		switch {
		case slices.Contains(t.World.Lost(), ball.ID):
			r.Balls = slices.Delete(r.Balls, i, i+1)
		case lit && r.Age >= ball.Bursts:
			t.burst(ball.ID, t.removeBall(i, Burst))
		case !lit && r.Age-ball.Born >= life && r.Setup.Mode != scenes.Free:
			t.removeBall(i, Vanished)
		default:
			i++
		}
	}
}

// removeBall returns where the ball was.
func (t *Table) removeBall(i int, why EventKind) physics.Vec {
	r := &t.State.Round
	ball := r.Balls[i]
	body, _ := t.World.Body(ball.ID)
	t.World.Remove(ball.ID)
	r.Balls = slices.Delete(r.Balls, i, i+1)
	t.report(Event{Kind: why, A: ball.ID, Seat: Thrower(ball.ID), Point: body.Position, StuffA: ball.stuff()})
	return body.Position
}

// burst kicks what is near a bomb away from it, and credits those blocks to the bomb.
func (t *Table) burst(bomb physics.BodyID, centre physics.Vec) {
	s, rules := t.stage(), t.rules()
	t.nearby = t.nearby[:0]
	for body := range t.World.Bodies() {
		if !body.Static && body.Position.Sub(centre).Length() < rules.BurstRadius {
			t.nearby = append(t.nearby, body)
		}
	}
	for _, body := range t.nearby {
		if i := s.place(body.ID); i >= 0 && t.ownFort(Thrower(bomb), s.pieces[i]) {
			continue
		}
		away := body.Position.Sub(centre)
		strength := 1 - away.Length()/rules.BurstRadius
		// Light bodies all leave at one speed, so that a chip does not fly off like a bullet.
		impulse := min(rules.BurstImpulse, physics.Mul(body.Mass, rules.BurstSpeed))
		t.World.Kick(body.ID, away.Unit().Scale(physics.Mul(impulse, strength)))
		t.credit(s, body.ID, bomb, t.State.Round.Age)
	}
}
