package bot

import (
	"math/rand/v2"

	"topple/physics"
	"topple/scenes"
	"topple/table"
)

const (
	// effort bounds one thought, in steps of one awake body. A step costs stepEffort of them anyway.
	effort     = 55_000
	stepEffort = 6

	// foresight is how far a bot follows a throw after its first hit, and longestFlight how long it
	// waits for one.
	foresight     physics.Step = 80
	longestFlight physics.Step = 150

	// Worth, in points, of what brings a win nearer without scoring.
	crownWorth = 40
	goldWorth  = 20
	shoveWorth = 0.1
)

// mind is a bot in the middle of one thought.
type mind struct {
	Bot
	table    *table.Table
	random   *rand.Rand
	launcher table.Launcher
	targets  []physics.Vec
	trial    *table.Table
	spent    int // effort
}

type shot struct {
	aim  table.Aim
	ball scenes.BallKind
}

// choose imagines throws at the blocks, and returns the one that does best.
func (m *mind) choose() shot {
	m.findTargets()
	if m.skill.tries == 0 || len(m.targets) == 0 {
		aim := table.AimOf(float32(m.random.Float64()*75-15), m.random.Float32(), m.anyHeight())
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

// findTargets lists the blocks worth hitting, the precious ones several times.
func (m *mind) findTargets() {
	var view table.View
	m.table.View(&view)
	ours := [...]scenes.Team{table.Left: scenes.LeftTeam, table.Right: scenes.RightTeam}[m.launcher.Side]
	for _, body := range view.Bodies {
		if body.Static || body.Thrown || body.Fallen || view.Mode == scenes.Siege && body.Team == ours {
			continue
		}
		weight := min(max(body.Points, 0), 5)
		if body.Material == scenes.Steel {
			weight = 3
		}
		for range weight {
			m.targets = append(m.targets, body.Position)
		}
	}
}

// imagine returns a throw at one of the targets: mostly hard and flat, and now and then a lob.
func (m *mind) imagine() shot {
	target := m.targets[m.random.IntN(len(m.targets))]
	height, ball, lob := m.anyHeight(), m.anyBall(), m.random.IntN(6) == 0
	power := table.MaxPower - m.random.IntN(table.MaxPower/4)
	if lob {
		power = table.MaxPower / 4
	}
	for {
		aim, reaches := m.launcher.Solve(height, ball, target, uint8(power), lob)
		if reaches || power == table.MaxPower {
			return shot{aim, ball}
		}
		power = min(power+table.MaxPower/12, table.MaxPower)
	}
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
	if s.ball == scenes.Bomb || r.Setup.Mode == scenes.Demolition {
		patience += foresight / 2
	}
	ball, struck := thrownBall(t), false
	for left := longestFlight; left > 0 && r.Quiet < foresight/4 && r.Wave == wave; left-- {
		t.Feed()
		m.spent += stepEffort
		for range t.World.Awake() {
			m.spent++
		}
		if !struck && hit(t, ball) {
			struck, left = true, patience
		}
	}
	return m.worth(r, ball)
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

// worth scores a round for the bot. It is only ever compared with other futures of the same table.
func (m *mind) worth(r *table.Round, ball physics.BodyID) float64 {
	worth := float64(r.Scores[m.seat])
	for _, block := range r.Blocks {
		if block.Ball == ball {
			worth += shoveWorth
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
	angle := float64(aim.Degrees()) + degrees*m.random.NormFloat64()
	share := float64(aim.Share()) + pull*m.random.NormFloat64()
	return table.AimOf(float32(angle), float32(share), aim.Height)
}
