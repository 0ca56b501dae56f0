package screens

import (
	"context"

	"topple/game/register"
	"topple/game/ui"
)

// linksRow is the setting that has the desktop open links and replay files in this program.
type linksRow struct {
	game          *Game
	claimed, busy bool
}

func newLinksRow(g *Game) *linksRow {
	row := &linksRow{game: g}
	row.change(func(context.Context) error { return nil })
	return row
}

// change does something to the claim, and then shows what the desktop says of it.
func (l *linksRow) change(change func(context.Context) error) {
	l.busy = true
	l.game.Go(func(ctx context.Context) func() {
		err := change(context.WithoutCancel(ctx)) // half a claim is worse than a short wait to quit
		claimed := register.Claimed()
		return func() {
			if l.claimed, l.busy = claimed, false; err != nil {
				l.game.Tell("That did not work", err)
			}
		}
	})
}

func (l *linksRow) draw(u *ui.UI, row ui.Rect) {
	if !u.Toggle(row, "Open links in Topple", "A click on a topple:// link or a .topple file starts the game.", l.claimed) || l.busy {
		return
	}
	if l.claimed = !l.claimed; l.claimed {
		l.change(register.Claim)
	} else {
		l.change(register.Release)
	}
}
