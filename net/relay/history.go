package relay

import (
	"time"

	"topple/net/wire"
)

// historyReader is a member's place in fetching the record from before its Welcome.
type historyReader struct {
	wants  bool
	before wire.Step
	had    bool      // it has had a piece,
	lowest wire.Step // which began here
}

// want notes a request. A member only ever reads backwards, so nobody gets one piece twice.
func (r *historyReader) want(want wire.WantHistory) {
	if !r.had || want.Before <= r.lowest {
		r.wants, r.before = true, want.Before
	}
}

// historian is the relay's own place in fetching the record from before a reopening.
type historian struct {
	asks    int
	askedAt time.Duration
}

// shareHistory sends each reader at most one piece a turn, so that history never crowds out play.
func (t *Table) shareHistory() {
	for _, c := range t.conns {
		if !c.history.wants {
			continue
		}
		if piece, held := t.record.Piece(wire.WantHistory{Before: c.history.before}); held {
			c.history = historyReader{had: true, lowest: piece.From}
			t.send(c, piece)
		}
	}
	if t.historian.asks == 0 || t.now-t.historian.askedAt >= patience {
		t.askNextPlayerForHistory()
	}
}

func (t *Table) askNextPlayerForHistory() {
	if _, lacking := t.record.Want(); !lacking {
		return
	}
	for range t.conns {
		t.historian.asks++
		if c := t.conns[t.historian.asks%len(t.conns)]; t.plays(c) {
			t.askForHistory(c)
			return
		}
	}
}

func (t *Table) askForHistory(c *conn) {
	if want, lacking := t.record.Want(); lacking {
		t.historian.askedAt = t.now
		t.send(c, want)
	}
}

func (t *Table) takeHistory(c *conn, piece wire.History) {
	if t.plays(c) && t.record.Prepend(piece) {
		t.askForHistory(c)
		t.welcomeWaiting()
	}
}
