package bot

import (
	"topple/physics"
	"topple/scenes"
	"topple/table"
)

const (
	// glances is how many throws a bot considers before it settles for one that a wall is in the way of.
	glances = 12
	// glanceSeconds apart, the points of a flight are closer than a wall and a ball are thick.
	glanceSeconds = 0.025
)

// look lists the fixed things in the way, and the blocks worth hitting, the precious ones several times.
func (m *mind) look() {
	view := &m.view
	m.table.View(view)
	ours := [...]scenes.Team{table.Left: scenes.LeftTeam, table.Right: scenes.RightTeam}[m.launcher.Side]
	for _, body := range view.Bodies {
		if body.Thrown || body.Fallen || view.Mode == scenes.Siege && body.Team == ours {
			continue
		}
		if body.Static {
			m.walls = append(m.walls, body.BodyState)
			continue
		}
		weight := min(body.Points, 10)
		if body.Material == scenes.Steel {
			weight = 1
		}
		for range weight {
			m.targets = append(m.targets, body.Position)
		}
	}
}

// imagine returns a throw at one of the targets, with a clear path if it soon finds one.
func (m *mind) imagine() (s shot) {
	for range glances {
		target := m.targets[m.random.IntN(len(m.targets))]
		if s = m.shotAt(target); m.clear(m.launcher.Flight(s.aim, s.ball), target) {
			break
		}
	}
	return s
}

// shotAt is mostly hard and flat, and now and then as gentle as will reach, or a lob.
func (m *mind) shotAt(target physics.Vec) shot {
	height, ball, style := m.anyHeight(), m.anyBall(), m.random.IntN(8)
	power := table.MaxPower - m.random.IntN(table.MaxPower/4)
	if style < 2 {
		power = table.MaxPower / 4
	}
	for {
		aim, reaches := m.launcher.Solve(height, ball, target, uint8(power), style == 0)
		if reaches || power == table.MaxPower {
			return shot{aim, ball}
		}
		power = min(power+table.MaxPower/12, table.MaxPower)
	}
}

// clear reports whether a flight comes near its target before it enters a wall.
func (m *mind) clear(flight table.Flight, target physics.Vec) bool {
	for seconds := float32(0); seconds < float32(longestFlight)/physics.StepsPerSecond; seconds += glanceSeconds {
		at := flight.At(seconds)
		if at.Sub(target).Length() < 3*flight.Radius {
			return true
		}
		for _, wall := range m.walls {
			local := at.Sub(wall.Position).Unrotate(wall.Rotation)
			half := wall.Size.Scale(0.5)
			if max(local.X, -local.X) < half.X+flight.Radius && max(local.Y, -local.Y) < half.Y+flight.Radius {
				return false
			}
		}
	}
	return false
}
