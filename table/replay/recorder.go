package replay

import (
	"slices"
	"sort"

	"topple/net/wire"
	"topple/physics"
	"topple/table"
)

// checkEvery is how often a round is made fit to save. It leaves half of the second that a crash may
// lose for the turns that are still on their way.
const checkEvery = second / 2

// Recorder makes replays by running a table of its own through the record. The zero Recorder waits for
// Begin.
type Recorder struct {
	// GiveUp, if set, is asked before each step, since a record may be days long.
	GiveUp func() bool

	table *table.Table
	take  *take // the round that is on the table, or nil if its start was not seen

	rounds  []Round  // those with a throw, each up to its last check
	origins []origin // one for each of rounds
	edition int

	restart *table.Table // what Begin has asked for, until Extend brings the plays
}

// origin is where a round stands in its table.
type origin struct {
	id       table.RoundID
	began    physics.Step
	finished bool
}

// take is a round as it is being recorded.
type take struct {
	Round
	origin
	thrown, listed, over bool
}

// Begin starts the record from a state; at step 0 that is a new table. It may be called again, and the
// next Extend then gives all the plays from there on.
func (r *Recorder) Begin(base wire.Start) error {
	start, err := table.Open(base)
	r.table, r.take, r.restart = nil, nil, start
	return err
}

// Extend takes all further plays before a step, and reports false if it gave up on the way. It then waits
// for Begin, with the rounds that it had.
func (r *Recorder) Extend(plays []wire.Play, through wire.Step) bool {
	if r.restart == nil {
		return r.run(plays, through)
	}
	start, base := r.restart, r.restart.Step()
	r.restart = nil
	again := Recorder{GiveUp: r.GiveUp, table: start, edition: r.edition + 1}
	if start.State.Round.Age == 0 {
		again.open()
	}
	if !again.run(plays, through) {
		return false
	}
	again.inherit(r, base)
	*r = again
	return true
}

// inherit keeps the rounds of an earlier run that this one, which started at base, cannot stand for:
// those from before it, and those that were played out and then revoked whole.
func (r *Recorder) inherit(former *Recorder, base physics.Step) {
	recorded := map[physics.Step]bool{}
	for _, o := range r.origins {
		recorded[o.began] = true
	}
	for i, o := range former.origins {
		if o.began < base || o.finished && !recorded[o.began] {
			r.insert(former.rounds[i], o)
		}
	}
}

// insert lists a round by when it began, but before the one on the table, which grows at the list's end.
func (r *Recorder) insert(round Round, o origin) {
	settled := r.origins
	if r.take != nil && r.take.listed {
		settled = settled[:len(settled)-1]
	}
	place := sort.Search(len(settled), func(i int) bool { return settled[i].began > o.began })
	r.rounds, r.origins = slices.Insert(r.rounds, place, round), slices.Insert(r.origins, place, o)
}

func (r *Recorder) run(plays []wire.Play, through wire.Step) bool {
	for t := r.table; t != nil && t.Step() < physics.Step(through); {
		if r.GiveUp != nil && r.GiveUp() {
			r.table, r.take = nil, nil
			return false
		}
		var now []wire.Play
		now, plays = wire.SplitPlays(plays, wire.Step(t.Step())+1)
		age := t.State.Round.Age
		t.Advance(now)
		if r.take != nil && !r.take.over {
			r.follow(age)
		}
		if _, began := t.Began(); began {
			r.open()
		}
	}
	return true
}

func (r *Recorder) open() {
	state := &r.table.State
	r.take = &take{Round: Round{Setup: state.Round.Setup}, origin: origin{id: state.RoundID, began: r.table.Step()}}
}

// follow records the step of the round that the table has just run.
func (r *Recorder) follow(step physics.Step) {
	t, take := r.table, r.take
	for _, input := range t.Inputs() {
		take.Entries = append(take.Entries, EntryOf(step, input))
		take.thrown = take.thrown || input.Kind == table.InputThrow
	}
	switch result, ended := t.Ended(); {
	case ended:
		take.over, take.finished = true, result.Finished
		r.check(Check{result.Steps, result.Checksum})
	case step+1 == MaxSteps:
		take.over = true
		r.check(r.now())
	case take.thrown && (step+1)%checkEvery == 0:
		r.check(r.now())
	}
}

func (r *Recorder) now() Check { return Check{r.table.State.Round.Age, r.table.RoundChecksum()} }

func (r *Recorder) check(check Check) {
	take := r.take
	take.Checks = append(take.Checks, check)
	if !take.thrown {
		return
	}
	place := len(r.rounds)
	if take.listed {
		place--
	}
	r.rounds, r.origins = append(r.rounds[:place], take.Round), append(r.origins[:place], take.origin)
	take.listed = true
}

// Flush brings Rounds right up to the present step, as when the player leaves.
func (r *Recorder) Flush() {
	if r.behind() && r.take.thrown {
		r.check(r.now())
	}
}

// behind reports whether the take has run past its last check.
func (r *Recorder) behind() bool {
	take := r.take
	return take != nil && !take.over && (len(take.Checks) == 0 || take.End().Step < r.table.State.Round.Age)
}

// Rounds returns each round that has a throw, up to its last check. The next Extend overwrites the list.
// While the edition stays the same they only grow, as an Appender needs.
func (r *Recorder) Rounds() (rounds []Round, edition int) { return r.rounds, r.edition }

// Current returns the round that is on the table, up to the present step, if its start was seen.
func (r *Recorder) Current() (Round, bool) {
	if r.take == nil {
		return Round{}, false
	}
	round := r.take.Round
	if r.behind() {
		round.Checks = append(slices.Clip(round.Checks), r.now())
	}
	return round, true
}

// Round returns one of the table's rounds, if it has a throw and its start was seen.
func (r *Recorder) Round(id table.RoundID) (Round, bool) {
	if r.take != nil && r.take.id == id {
		round, _ := r.Current()
		return round, r.take.thrown
	}
	for i, o := range slices.Backward(r.origins) {
		if o.id == id {
			return r.rounds[i], true
		}
	}
	return Round{}, false
}

// Latest returns the newest round that has a throw, up to the present step if it is still on the table.
func (r *Recorder) Latest() (Round, bool) {
	if r.take != nil && r.take.thrown {
		return r.Current()
	}
	if len(r.rounds) == 0 {
		return Round{}, false
	}
	return r.rounds[len(r.rounds)-1], true
}
