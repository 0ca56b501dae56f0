package relay

import (
	"slices"
	"time"

	"golang.org/x/time/rate"

	"topple/net/wire"
)

const (
	// silentFor is how long a connection may say nothing before it is closed.
	silentFor = 30 * time.Second
	// heldFor is how long an absent member keeps its place, or heldWhenFull if a newcomer needs it.
	heldFor      = 5 * time.Minute
	heldWhenFull = 30 * time.Second
)

// account is what the relay notes about a member across its connections.
type account struct {
	plays, starts *rate.Limiter
	lastStep      wire.Step // of its latest play
	seen          time.Duration
	repairs       repairCount
}

func (t *Table) openAccount(id wire.MemberID) {
	t.accounts[id] = &account{plays: rate.NewLimiter(playRate, playBurst), starts: rate.NewLimiter(startRate, startBurst), seen: t.now}
}

// clock is the present in the form that limiters take.
func (t *Table) clock() time.Time { return time.Unix(0, int64(t.now)) }

// admit gives a connection its place in the roster, or refuses it.
func (t *Table) admit(c *conn) {
	secret := c.hello.Secret.Hash()
	known := t.coming.MemberWith(secret)
	switch {
	case c.hello.Rules < t.rules:
		t.refuse(c, wire.UpdateGame)
	case c.hello.Rules > t.rules:
		t.refuse(c, wire.UpdateOthers)
	case known != nil:
		if old := t.connOf(known.ID); old != nil {
			t.drop(old)
		}
		t.enter(c, known.ID)
	case slices.Contains(t.coming.Kicked, secret):
		t.refuse(c, wire.YouWereKicked)
	case t.coming.Locked:
		t.refuse(c, wire.TableLocked)
	case !t.makeRoom(c.hello.Watch):
		t.refuse(c, wire.TableFull)
	default:
		id := t.coming.LastID + 1
		t.change(wire.Change{Kind: wire.Joined, Member: id, Watcher: c.hello.Watch, Secret: &secret})
		t.openAccount(id)
		t.enter(c, id)
	}
}

func (t *Table) enter(c *conn, id wire.MemberID) {
	c.member = id
	c.welcome = t.waiterFor(c.hello.Resume)
	c.hello.Resume = nil
	t.accounts[id].seen = c.heard
	t.tryWelcome(c)
}

// makeRoom reports whether one more player, or watcher, fits, if need be in place of one long gone.
func (t *Table) makeRoom(watcher bool) bool {
	if t.coming.Room(watcher) == 0 {
		gone, since := wire.Relay, t.now-heldWhenFull
		for _, member := range t.coming.Members {
			if seen := t.accounts[member.ID].seen; member.Watcher == watcher && seen < since {
				gone, since = member.ID, seen
			}
		}
		t.dismiss(gone, wire.Left)
	}
	return t.coming.Room(watcher) > 0
}

// dismiss takes a member off the roster, and closes its connection.
func (t *Table) dismiss(id wire.MemberID, how wire.ChangeKind) {
	if t.coming.Member(id) == nil {
		return
	}
	t.change(wire.Change{Kind: how, Member: id})
	delete(t.accounts, id)
	if c := t.connOf(id); c != nil {
		t.drop(c)
	}
}

// expel tells a member why it must go, and dismisses it.
func (t *Table) expel(id wire.MemberID, how wire.ChangeKind, reason wire.Reason) {
	if c := t.connOf(id); c != nil {
		t.send(c, wire.Refusal{Reason: reason})
	}
	t.dismiss(id, how)
}

// notePresence marks who is away and who is back, and passes on the lead of one who is away.
func (t *Table) notePresence() {
	for _, c := range t.conns {
		if account := t.accounts[c.member]; account != nil {
			account.seen = c.heard
		}
		if t.now-c.heard > silentFor {
			t.drop(c)
		}
	}
	for i := len(t.coming.Members) - 1; i >= 0; i-- {
		t.notePresenceOf(t.coming.Members[i])
	}
	t.passLead()
}

func (t *Table) notePresenceOf(member wire.Member) {
	silence := t.now - t.accounts[member.ID].seen
	away := silence > patience || t.connOf(member.ID) == nil
	switch {
	case silence > heldFor:
		t.dismiss(member.ID, wire.Left)
	case away && !member.Away:
		t.change(wire.Change{Kind: wire.Away, Member: member.ID})
	case !away && member.Away:
		t.change(wire.Change{Kind: wire.Back, Member: member.ID})
	}
}

// passLead gives the lead to the longest-seated player who is here, if the leader is not.
func (t *Table) passLead() {
	if leader := t.coming.Member(t.coming.Leader); leader != nil && !leader.Away {
		return
	}
	for _, member := range t.coming.Members {
		if !member.Watcher && !member.Away {
			t.change(wire.Change{Kind: wire.Led, Member: member.ID})
			return
		}
	}
}

// plays reports whether a connection is that of a player who is here and has a world.
func (t *Table) plays(c *conn) bool {
	member := t.coming.Member(c.member)
	return member != nil && !member.Watcher && !member.Away && c.subscribed && !c.welcome.waiting
}

func (t *Table) kick(c *conn, id wire.MemberID) {
	if c.member == t.coming.Leader && id != c.member && t.coming.Member(id) != nil {
		t.expel(id, wire.Kicked, wire.YouWereKicked)
		t.lock(c, true)
	}
}

func (t *Table) lock(c *conn, locked bool) {
	if c.member != t.coming.Leader || locked == t.coming.Locked {
		return
	}
	change := wire.Change{Kind: wire.Unlocked}
	if locked {
		change.Kind = wire.Locked
	}
	t.change(change)
}
