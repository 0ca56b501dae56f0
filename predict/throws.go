package predict

import (
	"slices"

	"topple/net/wire"
	"topple/table"
)

// ownThrows follows each of this member's throws until it has been both run and applied. The rules know
// nothing of a throw that the world has yet to run, so until then its reload is judged from here.
type ownThrows []ownThrow

type ownThrow struct {
	count              wire.Count
	seat               table.Seat
	clicked, scheduled wire.Step
	predicted          bool // it is expected to apply at the scheduled step
	run, applied       bool
}

// add follows a throw, in place of any with its count.
func (t *ownThrows) add(throw ownThrow) {
	*t = append(slices.DeleteFunc(*t, func(old ownThrow) bool { return old.count == throw.count }), throw)
}

// unrun returns the step of a seat's latest throw that the world has yet to run.
func (t *ownThrows) unrun(seat table.Seat) (scheduled wire.Step, found bool) {
	for _, throw := range *t {
		if throw.seat == seat && !throw.run {
			scheduled, found = max(scheduled, throw.scheduled), true
		}
	}
	return scheduled, found
}

// ran takes the plays of a step that the world has run, and returns the longest wait since a click.
func (t *ownThrows) ran(plays []wire.Play, me wire.MemberID) (wait wire.Step) {
	t.follow(plays, me, func(throw *ownThrow, step wire.Step) {
		if !throw.run {
			throw.run, wait = true, max(wait, step+1-throw.clicked)
		}
	})
	return wait
}

// applied takes the plays of a sealed turn, and returns how many of the throws missed their step.
func (t *ownThrows) applied(plays []wire.Play, me wire.MemberID) (late int) {
	t.follow(plays, me, func(throw *ownThrow, step wire.Step) {
		if !throw.applied && throw.predicted && step != throw.scheduled {
			late++
		}
		throw.applied = true
	})
	return late
}

// keepOnly gives up on throws that a snapshot has carried the world past.
func (t *ownThrows) keepOnly(unapplied []wire.Play) {
	*t = slices.DeleteFunc(*t, func(throw ownThrow) bool { return len(unapplied) == 0 || throw.count < unapplied[0].Count })
}

// follow calls note for each own throw among plays.
func (t *ownThrows) follow(plays []wire.Play, me wire.MemberID, note func(*ownThrow, wire.Step)) {
	for _, play := range plays {
		for i := range *t {
			if throw := &(*t)[i]; play.Member == me && play.Count == throw.count {
				note(throw, play.Step)
			}
		}
	}
	*t = slices.DeleteFunc(*t, func(throw ownThrow) bool { return throw.run && throw.applied })
}
