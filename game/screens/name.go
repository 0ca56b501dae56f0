package screens

import (
	"topple/game/settings"
	"topple/game/ui"
	"topple/table"
)

// nameField edits the player's name, wherever it is asked for.
type nameField struct {
	game  *Game
	field ui.Field
}

func newNameField(g *Game) nameField {
	n := nameField{g, ui.Field{Name: "Your name", Placeholder: "Player", Limit: table.MaxNameBytes}}
	n.field.Set(g.Name())
	return n
}

// askName returns a dialog's field for a player who has no name yet, and else nil. Enter goes on to the answers.
func (g *Game) askName() func(*ui.UI, ui.Rect) {
	if g.Name() != "" {
		return nil
	}
	n := newNameField(g)
	return func(u *ui.UI, row ui.Rect) {
		if n.edit(u, row) {
			u.Refocus()
		}
	}
}

func (n *nameField) draw(u *ui.UI, row ui.Rect) { n.edit(u, row) }

func (n *nameField) edit(u *ui.UI, row ui.Rect) (entered bool) {
	was := n.field.Text()
	entered = u.Field(u.Labelled(row, n.field.Name, "", formControl), &n.field)
	if name := n.field.Text(); name != was {
		n.game.options.Name = ""
		n.game.Settings.Change(func(s *settings.Settings) { s.Name = name })
	}
	return entered
}
