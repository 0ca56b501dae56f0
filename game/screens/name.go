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

func (n *nameField) draw(u *ui.UI, row ui.Rect) {
	was := n.field.Text()
	u.Field(u.Labelled(row, n.field.Name, "", formControl), &n.field)
	if name := n.field.Text(); name != was {
		n.game.options.Name = ""
		n.game.Settings.Change(func(s *settings.Settings) { s.Name = name })
	}
}
