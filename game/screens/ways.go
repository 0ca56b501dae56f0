package screens

import (
	"topple/assets"
	"topple/game/ui"
	"topple/table"
)

// The ways on from results and the podium. These screens come up while players are still pressing
// Space or A to throw, so the focus starts only on what such a press may safely do.

// drawWays draws a row of ways on, and then the way out. A player who waits for the leader is told so.
func (t *tableScreen) drawWays(row ui.Rect, ways []entry, waits bool) {
	u := t.game.UI
	ways = append(ways, entry{"Leave", assets.IconClose, t.leave})
	if u.Resting = waits; waits {
		buttons := row.CutRight(ui.Stack(len(ways), 18*ui.Grid, ui.Gap), ui.Space)
		u.Text(row, t.leaderName()+" chooses what comes next", ui.Body.In(ui.Muted))
		row = buttons
	}
	row = row.Centered(ui.Stack(len(ways), 38*ui.Grid, ui.Gap), row.H)
	for i, way := range ways {
		button := way.button()
		button.Primary = i == 0 && !waits
		if u.Button(row.Column(i, len(ways), ui.Gap), button) && !t.game.Deaf() {
			way.do()
		}
	}
}

func (t *tableScreen) leaderName() string {
	for seat := range t.frame.View.Seats {
		if s := &t.frame.View.Seats[seat]; t.isLeader(s) {
			return s.Name
		}
	}
	return "The leader"
}

// isLeader reports whether a seat is that of the first player at the leader's computer.
func (t *tableScreen) isLeader(s *table.SeatView) bool {
	return s.Seated && s.Level == table.Human && s.Member == t.frame.Leader && s.Slot == 0
}
