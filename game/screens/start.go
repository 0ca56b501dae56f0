package screens

import (
	"context"
	"errors"

	"topple/game/session"
	"topple/game/shell"
	"topple/game/ui"
	"topple/net/hosting"
	"topple/net/invite"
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
		t.session.Play(moves...)
		g.PopTo(t)
	default:
		t = g.newTable(false, session.Solo)
		t.session.Play(moves...)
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

// Join connects to a table, without asking.
func (g *Game) Join(to invite.Invite, watch bool) {
	t := g.newTable(watch, func(o session.Options) *session.Session { return session.Join(to, o) })
	t.joined = to
	g.Push(&connectingScreen{game: g, table: t, doing: "Joining the table", detail: to.Addresses[0], failure: "Could not join"})
}

// Host opens a table at a place that was made with these options, and closes the place when done with it.
func (g *Game) Host(host *hosting.Host, options hosting.Options) {
	g.pushHosting().table = g.hostedTable(host, options)
}

func (g *Game) pushHosting() *connectingScreen {
	c := &connectingScreen{game: g, doing: "Opening your table", failure: "Could not host"}
	g.Push(c)
	return c
}

func (g *Game) hostedTable(host *hosting.Host, options hosting.Options) *tableScreen {
	t := g.newTable(false, func(o session.Options) *session.Session {
		o.Open = true
		return session.Join(host.Own(), o)
	})
	t.host, t.relayed = host, options.Relay != "" && options.Listen == ""
	return t
}

// startHosting makes a place for a table, which can take seconds, and then opens it.
func (g *Game) startHosting(options hosting.Options) {
	c := g.pushHosting()
	if options.Internet {
		c.detail = "Asking your router for a port"
	}
	ctx, cancel := context.WithCancel(context.Background())
	c.cancel = cancel
	g.Go(func(context.Context) func() {
		host, err := hosting.Start(ctx, options)
		return func() {
			switch {
			case ctx.Err() == nil && err == nil:
				c.table = g.hostedTable(host, options)
			case ctx.Err() == nil:
				c.fail(err)
			case err == nil:
				g.inBackground(host.Close)
			}
		}
	})
}

func (g *Game) inBackground(work func()) {
	g.Go(func(context.Context) func() {
		work()
		return nil
	})
}

// connectingScreen waits for a table to come alive. Until then the screens behind it stay, so that a
// failure or Cancel leaves the player where they were.
type connectingScreen struct {
	shell.Widgets
	game                   *Game
	doing, detail, failure string
	table                  *tableScreen  // nil while hosting gets ready, and once handed over
	round                  table.RoundID // the first that is worth showing
	cancel                 func()        // stops hosting getting ready
}

func (c *connectingScreen) Tick(a *shell.App) {
	t := c.table
	if t == nil {
		return
	}
	t.session.Frame(&t.frame)
	switch {
	case t.frame.Status == session.Ended:
		c.fail(t.frame.Err)
	case t.frame.Status == session.Live && t.frame.View.Round >= c.round && a.Front() == c:
		c.table = nil
		a.PopTo(c.game.title)
		a.Push(t)
		t.arrive(a)
	}
}

func (c *connectingScreen) fail(err error) {
	c.game.Pop(c)
	c.game.Tell(c.failure, err)
}

func (c *connectingScreen) Draw(a *shell.App) {
	u := a.UI
	if u.Back() {
		a.Pop(c)
	}
	if c.doing == "" { // a solo table is there in a moment, and a card would only flash
		return
	}
	inside := u.Card(u.Bounds.Centered(48*ui.Grid, 32*ui.Grid))
	u.Spinner(inside.CutTop(ui.RowHeight, ui.Space).Centered(ui.RowHeight, ui.RowHeight))
	u.Text(inside.CutTop(4*ui.Grid, 0), c.doing, ui.Large.Centered())
	u.Text(inside.CutTop(3*ui.Grid, 0), c.detail, ui.Caption.Centered())
	if u.Button(inside.CutBottom(ui.RowHeight, 0).Centered(20*ui.Grid, ui.RowHeight), ui.Button{Label: "Cancel"}) {
		a.Pop(c)
	}
}

func (c *connectingScreen) Close(a *shell.App) {
	if c.cancel != nil {
		c.cancel()
	}
	if c.table != nil {
		c.table.Close(a)
	}
}
