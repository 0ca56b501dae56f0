package relay

import (
	"slices"
	"time"

	"topple/net/wire"
)

const (
	// shortGap is how many missed steps a returning member runs through, rather than get a snapshot.
	shortGap wire.Step = 600
	// A player is asked for at most startRate snapshots a second, or startBurst at once.
	startRate  = 4
	startBurst = 10
	// stuckAfter is how long members wait on a table that nobody can welcome them to.
	stuckAfter = 4 * time.Second
)

// waiter is a connection's progress towards a Welcome.
type waiter struct {
	waiting   bool
	since     time.Duration
	keep      wire.Step // its record is right before this step
	canResume bool      // its world is right too, up to keep

	supplier wire.MemberID // who was asked for its Start, or wire.Relay
	askedAt  time.Duration
	slow     []wire.MemberID // suppliers who gave nothing usable in time
	bad      []wire.MemberID // suppliers whose snapshot it rejected
}

// supply is a player's side of that: whether it owes the relay a Start.
type supply struct {
	asked   bool
	askedAt time.Duration
}

func (t *Table) waiterFor(resume *wire.Resume) waiter {
	w := waiter{waiting: true, since: t.now}
	if resume != nil {
		w.keep = min(resume.Applied.End(), t.roster.Fork(&resume.Roster), t.sealed.End())
		w.canResume = w.keep == resume.Applied.End() && w.keep > 0
	}
	return w
}

// restart sends a member whose world is wrong a new Welcome. Its turns keep coming meanwhile.
func (t *Table) restart(c *conn) {
	c.welcome = waiter{waiting: true, since: t.now, keep: wire.MaxStep}
	t.tryWelcome(c)
}

func (t *Table) welcomeWaiting() {
	for _, c := range t.conns {
		if c.welcome.waiting {
			t.tryWelcome(c)
		}
	}
	if t.find(t.isStuck) != nil && t.find(t.plays) == nil {
		t.close()
	}
	if leader := t.connOf(t.coming.Leader); t.record.WantsMark() && leader != nil && t.plays(leader) {
		t.askForStart(leader)
	}
}

// isStuck reports whether a player has a world of its own but cannot be brought up to the table's.
// That happens when the one member who knew the turns before a reopening has gone.
func (t *Table) isStuck(c *conn) bool {
	return c.welcome.waiting && c.welcome.keep > 0 && !c.hello.Watch && t.now-c.welcome.since > stuckAfter
}

// tryWelcome takes the cheapest way that is open: the missed turns, a player's snapshot, or a run
// through the whole record.
func (t *Table) tryWelcome(c *conn) {
	w, end := &c.welcome, t.sealed.End()
	if w.supplier != wire.Relay {
		if asked := t.connOf(w.supplier); asked != nil && t.now-w.askedAt < patience {
			t.askForStart(asked)
			return
		}
		w.slow, w.supplier = append(w.slow, w.supplier), wire.Relay
	}
	supplier := t.nextSupplier(w)
	base, whole := t.record.Base()
	resumes := w.canResume && (end-w.keep <= shortGap || supplier == nil)
	switch {
	case resumes && t.record.From() <= w.keep:
		t.welcome(c, nil, w.keep)
	case resumes && t.now-w.since < patience: // the missed turns are on their way from a player
	case supplier != nil && end >= wire.StepsPerCheck:
		w.supplier, w.askedAt = supplier.member, t.now
		t.askForStart(supplier)
	case whole:
		t.welcome(c, &base, base.Step)
	default:
		w.slow = nil
	}
}

// nextSupplier returns the leader, or else the longest-seated player, who has not let w down.
func (t *Table) nextSupplier(w *waiter) *conn {
	var next *conn
	for _, c := range t.conns {
		switch {
		case !t.plays(c) || slices.Contains(w.slow, c.member) || slices.Contains(w.bad, c.member):
		case c.member == t.coming.Leader:
			return c
		case next == nil || c.member < next.member:
			next = c
		}
	}
	return next
}

// askForStart asks once for all who wait on one player, and no more often than its line should bear.
func (t *Table) askForStart(c *conn) {
	if (!c.supply.asked || t.now-c.supply.askedAt >= patience) && t.accounts[c.member].starts.AllowN(t.clock(), 1) {
		c.supply = supply{asked: true, askedAt: t.now}
		t.send(c, wire.WantStart{})
	}
}

func (t *Table) takeStart(from *conn, start wire.Start) {
	if !from.supply.asked {
		return
	}
	from.supply.asked = false
	usable := t.record.From() <= start.Step && start.Step <= t.sealed.End() && !t.referee.contradicts(start.Step, start.Sum)
	if usable {
		t.record.Mark(start)
	}
	for _, c := range t.conns {
		switch w := &c.welcome; {
		case !w.waiting || w.supplier != from.member:
		case usable:
			t.welcome(c, &start, start.Step)
		default:
			w.askedAt = t.now - patience
		}
	}
}

// rejectStart finds another supplier for a member who could not use its Welcome.
func (t *Table) rejectStart(c *conn) {
	w := &c.welcome
	if w.waiting {
		return
	}
	if w.supplier == wire.Relay { // even the record's own beginning would not do
		t.expel(c.member, wire.Left, wire.Disagrees)
		return
	}
	w.waiting, w.since, w.bad, w.supplier = true, t.now, append(w.bad, w.supplier), wire.Relay
	t.tryWelcome(c)
}

// welcome queues a Welcome and subscribes the connection in one action, so that no turn falls between.
func (t *Table) welcome(c *conn, start *wire.Start, from wire.Step) {
	end := t.sealed.End()
	c.subscribed, c.welcome.waiting, c.history = true, false, historyReader{}
	c.vote.begin(start)
	t.send(c, wire.Welcome{
		Member:   c.member,
		Accepted: t.coming.Member(c.member).Count,
		Roster:   t.roster,
		Keep:     min(c.welcome.keep, end),
		Start:    start,
		From:     from,
		Turn:     wire.Turn{Number: t.sealed, Plays: t.record.Between(from, end)},
		Attempt:  c.vote.attempt,
		Clock:    t.pong(c),
	})
}
