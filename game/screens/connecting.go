package screens

import (
	"topple/game/session"
	"topple/game/shell"
	"topple/game/ui"
	"topple/table"
)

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
