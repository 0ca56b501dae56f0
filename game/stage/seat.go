package stage

import (
	"math"

	"topple/physics"
	"topple/scenes"
	"topple/table"
)

// A Stance is how a player holds their launcher.
type Stance struct {
	Aim  table.Aim
	Ball scenes.BallKind // the kind that they have asked for
	// Aiming shows the arc: dots for a player at this computer, and a thin line for a friend.
	Aiming bool
	// Local marks a player at this computer, whose launcher follows the Aim with no smoothing.
	Local bool
}

// Aim gives a seat's stance for this frame; Advance forgets it. A launcher that is given none stays
// where its last aim or throw left it.
func (s *Stage) Aim(seat table.Seat, stance Stance) {
	if playerIn(seat) == nil || s.view.Scene == nil {
		return
	}
	state, launcher := &s.seats[seat], s.view.Seats[seat].Launcher
	if !state.seated {
		return
	}
	state.stance = stance
	state.goal = pose{launcher.Position(stance.Aim.Height), heading(launcher.Direction(stance.Aim))}
	if stance.Local {
		state.shown = state.goal
	}
}

// A seat is what the Stage remembers of a launcher.
type seat struct {
	seated      bool
	rail        scenes.Rail
	stance      Stance
	goal, shown pose
	sinceThrow  float64 // seconds
	readyFor    float64 // seconds since a ball was loaded
	shot        shot
}

// followSeconds is how far a friend's launcher lags, which smooths aims that come ten times a second.
const followSeconds = 0.06

func heading(v physics.Vec) float32 { return physics.Rot{Cos: v.X, Sin: v.Y}.Angle() }

func (s *seat) advance(dt float64) {
	s.stance = Stance{Ball: s.stance.Ball}
	s.shown = s.shown.plus(s.goal.minus(s.shown), float32(1-math.Exp(-dt/followSeconds)))
	s.sinceThrow, s.readyFor = s.sinceThrow+dt, s.readyFor+dt
}

// followSeats sets up the launchers that are new or have moved to another rail.
func (s *Stage) followSeats() {
	for i := range s.seats {
		state, view := &s.seats[i], &s.view.Seats[i]
		if l := view.Launcher; view.Seated && (!state.seated || state.rail != l.Rail) {
			rest := pose{l.Position(l.Rest), heading(l.Direction(table.AimOf(20, 0, 0)))}
			*state = seat{rail: l.Rail, goal: rest, shown: rest, sinceThrow: settled, readyFor: settled}
		}
		if state.seated = view.Seated; view.Reload < 1 {
			state.readyFor = 0
		}
	}
}

// arrangeLaunchers puts those of this computer's players on top.
func (s *Stage) arrangeLaunchers() {
	for _, local := range [...]bool{false, true} {
		for seat := range table.Seat(table.MaxSeats) {
			if s.hasLauncher(seat) && s.seats[seat].stance.Local == local {
				s.set.launchers = append(s.set.launchers, s.launcherOf(seat))
			}
		}
	}
}

// hasLauncher is false of those who wait their turn in Demolition, where all share one.
func (s *Stage) hasLauncher(seat table.Seat) bool {
	return s.seats[seat].seated && (s.view.Mode != scenes.Demolition || s.view.Turn == seat)
}

func (s *Stage) launcherOf(seat table.Seat) launcher {
	state, view := &s.seats[seat], &s.view.Seats[seat]
	l := launcher{
		player: playerIn(seat), name: view.Name, rail: state.rail, local: state.stance.Local, away: view.Away,
		height: state.shown.at.Y, angle: state.shown.angle, reloaded: float64(view.Reload),
		recoil: float32(1 - easeOut(state.sinceThrow/0.35)),
	}
	if state.stance.Aiming {
		l.recoil = max(l.recoil, 0.6*state.stance.Aim.Share())
	}
	if view.Stock.Empty() {
		l.reloaded = 0
	} else if view.Reload >= 1 {
		kind := view.Stock.Pick(state.stance.Ball)
		radius := min(s.view.Scene.Rules.Ball(kind).Radius, hubRadius-0.08)
		l.loaded = ball{kind: kind, owner: l.player, radius: radius * float32(overshoot(state.readyFor/0.16))}
	}
	return l
}
