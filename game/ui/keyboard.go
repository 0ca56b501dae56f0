package ui

import (
	"topple/assets"
	"topple/game/input"
	"topple/game/paint"
)

// keyboard lets a gamepad fill in a Field. While it is open it takes all input.
type keyboard struct {
	field   *Field
	focus   Focus
	shifted bool
	shown   bool // the press that opened it is past
}

const keysToRow = 10

// keyRows holds the plain and the shifted keys: enough for a name, an address or an invite.
var keyRows = map[bool]string{
	false: "1234567890" + "qwertyuiop" + "asdfghjkl:" + "zxcvbnm./-",
	true:  "!?#%&=[]_+" + "QWERTYUIOP" + "ASDFGHJKL'" + "ZXCVBNM,@*",
}

func (u *UI) drawKeyboard() {
	k := &u.keyboard
	if k.field == nil {
		return
	}
	if !k.shown {
		k.shown = true
		return
	}
	u.Attend(&k.focus)
	u.Batch.Fill(u.Batch.Bounds(), paint.Ink.Fade(0.92))
	inside := u.Card(u.Bounds.Centered(Stack(keysToRow, 7*Grid, Gap)+2*Padding, Stack(6, RowHeight, Gap)+Gap+2*Padding))
	u.willType = true
	k.field.take(u.Input.Typing)
	k.field.edit(u.Input)
	u.drawField(inside.CutTop(RowHeight, Space), k.field, State{Focused: true})
	for keys := keyRows[k.shifted]; keys != ""; keys = keys[keysToRow:] {
		row := inside.Row()
		for i := range keysToRow {
			if key := keys[i : i+1]; u.Button(row.Column(i, keysToRow, Gap), Button{Label: key}) {
				k.field.insert(key)
			}
		}
	}
	u.keyboardCommands(inside.Row())
}

func (u *UI) keyboardCommands(row Rect) {
	k, in := &u.keyboard, u.Input
	key := func(i int, b Button) bool { return u.Button(row.Column(i, 5, Gap), b) }
	if key(0, Button{Label: "Shift", Selected: k.shifted}) {
		k.shifted = !k.shifted
	}
	if key(1, Button{Label: "Paste"}) {
		in.Paste()
	}
	if key(2, Button{Label: "Space"}) || in.AnyPad(input.PadY).Pressed {
		k.field.insert(" ")
	}
	if key(3, Button{Label: "Erase"}) || in.AnyPad(input.PadX).Repeated {
		k.field.erase(-1, false)
	}
	if key(4, Button{Label: "Done", Icon: With(assets.IconCheck)}) || in.Action(input.Back).Pressed || in.Action(input.Menu).Pressed {
		k.field = nil
	}
}

// CloseKeyboard puts away the gamepad's keyboard, whose field has gone with its screen.
func (u *UI) CloseKeyboard() { u.keyboard.field = nil }
