package table

import (
	"slices"

	"topple/physics"
	"topple/scenes"
)

const (
	// fadeSteps is how long a fallen block stays.
	fadeSteps = second

	// shoveSpeed, in m/s, is how fast a body must go to pass its credit on to what it touches. A
	// tower that only trembles changes no colours.
	shoveSpeed = 0.4
	// stirSpeed, in m/s, is how fast a body must go for a round to wait for it.
	stirSpeed = 0.1

	// glassGivesBack is the share of a hit's impulse that returns to whatever broke the glass, which
	// so goes on through it.
	glassGivesBack = 0.6
)

// block returns the state and the piece of one of the scene's bodies, or nil for anything else.
func (t *Table) block(s *stage, id physics.BodyID) (*Block, *piece) {
	i := s.place(id)
	if i < 0 || i >= len(t.State.Round.Blocks) {
		return nil, nil
	}
	return &t.State.Round.Blocks[i], &s.pieces[i]
}

// followImpacts reports this step's hits, lights fuses, and credits the blocks that balls struck.
func (t *Table) followImpacts(s *stage) {
	for _, impact := range t.World.Impacts() {
		t.report(Event{
			Kind: Hit, A: impact.A, B: impact.B, Seat: max(Thrower(impact.A), Thrower(impact.B)),
			Point: impact.Point, Impulse: impact.Impulse, Speed: impact.Speed,
			StuffA: t.stuff(s, impact.A), StuffB: t.stuff(s, impact.B),
		})
		for _, pair := range [2][2]physics.BodyID{{impact.A, impact.B}, {impact.B, impact.A}} {
			if isBall(pair[0]) {
				t.lightFuse(pair[0])
				t.credit(s, pair[1], pair[0], t.State.Round.Age)
			}
		}
	}
}

// credit gives a standing block to a ball, unless a later shove has it already.
func (t *Table) credit(s *stage, id, ball physics.BodyID, shoved physics.Step) {
	if block, p := t.block(s, id); block != nil && !p.static && !block.fallen() && shoved > block.Shoved {
		block.Ball, block.Shoved = ball, shoved
	}
}

// watchMotion notes which bodies move, and whether any could still change the score. It leaves the
// blocks that have dropped below their line in t.sunk.
func (t *Table) watchMotion(s *stage) (shoving bool) {
	r := &t.State.Round
	t.moving = slices.Grow(t.moving[:0], len(s.pieces))[:len(s.pieces)]
	clear(t.moving)
	t.sunk = t.sunk[:0]
	r.Quiet++
	for body := range t.World.Awake() {
		speed := body.Velocity.Dot(body.Velocity) // squared
		block, p := t.block(s, body.ID)
		if block == nil {
			if speed > stirSpeed*stirSpeed && body.Position.Y > s.floor {
				r.Quiet = 0
			}
			continue
		}
		rim := physics.Mul(body.Spin, max(body.Size.X, body.Size.Y)*0.5) // a lever's centre stays put
		if speed+physics.Mul(rim, rim) > shoveSpeed*shoveSpeed {
			t.moving[s.place(body.ID)], shoving = true, true
		}
		if !block.fallen() && speed > stirSpeed*stirSpeed {
			r.Quiet = 0
		}
		if !block.fallen() && body.Position.Y < p.fallsBelow {
			t.sunk = append(t.sunk, body)
		}
	}
	if slices.ContainsFunc(r.Balls, func(ball Ball) bool { return ball.Bursts != 0 }) {
		r.Quiet = 0
	}
	return shoving
}

// followBlocks passes credit down chains of moving blocks, and scores those that break or fall.
func (t *Table) followBlocks(s *stage) {
	if t.watchMotion(s) {
		for a, b := range t.World.Touching() {
			t.passCredit(s, a, b)
			t.passCredit(s, b, a)
		}
		for joint := range t.World.Joints() {
			t.passCredit(s, joint.A, joint.B)
			t.passCredit(s, joint.B, joint.A)
		}
	}
	for _, body := range t.sunk {
		t.fell(s, body.ID, body.Position)
	}
	for _, id := range t.World.Lost() {
		t.fell(s, id, physics.Vec{Y: -physics.Extent})
	}
	for _, impact := range t.World.Impacts() {
		if impact.Speed >= s.scene.Rules.GlassSpeed {
			through := impact.Normal.Scale(physics.Mul(impact.Impulse, glassGivesBack))
			t.shatter(s, impact.B, impact.A, through)
			t.shatter(s, impact.A, impact.B, through.Scale(-1))
		}
	}
	t.clearFallen(s)
}

// passCredit lets a moving block colour one that it touches. It cannot take one that another player
// has in motion: otherwise whoever brushed a falling tower last would get all of it. A block that has
// been set moving too gently to be coloured takes the colour of whatever it touches.
func (t *Table) passCredit(s *stage, from, to physics.BodyID) {
	taker, _ := t.block(s, to)
	if taker == nil {
		return
	}
	moves := t.moving[s.place(to)]
	adrift := moves && taker.Ball == 0
	giver, _ := t.block(s, from)
	switch {
	case giver == nil:
		if adrift && isBall(from) {
			t.credit(s, to, from, t.State.Round.Age)
		}
	case adrift, t.moving[s.place(from)] && (!moves || Thrower(taker.Ball) == Thrower(giver.Ball)):
		t.credit(s, to, giver.Ball, giver.Shoved)
	}
}

// shatter breaks a body that was hit hard, if it is glass.
func (t *Table) shatter(s *stage, id, hitter physics.BodyID, through physics.Vec) {
	block, p := t.block(s, id)
	if block == nil || p.material != scenes.Glass {
		return
	}
	body, present := t.World.Body(id)
	if !present {
		return
	}
	if by, _ := t.block(s, hitter); by != nil {
		t.credit(s, id, by.Ball, by.Shoved)
	}
	t.fell(s, id, body.Position)
	t.removeBlock(s, body, Shattered)
	t.World.Kick(hitter, through)
}

// fell scores a block, once.
func (t *Table) fell(s *stage, id physics.BodyID, at physics.Vec) {
	r := &t.State.Round
	block, p := t.block(s, id)
	if block == nil || block.fallen() || p.static {
		return
	}
	block.Vanishes = r.Age + fadeSteps
	if r.Phase == Results {
		return
	}
	r.Standing.count(*p, -1)
	if p.material == scenes.Penalty {
		r.Penalties++
	}
	seat, points := Thrower(block.Ball), 0
	if seat != NoSeat && r.Players[seat].Seated && !t.ownFort(seat, *p) {
		points = p.points
		if r.Doubled {
			points *= 2
		}
		r.Scores[seat] += int32(points)
	}
	t.report(Event{Kind: Scored, A: id, B: block.Ball, Seat: seat, Points: points, Point: at, StuffA: p.stuff()})
}

// clearFallen takes away the blocks that have faded.
func (t *Table) clearFallen(s *stage) {
	r := &t.State.Round
	for i := range min(len(r.Blocks), len(s.pieces)) {
		if r.Blocks[i].Vanishes != r.Age {
			continue
		}
		if body, present := t.World.Body(s.pieces[i].id); present {
			t.removeBlock(s, body, Vanished)
		}
	}
}

func (t *Table) removeBlock(s *stage, body physics.BodyState, why EventKind) {
	block, p := t.block(s, body.ID)
	t.World.Remove(body.ID)
	t.report(Event{Kind: why, A: body.ID, Seat: Thrower(block.Ball), Point: body.Position, Size: body.Size, StuffA: p.stuff()})
}
