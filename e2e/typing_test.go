package e2e

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"topple/game/towers"
)

// useKorean gives the desktop a real input method, which Shift+Space turns on.
func (d *desktop) useKorean() {
	d.t.Helper()
	need(d.t, "uim-xim")
	// It serves only programs in a Korean locale, for which the plain one will do under that name.
	locales := d.t.TempDir()
	if err := os.Symlink("/usr/lib/locale/C.utf8", filepath.Join(locales, "ko_KR.UTF-8")); err != nil {
		d.t.Fatal(err)
	}
	d.env = append(d.env, "LOCPATH="+locales, "LC_ALL=ko_KR.UTF-8", "XMODIFIERS=@im=uim")
	server := start(d.t, d.env, "stdbuf", "-oL", "uim-xim", "--engine=byeoru")
	eventually(d.t, windowPatience, "the input method", func() bool { return strings.Contains(server.stdout.String(), "XMODIFIERS") })
}

// Korean begins each syllable as it commits the one before, and keeps the last composing until a click.
func TestANameIsComposedByAnInputMethod(t *testing.T) {
	d := newDesktop(t, smallWindow)
	d.useKorean()
	w := d.open()
	w.xdo("windowfocus", "--sync", w.id())
	w.click("Build")
	w.click("New tower")
	w.click("Name and balls")
	w.sees("details")
	for range 2 { // a click on the bare card waits for a frame, by which the field is listening
		w.clickAt(smallWindow.Div(2))
	}
	// These type 한그라, take 라 back, and type 탑.
	w.xdo("key", "--delay", 200, "shift+space", "g", "k", "s", "r", "m", "f", "k", "BackSpace", "BackSpace", "x", "k", "q")
	w.screenshot("composing")
	w.click("Done")
	w.await("tower", func(l logLine) bool { return l.Edits == 1 && l.Saved })
	entries, err := towers.In(d.savesDir()).List()
	if err != nil || len(entries) != 1 {
		t.Fatalf("%d towers were saved (%v)", len(entries), err)
	}
	if tower, err := entries[0].File.Load(); err != nil {
		t.Fatal(err)
	} else if tower.Title != "한그탑" {
		t.Errorf("the tower is called %q", tower.Title)
	}
}
