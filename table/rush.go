package table

import (
	"topple/physics"
	"topple/scenes"
)

// rush is a race for points, in waves of fresh towers with a few balls each.
type rush struct{}

// open fills every seat's stock, so that someone who joins in mid-wave can throw at once.
func (rush) open(t *Table) {
	r := &t.State.Round
	r.Doubled = false
	last := r.lowest(&r.Scores)
	for seat := range Seat(MaxSeats) {
		special := [...]scenes.BallKind{scenes.Iron, scenes.Rubber}[r.Wave&1]
		if last.Has(seat) || r.Wave == 0 && r.Players[seat].Trailing {
			special = scenes.Bomb
		}
		r.Stocks[seat] = Stock{scenes.Wooden: uint8(t.rules().Rush.Balls)}
		r.Stocks[seat][special] = 1
	}
}

func (m rush) referee(t *Table) {
	r := &t.State.Round
	if double := seconds(t.rules().Rush.Double); !r.Doubled && double > 0 && r.phaseAge() >= m.length(t)-double {
		r.Doubled = true
		t.announce(Doubled, NoSeat)
	}
	armed := r.seatsWhere(func(seat Seat) bool { return !r.Players[seat].Away && !r.Stocks[seat].Empty() })
	spent := armed == 0 && r.Quiet >= quietSteps && r.present() != 0
	if r.phaseAge() >= m.length(t) || r.Standing.Scoring == 0 || spent {
		t.settle()
	}
}

func (rush) settled(t *Table) {
	r := &t.State.Round
	if r.Wave+1 < t.rules().Rush.Waves {
		r.Wave++
		t.buildTowers()
		return
	}
	r.Winners = r.highest(&r.Scores)
	t.finish()
}

func (rush) length(t *Table) physics.Step { return seconds(t.rules().Rush.Wave) }

func (rush) stock(t *Table, seat Seat) Stock { return t.State.Round.Stocks[seat] }

func (rush) spend(t *Table, seat Seat, ball scenes.BallKind) { t.State.Round.Stocks[seat].take(ball) }

func (rush) reload(t *Table, _ Seat) physics.Step { return seconds(t.rules().Rush.Reload) }
