package screens

import (
	"errors"

	"topple/game/session"
	"topple/scenes"
	"topple/table"
)

// A choice is a game to start.
type choice struct {
	mode  scenes.Mode
	scene *scenes.Scene // built in or not; nil leaves it to the table
	bots  int           // to add first
	level table.Level
}

func (c choice) moves() (moves []table.Move, err error) {
	for range c.bots {
		moves = append(moves, table.AddBot(c.level))
	}
	if c.scene == nil {
		return append(moves, table.Start(c.mode, "")), nil
	}
	if builtin, _ := scenes.Builtin(c.scene.Name); builtin == c.scene {
		return append(moves, table.Start(c.mode, c.scene.Name)), nil
	}
	// A table passes over a start that it cannot make, so the reason has to be found here.
	if _, err := table.NewRound(table.SetupFor(c.mode, c.scene, table.MaxSeats)); err != nil {
		return nil, err
	}
	upload, err := table.UploadScene(c.scene)
	return append(append(moves, upload...), table.StartCustom(c.mode, c.scene)), err
}

// play starts a game at the current table, or else at a new solo one.
func (g *Game) play(c choice) {
	t := g.currentTable()
	moves, err := c.moves()
	if err == nil && t != nil {
		err = t.mayStart(c.mode)
	}
	switch {
	case err != nil:
		g.Tell("That cannot be played", err)
	case t != nil:
		t.moveOn(t.lineUp(c.mode, moves)...)
	default:
		t = g.newTable(false, session.Solo)
		t.session.Play(t.lineUp(c.mode, moves)...)
		g.Push(&connectingScreen{game: g, table: t, failure: "The game did not start", round: 1})
	}
}

func (t *tableScreen) mayStart(mode scenes.Mode) error {
	switch {
	case t.leads():
		return nil
	case t.mine() == 0:
		return errors.New("only someone who has a seat can change the game")
	case mode != scenes.Free || t.frame.View.Mode != scenes.Free:
		return errors.New("only the table's leader can start a game; during Free play, anyone can change its scene")
	}
	return nil
}

// alone reports whether the player has nobody to play against, apart from stand-ins.
func (t *tableScreen) alone() bool {
	return t.seated().Count() < 2 || t.standIns && t.people().Count() < 2
}

// lineUp has the last game's stand-ins leave before the moves that start another. Otherwise they
// would take turns in the player's next level.
func (t *tableScreen) lineUp(mode scenes.Mode, start []table.Move) (moves []table.Move) {
	alone := t.alone()
	for seat := range table.Seat(table.MaxSeats) {
		if alone && (t.seated() &^ t.people()).Has(seat) {
			moves = append(moves, table.RemoveBot(seat))
		}
	}
	t.standIns = alone && playsCups(mode)
	return append(moves, start...)
}

// moveOn asks for another round, and goes back to the table to wait for it.
func (t *tableScreen) moveOn(moves ...table.Move) {
	t.session.Play(moves...)
	t.doneWith = t.frame.View.Round
	t.game.PopTo(t)
}

func (t *tableScreen) backToLobby() { t.moveOn(t.lineUp(scenes.Free, []table.Move{table.Lobby()})...) }

func (t *tableScreen) chooseGame() { t.game.Push(newChoose(t.game, t.frame.View.Mode)) }

// chooseMatch offers Rush first, as the mode that suits any party.
func (t *tableScreen) chooseMatch() { t.game.Push(newChoose(t.game, scenes.Rush)) }

func (t *tableScreen) mayRebuild() bool { return t.frame.View.Cup.Rounds == 0 && !t.watching }

func (t *tableScreen) rebuild() {
	if t.mayRebuild() {
		t.moveOn(table.Rebuild(t.frame.View.Round))
	}
}
