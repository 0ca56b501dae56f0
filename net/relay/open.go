package relay

import (
	"cmp"
	"time"

	"topple/net/wire"
)

// gatherer collects the members who return to a table that this relay lacks.
type gatherer struct {
	active bool
	until  time.Duration
}

// knock handles a Hello at a table that is not open.
func (t *Table) knock(c *conn) {
	switch {
	case len(t.conns) > 2*(wire.MaxPlayers+wire.MaxWatchers):
		t.refuse(c, wire.TableFull)
	case t.gatherer.active:
	case !c.hello.MayOpen():
		t.refuse(c, wire.NoTable)
	case c.hello.Resume == nil:
		t.open(c, wire.Resume{Applied: wire.NoTurn})
	default:
		t.gatherer = gatherer{active: true, until: t.now + patience}
	}
}

// reopenIfGathered goes on from the returning player who got furthest.
func (t *Table) reopenIfGathered() {
	if !t.gatherer.active || t.now < t.gatherer.until {
		return
	}
	t.gatherer.active = false
	var best *conn
	for _, c := range t.conns {
		if mayReopen(c.hello) && (best == nil || compareProgress(c.hello.Resume, best.hello.Resume) > 0) {
			best = c
		}
	}
	if best != nil {
		t.open(best, *best.hello.Resume)
		return
	}
	for _, c := range t.conns {
		t.refuse(c, wire.NoTable)
	}
}

// isOutdatedBy reports whether this is a deserted copy of a table that went on at another relay.
func (t *Table) isOutdatedBy(hello wire.Hello) bool {
	return t.isOpen && len(t.conns) == 0 && mayReopen(hello) && hello.Resume.Roster.Epoch() > t.roster.Epoch()
}

func mayReopen(hello wire.Hello) bool {
	if hello.Resume == nil {
		return false
	}
	member := hello.Resume.Roster.MemberWith(hello.Secret.Hash())
	return member != nil && !member.Watcher
}

func compareProgress(a, b *wire.Resume) int {
	return cmp.Or(cmp.Compare(a.Roster.Epoch(), b.Roster.Epoch()), cmp.Compare(a.Applied, b.Applied))
}

// open begins the next epoch after a member's last applied turn, and admits all who are waiting.
func (t *Table) open(opener *conn, from wire.Resume) {
	step := from.Applied.End()
	t.isOpen, t.rules = true, opener.hello.Rules
	t.sealed, t.origin, t.record = from.Applied, t.now-step.Time(), wire.NewRecord(step)
	t.roster = from.Roster.Clone()
	t.roster.BeginEpoch(step, uint64(opener.hello.Ping.Sent))
	t.coming = t.roster.Clone()
	t.accounts = map[wire.MemberID]*account{}
	for _, member := range t.roster.Members {
		t.openAccount(member.ID)
	}
	for _, c := range t.conns {
		t.admit(c)
	}
	t.notePresence()
	t.shareHistory()
}

// close forgets the table and hangs up on everyone, so that those who come back reopen it.
func (t *Table) close() {
	for _, c := range t.conns {
		t.drop(c)
	}
	*t = Table{now: t.now, out: t.out}
}
