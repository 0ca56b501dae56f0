package relay

import (
	"time"

	"topple/net/wire"
)

const (
	// keptVerdicts is how many agreed checks stay on hand to compare late ones with.
	keptVerdicts = 32
	// maxUnjudged bounds the checks that one connection may have waiting.
	maxUnjudged = 16
	// maxRepairs is how many repairs may fail before a member is sent away. One that holds for
	// repairHolds has not failed.
	maxRepairs  = 3
	repairHolds = 5 * time.Minute
)

// referee remembers which checksums stand.
type referee struct {
	agreed   wire.Step // the latest
	verdicts [keptVerdicts]wire.Agreed
	rerun    wire.Step // the latest step over which everyone was told to run again
}

func (r *referee) verdictAt(step wire.Step) *wire.Agreed {
	return &r.verdicts[step/wire.StepsPerCheck%keptVerdicts]
}

func (r *referee) contradicts(step wire.Step, sum uint64) bool {
	verdict := r.verdictAt(step)
	return step > 0 && verdict.Step == step && verdict.Sum != sum
}

// voter holds one connection's checks until their steps are judged.
type voter struct {
	attempt wire.Attempt
	start   wire.Step // of the snapshot that its world came from
	votes   []vote    // in order of step
}

type vote struct {
	step wire.Step
	sum  uint64
	at   time.Duration
}

// begin discards the checks made so far, including those still on their way.
func (v *voter) begin(start *wire.Start) {
	v.attempt++
	v.votes = nil
	if start != nil {
		v.start = start.Step
	}
}

type repairCount struct {
	count int
	last  time.Duration
}

func (t *Table) takeCheck(c *conn, check wire.Check) {
	votes := c.vote.votes
	inOrder := len(votes) == 0 || check.Step > votes[len(votes)-1].step
	if check.Attempt == c.vote.attempt && !c.welcome.waiting && inOrder &&
		check.Step <= t.sealed.End() && len(votes) < maxUnjudged {
		c.vote.votes = append(votes, vote{check.Step, check.Sum, t.now})
		t.judge()
	}
}

// judge settles each check step whose checks are in, and repairs whoever differs from what stands.
func (t *Table) judge() {
	for {
		t.compareWithVerdicts()
		step, ballot := t.nextBallot()
		if len(ballot) == 0 {
			return
		}
		sum, unanimous := t.count(ballot)
		if !unanimous && t.referee.rerun < step {
			t.orderRerun(step)
			return
		}
		t.referee.agreed = step
		*t.referee.verdictAt(step) = wire.Agreed{Step: step, Sum: sum}
		t.broadcast(*t.referee.verdictAt(step), nil)
	}
}

// nextBallot returns the earliest unjudged step and the players who checked it, once every player has
// got that far or the first has waited long enough.
func (t *Table) nextBallot() (step wire.Step, ballot []*conn) {
	first, allIn := vote{step: wire.MaxStep}, true
	for _, c := range t.conns {
		switch votes := c.vote.votes; {
		case !t.plays(c):
		case len(votes) == 0:
			allIn = false
		case votes[0].step < first.step || votes[0].step == first.step && votes[0].at < first.at:
			first = votes[0]
		}
	}
	if !allIn && t.now-first.at < patience {
		return 0, nil
	}
	for _, c := range t.conns {
		if t.plays(c) && len(c.vote.votes) > 0 && c.vote.votes[0].step == first.step {
			ballot = append(ballot, c)
		}
	}
	return first.step, ballot
}

// count returns the majority's checksum. The leader breaks a tie. A player who started from a snapshot
// that was never agreed only repeats its supplier, so it counts for less than any other.
func (t *Table) count(ballot []*conn) (winner uint64, unanimous bool) {
	const leaderWeight, unprovenWeight, provenWeight = 1, 2, 32
	weights := map[uint64]int{}
	for _, c := range ballot {
		sum := c.vote.votes[0].sum
		if c.vote.start > t.referee.agreed {
			weights[sum] += unprovenWeight
		} else {
			weights[sum] += provenWeight
		}
		if c.member == t.coming.Leader {
			weights[sum] += leaderWeight
		}
		if weights[sum] > weights[winner] {
			winner = sum
		}
	}
	return winner, len(weights) == 1
}

func (t *Table) orderRerun(step wire.Step) {
	t.referee.rerun = step
	for _, c := range t.conns {
		if c.subscribed && !c.welcome.waiting {
			c.vote.begin(nil)
			t.send(c, wire.Rerun{Attempt: c.vote.attempt})
		}
	}
}

// compareWithVerdicts uses up the checks at steps already judged: the outvoted, the late, the watchers'.
func (t *Table) compareWithVerdicts() {
	for _, c := range t.conns {
		for len(c.vote.votes) > 0 && c.vote.votes[0].step <= t.referee.agreed {
			vote := c.vote.votes[0]
			c.vote.votes = c.vote.votes[1:]
			if t.referee.contradicts(vote.step, vote.sum) {
				c.vote.votes = nil
				t.repair(c)
			}
		}
	}
}

func (t *Table) repair(c *conn) {
	repairs := &t.accounts[c.member].repairs
	if t.now-repairs.last > repairHolds {
		repairs.count = 0
	}
	if repairs.count == maxRepairs {
		t.expel(c.member, wire.Left, wire.Disagrees)
		return
	}
	repairs.count, repairs.last = repairs.count+1, t.now
	t.restart(c)
}
