package replay

import (
	"cmp"
	"slices"

	"topple/physics"
	"topple/table"
)

// Shot is a throw, and what came of it.
type Shot struct {
	Entry  int // its place in the round's entries
	Step   physics.Step
	Seat   table.Seat
	Points int

	// The rest is known only of a shot that won or lost points.
	Ball        physics.BodyID
	Name        string // of the thrower, at that time
	Blocks      int
	Struck      physics.Step // when the ball first hit anything or, if it is a bomb, burst
	First, Last physics.Step // when its blocks fell
	Left, Right float32      // between where they fell, in metres
}

// Compare orders shots by their points, and then by how many blocks they felled.
func (s Shot) Compare(other Shot) int { return cmp.Or(s.Points-other.Points, s.Blocks-other.Blocks) }

// Best returns the shot that did best, if any won points.
func (g *Guide) Best() (Shot, bool) { return g.bestOf(func(*Shot) bool { return true }) }

func (g *Guide) bestOf(fits func(*Shot) bool) (best Shot, found bool) {
	for i := range g.Shots {
		if shot := &g.Shots[i]; shot.Points > 0 && shot.Compare(best) > 0 && fits(shot) {
			best, found = *shot, true
		}
	}
	return best, found
}

// ShotAt returns the throw that someone who is watching a step has in mind: the best of those that are
// still felling blocks, or else the latest. Before the first and at the end, it is the round's best.
// It fails only if nobody throws.
func (g *Guide) ShotAt(round Round, step physics.Step) (Shot, bool) {
	entry := round.EntryAt(step+1) - 1
	for entry >= 0 && !round.Entries[entry].IsThrow() {
		entry--
	}
	outside := entry < 0 || step >= round.End().Step
	if shot, found := g.bestOf(func(s *Shot) bool { return outside || s.Step <= step && step <= s.Last }); found {
		return shot, true
	}
	if entry < 0 {
		if entry = slices.IndexFunc(round.Entries, Entry.IsThrow); entry < 0 {
			return Shot{}, false
		}
	}
	if i := slices.IndexFunc(g.Shots, func(s Shot) bool { return s.Entry == entry }); i >= 0 {
		return g.Shots[i], true
	}
	return round.shot(entry), true
}

func (r Round) shot(entry int) Shot {
	return Shot{Entry: entry, Step: r.Entries[entry].Step, Seat: r.Entries[entry].Seat()}
}

// shotBook credits points to throws.
type shotBook struct {
	balls   map[physics.BodyID]thrownBall
	scoring []Shot
}

type thrownBall struct {
	entry  int32
	struck physics.Step
	place  int32 // in scoring, from 1
}

// follow takes in the step that a Player has just run, whose entries start at first. It returns how many
// balls were thrown.
func (b *shotBook) follow(p *Player, first int) (thrown int) {
	for _, event := range p.Table.Events() {
		switch event.Kind {
		case table.Thrown:
			// Each ball comes of an entry, and they come in the same order.
			first += slices.IndexFunc(p.round.Entries[first:], func(e Entry) bool { return e.IsThrow() && e.Seat() == event.Seat })
			b.balls[event.A] = thrownBall{entry: int32(first)}
			first, thrown = first+1, thrown+1
		case table.Hit, table.Burst:
			b.strike(event.A, event)
			b.strike(event.B, event)
		case table.Scored:
			if event.Points != 0 {
				b.shotOf(p, event).score(event)
			}
		}
	}
	return thrown
}

func (b *shotBook) strike(id physics.BodyID, event table.Event) {
	if table.Thrower(id) == table.NoSeat {
		return
	}
	if ball := b.balls[id]; ball.struck == 0 || event.Kind == table.Burst {
		ball.struck = event.Step
		if b.balls[id] = ball; ball.place > 0 {
			b.scoring[ball.place-1].Struck = ball.struck
		}
	}
}

func (b *shotBook) shotOf(p *Player, scored table.Event) *Shot {
	ball := b.balls[scored.B]
	if ball.place == 0 {
		shot := p.round.shot(int(ball.entry))
		shot.Ball, shot.Name, shot.Struck = scored.B, p.Table.State.Round.Players[scored.Seat].Name, max(ball.struck, shot.Step)
		shot.First, shot.Left, shot.Right = scored.Step, scored.Point.X, scored.Point.X
		b.scoring = append(b.scoring, shot)
		ball.place = int32(len(b.scoring))
		b.balls[scored.B] = ball
	}
	return &b.scoring[ball.place-1]
}

func (s *Shot) score(scored table.Event) {
	s.Points, s.Blocks, s.Last = s.Points+scored.Points, s.Blocks+1, scored.Step
	s.Left, s.Right = min(s.Left, scored.Point.X), max(s.Right, scored.Point.X)
}

// PointsOf adds up what a ball earned in some events.
func PointsOf(ball physics.BodyID, events []table.Event) (points int) {
	for _, event := range events {
		if event.Kind == table.Scored && event.B == ball {
			points += event.Points
		}
	}
	return points
}
