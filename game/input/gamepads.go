package input

import (
	"fmt"
	"os"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"topple/game/paint"
)

// layoutsVariable adds gamepad layouts, as it does for SDL. Steam sets it.
const layoutsVariable = "SDL_GAMECONTROLLERCONFIG"

func addLayouts() error {
	if _, err := ebiten.UpdateStandardGamepadLayoutMappings(os.Getenv(layoutsVariable)); err != nil {
		return fmt.Errorf("%s holds no gamepad layout: %w", layoutsVariable, err)
	}
	return nil
}

// gamepads reads a desktop's gamepads. Each keeps its slot, and so its seat, when others are unplugged.
type gamepads struct {
	slots  [MaxPads]padSlot
	ids    []ebiten.GamepadID
	warned bool // of one whose layout is unknown
}

type padSlot struct {
	id   ebiten.GamepadID
	used bool
}

func (g *gamepads) read(r *Reading) {
	g.ids = ebiten.AppendGamepadIDs(g.ids[:0])
	// Ebiten polls them whichever window is in front, and they should not play in one that is behind.
	if !r.Unfocused {
		g.warnOfUnknown(r)
	}
	g.place(g.ids, ebiten.IsStandardGamepadLayoutAvailable)
	for i, slot := range g.slots {
		if r.Pads[i].Connected = slot.used; slot.used && !r.Unfocused {
			readPad(&r.Pads[i], slot.id)
		}
	}
}

// warnOfUnknown waits for a press, since wheels, pedals and some keyboards are listed as gamepads too.
func (g *gamepads) warnOfUnknown(r *Reading) {
	for _, id := range g.ids {
		if !g.warned && !ebiten.IsStandardGamepadLayoutAvailable(id) && ebiten.IsGamepadButtonPressed(id, ebiten.GamepadButton0) {
			g.warned = true
			r.Err = fmt.Errorf("the buttons of %s are not known; set %s to its layout", ebiten.GamepadName(id), layoutsVariable)
		}
	}
}

// place frees the slots of gamepads that have gone, and gives one to each newcomer that can play.
func (g *gamepads) place(plugged []ebiten.GamepadID, playable func(ebiten.GamepadID) bool) {
	for i, slot := range g.slots {
		if !slices.Contains(plugged, slot.id) {
			g.slots[i] = padSlot{}
		}
	}
	for _, id := range plugged {
		if free := slices.Index(g.slots[:], padSlot{}); free >= 0 && !slices.Contains(g.slots[:], padSlot{id, true}) && playable(id) {
			g.slots[free] = padSlot{id, true}
		}
	}
}

func readPad(r *PadReading, id ebiten.GamepadID) {
	axis := func(a ebiten.StandardGamepadAxis) float64 { return ebiten.StandardGamepadAxisValue(id, a) }
	r.Stick = paint.Pt(axis(ebiten.StandardGamepadAxisLeftStickHorizontal), axis(ebiten.StandardGamepadAxisLeftStickVertical))
	r.RightStick = paint.Pt(axis(ebiten.StandardGamepadAxisRightStickHorizontal), axis(ebiten.StandardGamepadAxisRightStickVertical))
	for button := range padButtons {
		r.Buttons[button].Down = ebiten.IsStandardGamepadButtonPressed(id, button)
	}
}
