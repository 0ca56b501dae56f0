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
