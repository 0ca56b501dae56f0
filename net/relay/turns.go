package relay

import (
	"cmp"
	"slices"
	"time"

	"topple/net/wire"
)

const (
	// horizon is how far ahead a play may be addressed. An honest one is at most a margin ahead.
	horizon wire.Step = 60
	// A member's plays may cost playRate bytes of record a second (about 120 throws), and playBurst at
	// once, which holds the largest custom scene.
	playRate  = 8 << 10
	playBurst = 512 << 10
	// aimEvery is the least time between one member's aim previews. Faster ones are dropped.
	aimEvery = 50 * time.Millisecond
	// qualityEvery is the number of turns between reports of everyone's round trip.
	qualityEvery = 40
)

// accept queues a member's plays. Only the very next count is taken, so each is taken exactly once.
func (t *Table) accept(c *conn, packet wire.Packet) {
	member, account := t.coming.Member(c.member), t.accounts[c.member]
	for _, play := range packet.Plays {
		if member.Watcher || play.Count != member.Count+1 {
			continue
		}
		if !account.plays.AllowN(t.clock(), play.Cost()) {
			t.refuse(c, wire.TooFast)
			return
		}
		// A play that missed its turn takes the first step of the open one, and none overtakes another.
		open := t.sealed.End()
		if play.Step < open || play.Step > open+horizon {
			play.Step = open
		}
		play.Step, play.Member = max(play.Step, account.lastStep), c.member
		account.lastStep = play.Step
		t.queue(play)
	}
}

// change queues a change of the roster. The relay acts on it at once; members learn of it in the turn.
func (t *Table) change(change wire.Change) {
	t.queue(wire.Play{Step: t.sealed.End(), Member: wire.Relay, Body: change.Encode()})
}

func (t *Table) queue(play wire.Play) {
	t.pending = append(t.pending, play)
	t.coming.Apply(play)
}

// seal closes the open turn and sends it to everyone.
func (t *Table) seal() {
	t.sealed++
	slices.SortStableFunc(t.pending, func(a, b wire.Play) int {
		return cmp.Or(cmp.Compare(a.Step, b.Step), cmp.Compare(a.Member, b.Member))
	})
	turn := wire.Turn{Number: t.sealed}
	turn.Plays, t.pending = wire.SplitPlays(t.pending, t.sealed.End())
	for _, play := range turn.Plays {
		t.roster.Apply(play)
	}
	t.record.Append(turn)
	t.broadcast(turn, nil)
	if t.sealed%qualityEvery == 0 {
		t.broadcast(t.quality(), nil)
	}
}

func (t *Table) quality() wire.Quality {
	quality := wire.Quality{RoundTrips: map[wire.MemberID]uint16{}}
	for _, c := range t.conns {
		if t.plays(c) && len(quality.RoundTrips) < wire.MaxPlayers {
			quality.RoundTrips[c.member] = c.ping.RoundTrip
		}
	}
	return quality
}

func (t *Table) passOn(c *conn, aim wire.Aim) {
	if t.plays(c) && t.now-c.aimed >= aimEvery {
		c.aimed, aim.Member = t.now, c.member
		t.broadcast(aim, c)
	}
}
