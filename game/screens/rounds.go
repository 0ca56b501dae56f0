package screens

import (
	"context"
	"strconv"

	"topple/game/shell"
	"topple/game/ui"
	"topple/scenes"
	"topple/table/replay"
)

// ReplayOpening returns what shows a replay: its viewer, or the choice of its rounds. It needs no window.
func ReplayOpening(file replay.File) (Opening, error) {
	show := func(g *Game) { g.Push(&roundsScreen{game: g, rounds: file.Rounds}) }
	if len(file.Rounds) == 1 {
		v, err := newViewer(file.Rounds[0])
		if err != nil {
			return nil, err
		}
		show = func(g *Game) { g.showViewer(v) }
	}
	return func(g *Game) {
		if show(g); file.Flaw != replay.Sound {
			g.Warn(file.Flaw)
		}
	}, nil
}

func readReplay(file replay.File, err error) (Opening, error) {
	if err != nil {
		return nil, err
	}
	return ReplayOpening(file)
}

func (g *Game) watchRound(round replay.Round) {
	g.watch(func(context.Context) (replay.Round, error) { return round, nil })
}

// roundsScreen offers the rounds of one table.
type roundsScreen struct {
	shell.Widgets
	game   *Game
	rounds []replay.Round
	scroll ui.Scroll
}

func (s *roundsScreen) Draw(a *shell.App) {
	page, _, back := a.UI.Page(count(len(s.rounds), "round"), 128*ui.Grid, 72*ui.Grid)
	if back {
		a.Pop(s)
	}
	drawPosters(a.UI, page, &s.scroll, len(s.rounds), s.drawTile)
}

func (s *roundsScreen) titleOf(i int) string {
	if scene, found := scenes.Builtin(s.rounds[i].Setup.Scene); found {
		return scene.Label()
	}
	return "Custom tower"
}

func (s *roundsScreen) drawTile(i int, r ui.Rect, cells ui.Cells) {
	round, c := &s.rounds[i], preview{}
	if s.scroll.Shows(r) {
		c = preview{round, modes[round.Setup.Mode].title, replay.Clock(round.End().Step)}
	}
	if s.game.drawPoster(r, cells, ui.Tile{Label: strconv.Itoa(i+1) + ". " + s.titleOf(i), First: i == 0}, c) {
		s.game.watchRound(*round)
	}
}
