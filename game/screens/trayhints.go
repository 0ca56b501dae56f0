package screens

import (
	"strconv"

	"topple/game/input"
	"topple/game/shell"
	"topple/game/ui"
	"topple/scenes"
	"topple/table"
)

const (
	hintedThrows   = 3   // hints stay for a player's first few throws
	refusalSeconds = 1.5 // how long it says why a throw was refused
)

var (
	mouseHints = []ui.Hint{{Key: "Drag", Does: "Pull back and let go"}, {Key: "Wheel", Does: "Slide up and down"}, {Key: "Click", Does: "Throw at a spot"}}
	keyHints   = []ui.Hint{{Key: "↑ ↓", Does: "Angle"}, {Key: "← →", Does: "Power"}, {Key: "W S", Does: "Slide"}, {Key: "Space", Does: "Throw"}, {Key: "1–4", Does: "Ball"}}
	padHints   = []ui.Hint{{Key: "Left stick", Does: "Aim"}, {Key: "Right stick", Does: "Slide"}, {Key: "A", Does: "Throw"}, {Key: "RB", Does: "Ball"}}
	sofaHints  = []ui.Hint{{Key: "A", Does: "Another gamepad takes a seat"}}
)

// A lesson is a set of hints, which shows until the player has made a few throws under it.
type lesson struct {
	device input.Device // all gamepads are one
	whole  bool         // with the last hint, which not every mode has a use for
}

func lessonFor(device input.Device, mode scenes.Mode) lesson {
	return lesson{min(device, input.FirstPad), mode == scenes.Free || device != input.Mouse && mode != scenes.Demolition}
}

func (l lesson) hints() []ui.Hint {
	hints := [...][]ui.Hint{input.Mouse: mouseHints, input.Keyboard: keyHints, input.FirstPad: padHints}[l.device]
	if l.whole {
		return hints
	}
	return hints[:len(hints)-1]
}

// drawHints draws one line over the tray: why a throw was refused, whose turn it is, or how to play.
func (h *hud) drawHints(u *ui.UI, t *tableScreen, row ui.Rect) {
	view := &t.frame.View
	lesson := lessonFor(u.Input.Last, view.Mode)
	var hints []ui.Hint
	switch {
	case h.refusal != nil && u.Time-h.refusedAt < refusalSeconds:
		drawRemark(u, row, shell.Sentence(h.refusal))
	case view.TurnLeft > 0 && view.Turn != table.NoSeat && (t.game.practice[lesson] > 0 || !t.mine().Has(view.Turn)):
		drawRemark(u, row, t.whoseTurn(view.Turn)+" · "+strconv.Itoa(wholeSeconds(view.TurnLeft)))
	case t.mine() == 0:
	case t.game.practice[lesson] < hintedThrows:
		hints = lesson.hints()
	case view.Mode == scenes.Free && t.sofa.HasSparePad(u.Input, view, t.frame.Me):
		hints = sofaHints
	}
	if hints != nil {
		drawHintRow(u, row, hints)
	}
}

func drawHintRow(u *ui.UI, row ui.Rect, hints []ui.Hint) ui.Rect {
	plate := row.Centered(u.HintsWidth(hints)+ui.Space, row.H)
	u.Chip(plate)
	u.Hints(plate.Pad(ui.Gap/2, 0), hints)
	return plate
}

func drawRemark(u *ui.UI, row ui.Rect, text string) {
	plate := row.Centered(u.Width(text, ui.Tag)+2*ui.Space, row.H)
	u.Chip(plate)
	u.Text(plate, text, ui.Tag.Centered())
}
