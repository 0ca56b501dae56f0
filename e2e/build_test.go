package e2e

import (
	"image"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"topple/game/link"
	"topple/scenes"
)

// A maker works a window's Build screen, and counts each click, drag and key as one input.
type maker struct {
	*window
	inputs int
}

func (m *maker) press(names ...string) {
	m.t.Helper()
	for _, name := range names {
		m.inputs++
		m.click(name)
	}
}

func (m *maker) strike(key, screen string) {
	m.t.Helper()
	m.inputs++
	m.key(key)
	m.sees(screen)
}

// drop clicks high over the table, at distances in metres from its middle.
func (m *maker) drop(xs ...float64) {
	m.t.Helper()
	plan := m.await("tower", func(logLine) bool { return true })
	for _, x := range xs {
		m.inputs++
		m.clickAt(image.Pt(int(plan.X+x*plan.Metre), int(plan.Y-9*plan.Metre)))
	}
}

// savedTower returns the one tower of a desktop's user, and its file.
func (d *desktop) savedTower() (*scenes.Scene, string) {
	d.t.Helper()
	config := d.env[slices.IndexFunc(d.env, func(v string) bool { return strings.HasPrefix(v, "XDG_CONFIG_HOME=") })]
	files, _ := filepath.Glob(filepath.Join(strings.TrimPrefix(config, "XDG_CONFIG_HOME="), "*", "towers", "*.json"))
	if len(files) != 1 {
		d.t.Fatalf("the saved towers are %q; want one", files)
	}
	scene, err := scenes.Load(files[0])
	if err != nil {
		d.t.Fatal(err)
	}
	return scene, files[0]
}

func TestATowerBuiltInOneWindowFallsInAnother(t *testing.T) {
	const blocks, mostInputs, longestLink = 20, 45, 1000
	ann := &maker{window: openWindow(t, "host", "--listen", "127.0.0.1:0", "--name", "Ann")}
	ann.press("Menu", "My towers", "New tower")
	for _, storey := range []struct {
		posts []float64
		deck  string
	}{
		{[]float64{-1.4, -0.4, 0.4, 1.4}, "Beam"},
		{[]float64{-1.1, -0.4, 0.4, 1.1}, "Beam"},
		{[]float64{-0.9, 0.9}, "Plank"},
		{[]float64{-0.6, 0.6}, "Plank"},
	} {
		ann.press("Post")
		ann.drop(storey.posts...)
		ann.press(storey.deck)
		ann.drop(0)
	}
	ann.press("Cube", "Gold")
	ann.drop(-0.75, 0, 0, 0.75)
	ann.await("tower", func(l logLine) bool { return l.Pieces == blocks+1 && l.Stands && l.Saved }) // and the plinth
	ann.screenshot("build-plan")

	ann.strike("t", "trial")
	ann.inputs++
	ann.pull(1, 0.25)
	ann.await("trial", func(l logLine) bool { return l.Throws == 1 && l.Standing < blocks })
	ann.screenshot("build-test")
	ann.strike("t", "build")
	ann.press("Play", "Copy link", "Free play")
	ann.await("table", func(l logLine) bool { return l.Standing == blocks })
	if t.Logf("it took %d inputs", ann.inputs); ann.inputs > mostInputs {
		t.Errorf("that is over %d", mostInputs)
	}

	bo := openWindow(t, "join", ann.game.lastWordOfFirstLine(), "--name", "Bo")
	if standing := bo.awaitTable(2, 0).Standing; standing != blocks {
		t.Errorf("Bo has %d blocks standing", standing)
	}
	bo.pull(-1, 0.25)
	ann.await("table", func(l logLine) bool { return l.Throws == 1 && l.Standing < blocks })
	wantSameChecks(ann.window, bo)
	bo.screenshot("build-friend")
	bo.quit()

	text := regexp.MustCompile(`topple://\S+`).FindString(ann.clipboard())
	ann.quit()
	if t.Logf("its link has %d characters", len(text)); len(text) >= longestLink {
		t.Errorf("that is not under %d", longestLink)
	}
	saved, file := ann.savedTower()
	wantLinkTo(t, text, saved)
	if fromLink, fromFile := ann.run(topple, "sim", text, "--json"), ann.run(topple, "sim", file, "--json"); fromLink != fromFile {
		t.Errorf("sim gives %s for the link and %s for the file", fromLink, fromFile)
	}
}

func wantLinkTo(t *testing.T, text string, want *scenes.Scene) {
	t.Helper()
	found, err := link.Find(text)
	if err != nil {
		t.Fatal(err)
	}
	if got, err := scenes.Unpack(found.Data); err != nil || got.Hash() != want.Hash() {
		t.Errorf("the link does not open to the saved tower (%v)", err)
	}
}

func TestKillingAWindowLosesAtMostTheLastEdit(t *testing.T) {
	const stage = 2 // the table and the plinth
	m := &maker{window: openWindow(t)}
	m.press("Build", "New tower")
	m.drop(-3, -2, -1, 0, 1, 2, 3)
	m.game.kill()
	_ = m.game.wait(windowPatience) // it reports the signal
	edits := m.latest("tower").Edits
	if saved, _ := m.savedTower(); edits < 6 || len(saved.Bodies)-stage < edits-1 {
		t.Errorf("%d blocks were placed, and %d are saved", edits, len(saved.Bodies)-stage)
	}
}
