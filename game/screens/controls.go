package screens

import (
	"strings"

	"topple/assets"
	"topple/game/paint"
	"topple/game/shell"
	"topple/game/ui"
)

var controlDevices = [...]entry{
	{label: "Mouse", icon: assets.IconMouse}, {label: "Keyboard", icon: assets.IconKeyboard}, {label: "Gamepad", icon: assets.IconGamepad},
}

// controlRows give each action by mouse, keyboard and gamepad. The keyboard's are keys, apart by spaces.
var controlRows = [...][4]string{
	{"Aim", "Press and pull back", "↑ ↓ ← →", "Left stick or D-pad"},
	{"Throw", "Let go", "Space", "A or right trigger"},
	{"Cancel", "Right-click", "Esc", ""},
	{"Slide launcher", "Wheel, or click its rail", "W S", "Right stick"},
	{"Change ball", "Right-click", "1 2 3 4", "Bumpers"},
	{"Rebuild or retry", "Its button", "R", "Y"},
	{"Take another seat", "Click", "Enter", "A"},
	{"Players, menu", "The top corners", "Tab Esc", "Select, Start"},
	{"Network figures", "In the menu", "F3", "In the menu"},
}

// controlsScreen lists the controls of play.
type controlsScreen struct{ shell.Widgets }

func (c *controlsScreen) Draw(a *shell.App) {
	u := a.UI
	page, _, back := u.Page("Controls", 88*ui.Grid, float64(1+len(controlRows))*ui.SmallRow)
	if back {
		a.Pop(c)
	}
	cell := func(row ui.Rect, column int) ui.Rect { return row.Pad(ui.Space, 0).Column(column, 4, ui.Gap) }
	heads := page.CutTop(ui.SmallRow, 0)
	for i, device := range controlDevices {
		head := cell(heads, i+1)
		u.Icon(head.CutLeft(ui.IconSize, ui.Gap), device.icon, ui.IconSize, paint.Accent)
		u.Text(head, device.label, ui.Strong)
	}
	for i, texts := range controlRows {
		row := page.CutTop(ui.SmallRow, 0)
		if i%2 == 0 {
			u.Well(row)
		}
		u.Text(cell(row, 0), texts[0], ui.Tag)
		u.Text(cell(row, 1), texts[1], ui.Caption.In(paint.Cream))
		u.Text(cell(row, 3), texts[3], ui.Caption.In(paint.Cream))
		keys := cell(row, 2)
		for key := range strings.FieldsSeq(texts[2]) {
			u.KeyCap(keys.CutLeft(u.KeyWidth(key), ui.Gap/2), key)
		}
	}
}
