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
	Name   string // of the thrower, at that time
	Points int
	Blocks int
	// First and Last are the steps at which its blocks fell, if any did.
	First, Last physics.Step
}

// Best returns the shot that won most points, or of equals the one that felled most, if any won points.
func (g *Guide) Best() (Shot, bool) {
	if len(g.Shots) == 0 {
		return Shot{}, false
	}
	best := slices.MaxFunc(g.Shots, func(a, b Shot) int { return cmp.Or(a.Points-b.Points, a.Blocks-b.Blocks) })
	return best, best.Points > 0
}

// ShotNear returns the throw that someone who is watching a step has in mind: the one that scores most of
// those in play, or else the latest, or else the first to come. It has no Name unless it scored.
func (g *Guide) ShotNear(round Round, step physics.Step) (Shot, bool) {
	inPlay := Guide{Shots: slices.DeleteFunc(slices.Clone(g.Shots), func(s Shot) bool { return step < s.Step || step > s.Last })}
	if shot, found := inPlay.Best(); found {
		return shot, true
	}
	entry := round.EntryAt(step+1) - 1
	for entry >= 0 && !round.Entries[entry].IsThrow() {
		entry--
	}
	if entry < 0 {
		if entry = slices.IndexFunc(round.Entries, Entry.IsThrow); entry < 0 {
			return Shot{}, false
		}
	}
	if i := slices.IndexFunc(g.Shots, func(s Shot) bool { return s.Entry == entry }); i >= 0 {
		return g.Shots[i], true
	}
	return Shot{Entry: entry, Step: round.Entries[entry].Step, Seat: round.Entries[entry].Seat()}, true
}

// shotBook credits points to throws.
type shotBook struct {
	entries map[physics.BodyID]int // of each ball
	places  map[physics.BodyID]int // in scoring
	scoring []Shot
}

// follow takes in the step that a Player has just run, whose entries start at first. It returns how many
// balls were thrown.
func (b *shotBook) follow(p *Player, first int) (thrown int) {
	if b.entries == nil {
		b.entries, b.places = map[physics.BodyID]int{}, map[physics.BodyID]int{}
	}
	for _, event := range p.Table.Events() {
		switch {
		case event.Kind == table.Thrown:
			// Each ball comes of an entry, and they come in the same order.
			first += slices.IndexFunc(p.round.Entries[first:], func(e Entry) bool { return e.IsThrow() && e.Seat() == event.Seat })
			b.entries[event.A] = first
			first, thrown = first+1, thrown+1
		case event.Kind == table.Scored && event.Points != 0:
			b.shotOf(p, event).score(event)
		}
	}
	return thrown
}

func (b *shotBook) shotOf(p *Player, scored table.Event) *Shot {
	place, known := b.places[scored.B]
	if !known {
		entry, name := b.entries[scored.B], p.Table.State.Round.Players[scored.Seat].Name
		place, b.places[scored.B] = len(b.scoring), len(b.scoring)
		b.scoring = append(b.scoring, Shot{Entry: entry, Step: p.round.Entries[entry].Step, Seat: scored.Seat, Name: name})
	}
	return &b.scoring[place]
}

func (s *Shot) score(scored table.Event) {
	if s.Blocks == 0 {
		s.First = scored.Step
	}
	s.Points, s.Blocks, s.Last = s.Points+scored.Points, s.Blocks+1, scored.Step
}
