package screens

import (
	"strconv"

	"topple/game/shell"
	"topple/game/ui"
	"topple/table/replay"
)

// roundsScreen offers the rounds of one table.
type roundsScreen struct {
	shell.Widgets
	game   *Game
	rounds []replay.Round
	scroll ui.Scroll
}

func (s *roundsScreen) Draw(a *shell.App) {
	page, _, back := fittedPage(a.UI, count(len(s.rounds), "round"), len(s.rounds))
	if back {
		a.Pop(s)
	}
	drawGallery(a.UI, page, &s.scroll, len(s.rounds), s.drawTile)
}

func (s *roundsScreen) drawTile(i int, r ui.Rect, cells ui.Cells) {
	round, c := &s.rounds[i], preview{}
	if s.scroll.Shows(r) {
		c = preview{round, modes[round.Setup.Mode].title, replay.Clock(round.End().Step)}
	}
	if s.game.drawPoster(r, cells, ui.Tile{Label: strconv.Itoa(i+1) + ". " + sceneOf(round), First: i == 0}, c) {
		s.game.watchRound(*round)
	}
}
