package screens

import (
	"topple/assets"
	"topple/game/ui"
)

// An entry is one button of a menu.
type entry struct {
	label string
	icon  assets.Icon
	do    func() // nil disables it
}

func (e entry) button() ui.Button {
	return ui.Button{Label: e.label, Icon: ui.With(e.icon), Disabled: e.do == nil}
}

// drawEntries shares a row among some entries.
func drawEntries(u *ui.UI, row ui.Rect, entries []entry) {
	for i, e := range entries {
		if u.Button(row.Column(i, len(entries), ui.Gap), e.button()) {
			e.do()
		}
	}
}
