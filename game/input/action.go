package input

import "github.com/hajimehoshi/ebiten/v2"

// An Action is something done in a menu, by keyboard or by any gamepad.
type Action int

// The actions.
const (
	Up Action = iota
	Down
	Left
	Right
	Accept
	Back
	Menu
)

var bindings = [...]struct {
	keys []ebiten.Key
	pad  PadButton
}{
	Up:     {[]ebiten.Key{ebiten.KeyArrowUp}, PadUp},
	Down:   {[]ebiten.Key{ebiten.KeyArrowDown}, PadDown},
	Left:   {[]ebiten.Key{ebiten.KeyArrowLeft}, PadLeft},
	Right:  {[]ebiten.Key{ebiten.KeyArrowRight}, PadRight},
	Accept: {[]ebiten.Key{ebiten.KeyEnter, ebiten.KeyNumpadEnter, ebiten.KeySpace}, PadA},
	Back:   {[]ebiten.Key{ebiten.KeyEscape}, PadB},
	Menu:   {[]ebiten.Key{ebiten.KeyEscape}, PadStart},
}

// Action returns an action as a button. The left stick gives the four directions too.
func (in *Input) Action(action Action) Button {
	b := in.AnyPad(bindings[action].pad)
	if !in.Alt() { // Alt+Enter and the like belong to the window
		for _, key := range bindings[action].keys {
			b = b.or(in.keys[key])
		}
	}
	if action <= Right {
		for i := range in.Pads {
			b = b.or(in.Pads[i].pushes[action])
		}
	}
	return b
}

// Sideways returns -1 or 1 when left or right is pressed or repeats, and else 0.
func (in *Input) Sideways() int {
	return oneIf(in.Action(Right).Repeated) - oneIf(in.Action(Left).Repeated)
}

func oneIf(holds bool) int {
	if holds {
		return 1
	}
	return 0
}
