package input

import (
	"testing"

	"github.com/hajimehoshi/ebiten/v2"
)

func TestShortcutsFollowTheLayout(t *testing.T) {
	for _, c := range []struct {
		layout string
		key    ebiten.Key
		name   string
		want   rune
	}{
		{"German", ebiten.KeyY, "z", 'z'},
		{"Dvorak", ebiten.KeyPeriod, "v", 'v'},
		{"Dvorak", ebiten.KeyZ, ";", 0},
		{"Russian", ebiten.KeyV, "м", 'v'},
		{"unknown", ebiten.KeyV, "", 'v'},
		{"any", ebiten.KeyEnter, "", 0},
	} {
		if got := letterOn(c.key, c.name); got != c.want {
			t.Errorf("%s, %v: got %q, want %q", c.layout, c.key, got, c.want)
		}
	}
}

func TestGamepadsKeepTheirSlotsAndPedalsTakeNone(t *testing.T) {
	const pedals = 0
	var g gamepads
	playable := func(id ebiten.GamepadID) bool { return id != pedals }
	g.place([]ebiten.GamepadID{pedals, 1, 2, 3, 4, 5, 6, 7, 8}, playable)
	if g.slots[MaxPads-1] != (padSlot{8, true}) {
		t.Errorf("eight gamepads are placed as %v", g.slots)
	}
	g.place([]ebiten.GamepadID{pedals, 2, 9}, playable)
	if want := [MaxPads]padSlot{{9, true}, {2, true}}; g.slots != want {
		t.Errorf("got %v, want %v", g.slots, want)
	}
}

func TestACommitReplacesWhatTheInputMethodDidNotKeep(t *testing.T) {
	m := inputMethod{session: Caret{Before: "Zoe"}}
	m.commit("Zo", "ë")
	m.commit("Zoë", "n")
	if m.commit("Zoë", "ñ"); m.typing != (Typing{Typed: "ëñ", Replaced: 1}) || m.session.Before != "Zoëñ" {
		t.Errorf("the field gets %+v, and the next session %q", m.typing, m.session.Before)
	}
}
