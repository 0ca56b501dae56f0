package bot

import (
	"math/rand/v2"

	"topple/physics"
	"topple/scenes"
	"topple/table"
)

const (
	// effort bounds one thought, in steps of one awake body. A step costs stepEffort of them anyway.
	effort     = 33_000
	stepEffort = 6

	// foresight is how far a bot follows a throw after its first hit: enough to see what has been set
	// moving, which it takes to be falling. longestFlight is how long it waits for that hit.
	foresight     physics.Step = 36
	longestFlight physics.Step = 150
	// fallingSpeed, in m/s, is that of a block that is as good as down.
	fallingSpeed = 3

	// Worth, in points, of what brings a win nearer without scoring.
	crownWorth = 40
	goldWorth  = 20
)

// mind is a bot in the middle of one thought.
type mind struct {
	Bot
	table    *table.Table
	random   *rand.Rand
	launcher table.Launcher
	targets  []physics.Vec
	walls    []physics.BodyState
	trial    *table.Table
	view     table.View
	spent    int // effort
}

type shot struct {
	aim  table.Aim
	ball scenes.BallKind
}

// choose imagines throws at the blocks, and returns the one that does best.
func (m *mind) choose() shot {
	m.look()
	if m.skill.tries == 0 || len(m.targets) == 0 {
		aim := table.AimOf(float32(m.random.IntN(75)-15), m.random.Float32(), m.anyHeight())
		return shot{aim, m.anyBall()}
	}
	best := m.imagine()
	if m.skill.tries == 1 {
		return best
	}
	m.trial = m.table.Clone()
	bestWorth := m.try(best)
	for tried := 1; tried < m.skill.tries && m.spent < effort; tried++ {
		next := m.imagine()
		if worth := m.try(next); worth > bestWorth {
			best, bestWorth = next, worth
		}
	}
	return best
}

func (m *mind) anyHeight() uint8 { return uint8(m.random.IntN(table.MaxHeight + 1)) }

func (m *mind) anyBall() scenes.BallKind {
	wanted := scenes.Wooden
	if m.random.IntN(3) == 0 {
		wanted = scenes.Iron + scenes.BallKind(m.random.IntN(3))
	}
	return m.table.Stock(m.seat).Pick(wanted)
}

// try makes a throw on a copy of the table, and returns how good things look a little later.
func (m *mind) try(s shot) float64 {
	t := m.trial
	t.CopyFrom(m.table)
	t.Feed(table.Input{Kind: table.InputThrow, Seat: m.seat, Aim: s.aim, Ball: s.ball})
	r, wave := &t.State.Round, t.State.Round.Wave
	patience := foresight
	if s.ball == scenes.Bomb {
		patience += physics.Step(t.Scene().Rules.Fuse * physics.StepsPerSecond)
	}
	if r.Setup.Mode == scenes.Demolition { // where a long chain is often the point
		patience += 2 * foresight
	}
	ball, struck := thrownBall(t), false
	for left := longestFlight; left > 0 && r.Quiet < foresight/2 && r.Wave == wave; left-- {
		t.Feed()
		m.spent += stepEffort
		for range t.World.Awake() {
			m.spent++
		}
		if !struck && hit(t, ball) {
			struck, left = true, patience
		}
	}
	return m.worth(t)
}

func thrownBall(t *table.Table) physics.BodyID {
	for _, event := range t.Events() {
		if event.Kind == table.Thrown {
			return event.A
		}
	}
	return 0
}

func hit(t *table.Table, ball physics.BodyID) bool {
	for _, impact := range t.World.Impacts() {
		if impact.A == ball || impact.B == ball {
			return true
		}
	}
	return false
}

// worth scores a table for the bot. It is only ever compared with other futures of the same table.
func (m *mind) worth(t *table.Table) float64 {
	r := &t.State.Round
	worth := float64(r.Scores[m.seat])
	t.View(&m.view)
	for _, body := range m.view.Bodies {
		if body.Owner == m.seat && !body.Fallen {
			worth += float64(float32(body.Points) * min(body.Velocity.Length()/fallingSpeed, 0.9))
		}
	}
	switch side := m.launcher.Side; r.Setup.Mode {
	case scenes.Siege:
		worth += float64(crownWorth * (r.Standing.Crowns[side] - r.Standing.Crowns[side.Other()]))
	case scenes.Demolition:
		worth -= float64(goldWorth * (r.Standing.Gold + r.Penalties))
	}
	return worth
}

// stray adds a hand's error to an aim.
func (m *mind) stray(aim table.Aim, degrees, pull float64) table.Aim {
	angle := float64(aim.Degrees()) + float64(degrees*m.random.NormFloat64())
	share := float64(aim.Share()) + float64(pull*m.random.NormFloat64())
	return table.AimOf(float32(angle), float32(share), aim.Height)
}
