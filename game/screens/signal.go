package screens

import (
	"strconv"
	"time"

	"topple/assets"
	"topple/game/paint"
	"topple/game/session"
	"topple/game/ui"
	"topple/table"
)

// A signal is how good one person's connection is.
type signal struct {
	roundTrip time.Duration
	lost      bool
}

// network returns the frame that tells of the table's connections, or nil at a solo table.
func (t *tableScreen) network() *session.Frame {
	if t.online() {
		return &t.frame
	}
	return nil
}

// signalOf is known for a seat that a person holds at a table with a network.
func signalOf(network *session.Frame, seat table.Seat) (s signal, known bool) {
	if network == nil {
		return signal{}, false
	}
	holder := &network.View.Seats[seat]
	for _, peer := range network.Members {
		if peer.ID == holder.Member && holder.Level == table.Human {
			// The table cannot tell this computer that it is the one that is away.
			return signal{peer.RoundTrip, holder.Away || peer.ID == network.Me && network.Status != session.Live}, true
		}
	}
	return signal{}, false
}

const fullBars = 3

// bars grades a connection. Past the last limit, corrections are large enough to notice.
func (s signal) bars() int {
	switch {
	case s.lost:
		return 0
	case s.roundTrip < 120*time.Millisecond:
		return fullBars
	case s.roundTrip < 280*time.Millisecond:
		return 2
	}
	return 1
}

func (s signal) String() string {
	if s.lost {
		return "—"
	}
	return strconv.FormatInt(s.roundTrip.Milliseconds(), 10) + " ms"
}

func (s signal) draw(u *ui.UI, r ui.Rect) {
	lit := [...]paint.Color{ui.Bad, ui.Bad, paint.Gold, ui.Good}[s.bars()]
	for bar := range fullBars {
		c := lit
		if bar >= s.bars() {
			c = lit.Fade(0.25)
		}
		u.Icon(r, assets.IconSignal1+assets.Icon(bar), r.W, c)
	}
}

// drawConnection draws this computer's own signal on a chip.
func drawConnection(u *ui.UI, r ui.Rect, s signal) {
	u.Chip(r)
	r = r.Pad(1.5*ui.Grid, 0)
	s.draw(u, r.CutLeft(ui.IconSize, ui.Gap/2))
	u.Text(r, s.String(), ui.Tag.Centered())
}
