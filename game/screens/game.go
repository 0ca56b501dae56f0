// Package screens is every page of the game, from the title to the podium: a file for each, and for
// each part that they are made of.
//
// A screen shows a session's frames and sends it moves. It keeps no copy of what the table knows, so
// a rollback leaves it nothing to undo. Only a result is kept, once it is certain.
//
// The tableScreen owns a session, and lies under that table's menus and results: start with table.go.
package screens

import (
	"topple/game/clip"
	"topple/game/library"
	"topple/game/shell"
	"topple/scenes"
	"topple/table"
	"topple/table/replay"
)

// Options are what the command line chose, for this run only.
type Options struct {
	Name    string // in place of the settings', unless empty
	Predict *bool  // in place of the settings', unless nil
	Listen  string // where a table hosted here listens; empty for the usual
	// Opened gives links and paths that the desktop hands to the running game. It may be nil.
	Opened <-chan string
}

// A Game is the App with what its screens share.
type Game struct {
	*shell.App
	options    Options
	title      *titleScreen
	thumbnails shell.Pictures[*scenes.Scene]
	covers     shell.Pictures[scenes.Mode]
	practice   map[lesson]int // throws made in this run
	figures    bool           // the F3 panel is up
	posters    shell.Pictures[*replay.Round]
	gif        *gifJob // the one that is being made, if any
}

// New puts the title screen on an App.
func New(app *shell.App, options Options) *Game {
	g := &Game{App: app, options: options, practice: map[lesson]int{}}
	g.thumbnails.Render, g.covers.Render = thumbnail, cover
	g.posters.Render = new(clip.Posters).Render
	g.title = newTitle(g)
	app.OnPaste, app.OnDrop = g.paste, g.drop
	app.Push(g.title)
	return g
}

// Name returns the player's name, which is empty if they have given none.
func (g *Game) Name() string {
	if g.options.Name != "" {
		return table.CleanName(g.options.Name)
	}
	return table.CleanName(g.Settings.Get().Name)
}

func (g *Game) predicts() bool {
	if g.options.Predict != nil {
		return *g.options.Predict
	}
	return g.Settings.Get().Predict
}

// currentTable returns the table that the player is at, or nil.
func (g *Game) currentTable() *tableScreen {
	t, _ := shell.Find[*tableScreen](g.App)
	return t
}

func (g *Game) library() library.Library { return library.In(g.Dir) }
