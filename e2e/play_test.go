package e2e

import (
	"image"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// towerArea holds the default tower and its plinth, and no launcher or button, in a smallWindow.
var towerArea = image.Rect(280, 170, 520, 440)

// differing returns the share of an area's pixels that plainly differ between two pictures.
func differing(a, b image.Image, area image.Rectangle) float64 {
	const plainly = 24 << 8
	count := 0
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			r, g, _, _ := a.At(x, y).RGBA()
			s, h, _, _ := b.At(x, y).RGBA()
			if max(r, s)-min(r, s) > plainly || max(g, h)-min(g, h) > plainly {
				count++
			}
		}
	}
	return float64(count) / float64(area.Dx()*area.Dy())
}

func (w *window) awaitTable(seated, throws int) logLine {
	w.t.Helper()
	return w.await("table", func(l logLine) bool { return l.Status == "live" && l.Seated == seated && l.Throws == throws })
}

func TestTwoWindowsKnockDownOneTower(t *testing.T) {
	ann := openWindow(t, "host", "--relay", startRelay(t).address, "--name", "Ann")
	bo := openWindow(t, "join", ann.game.lastWordOfFirstLine(), "--name", "Bo")
	blocks := ann.awaitTable(2, 0).Standing
	bo.awaitTable(2, 0)
	standing := bo.screenshot("tower-standing")

	ann.pull(1, 0.2)
	bo.awaitTable(2, 1)
	bo.clickAt(image.Pt(400, 330))
	ann.awaitTable(2, 2)
	bo.awaitTable(2, 2)

	// The pictures are taken at different moments, so they match only when the dust has settled.
	eventually(t, windowPatience, "both windows to show the same fallen tower", func() bool {
		hers, his := ann.screenshot("tower-ann"), bo.screenshot("tower-bo")
		left := ann.latest("table").Standing
		return left < blocks && left == bo.latest("table").Standing &&
			differing(his, standing, towerArea) > 0.05 && differing(hers, his, towerArea) < 0.005
	})
	wantSameChecks(ann, bo)
	ann.quit()
	bo.quit()
}

func TestWindowJoinsWithOnePasteAndHearsWhenTheHostLeaves(t *testing.T) {
	ann := openWindow(t, "host", "--listen", "127.0.0.1:0")
	ann.click("Copy invite")
	ann.await("notice", func(l logLine) bool { return strings.Contains(l.Text, "copied") })
	invite := ann.game.lastWordOfFirstLine()
	eventually(t, windowPatience, "the invite to be on the clipboard", func() bool { return strings.Contains(ann.clipboard(), invite) })

	bo := openWindow(t)
	bo.setClipboard(ann.clipboard())
	bo.key("ctrl+v")
	bo.sees("dialog")
	bo.key("Return")
	ann.awaitTable(2, 0)
	bo.sees("table")

	ann.quit()
	bo.await("failure", func(l logLine) bool { return strings.Contains(l.Text, "the host left") })
	bo.click("OK")
	bo.sees("title")
	bo.click("Quit")
	if err := bo.game.wait(windowPatience); err != nil {
		t.Errorf("Quit ended the game with %v", err)
	}
}

func TestWindowIsOneClickFromThrowing(t *testing.T) {
	desktop := newDesktop(t, smallWindow)
	launched := time.Now()
	w := desktop.open()
	t.Logf("the first frame came after %v", w.latest("first frame").Time.Sub(launched))
	w.click("Play")
	w.sees("table")
	w.pull(0.8, 0.4)
	w.awaitTable(1, 1)
	t.Logf("the ball was drawn in frame %d after the release", w.await("ball", func(logLine) bool { return true }).Frames)
}

func TestWindowTakesANameInAnyScript(t *testing.T) {
	w := openWindow(t)
	w.click("Settings")
	w.click("Your name")
	w.xdo("type", "Zoe ")
	w.setClipboard("李 Яна")
	saved := func(name string) func() bool {
		return func() bool {
			content, _ := os.ReadFile(filepath.Join(w.savesDir(), "settings.json"))
			return strings.Contains(string(content), `"name": "`+name+`"`)
		}
	}
	eventually(t, windowPatience, "the typed name to be saved", saved("Zoe "))
	w.key("ctrl+v")
	eventually(t, windowPatience, "the pasted name to be saved", saved("Zoe 李 Яна"))
}

func TestWindowCommandsFailInOneLine(t *testing.T) {
	broken := filepath.Join(t.TempDir(), "broken.json")
	if err := os.WriteFile(broken, []byte(`{"bodies": [{"w": -2}]}`), 0o600); err != nil {
		t.Fatal(err)
	}
	for cause, args := range map[string][]string{
		"no display":       {"--predict=0"},
		"--predict":        {"--predict=2"},
		"--size":           {"--size=big"},
		"no command, link": {"hots"},
		"broken.json:1":    {broken},
		"cut short":        {"topple://scene/AAAA", "--help"},
		"before the table": {"join", "topple://join/127.0.0.1:1"},
		"can't be used":    {"host", "--internet", "--relay=127.0.0.1:1"},
	} {
		start(t, append(newHome(t), "DISPLAY=", "WAYLAND_DISPLAY="), topple, args...).wantFailure(cause)
	}
	start(t, newDesktop(t, smallWindow).env, topple, "host", "--listen", startRelay(t).address).wantFailure("cannot listen")
}

func TestWindowThatCannotOpenSaysSoOnTheDesktop(t *testing.T) {
	dir := t.TempDir()
	heard, nothing := filepath.Join(dir, "heard"), filepath.Join(dir, "nothing")
	if err := os.WriteFile(filepath.Join(dir, "notify-send"), []byte("#!/bin/sh\necho \"$@\" > "+heard), 0o700); err != nil {
		t.Fatal(err)
	}
	env := append(newDesktop(t, smallWindow).env, "PATH="+dir, "DBUS_SESSION_BUS_ADDRESS=unix:path="+nothing,
		"LIBGL_DRIVERS_PATH="+nothing, "__EGL_VENDOR_LIBRARY_DIRS="+nothing, "__GLX_VENDOR_LIBRARY_NAME=nothing")
	if start(t, env, topple).wait(windowPatience) == nil {
		t.Error("with no graphics driver, the game ended well")
	}
	if text, _ := os.ReadFile(heard); !strings.Contains(string(text), "graphics driver") {
		t.Errorf("the desktop was told %q", text)
	}
}

func (n namespace) openWindow(args ...string) *window {
	desktop := newDesktop(n.t, smallWindow)
	desktop.through = n.command()
	return desktop.open(args...)
}

func TestWindowHostsForTheInternetAndIsFoundAtHome(t *testing.T) {
	n := newHomeNetwork(t, publicAddress)
	n.startRouter("enable_natpmp=yes", "allow 1024-65535 192.168.77.0/24 1024-65535")
	ann := n.host.openWindow("--name=Ann")
	ann.click("Host")
	ann.click("Where") // the middle option is the internet
	ann.click("List it on this network")
	if n.forwards() {
		t.Error("a port was opened before the player said so")
	}
	ann.click("Open the table")
	if ann.awaitTable(1, 0); !n.forwards() {
		t.Error("no port is open")
	}

	bo := n.inside.openWindow()
	bo.click("Join")
	bo.click("Look for tables")
	const listed = "Ann · 192.168.77.2:28677"
	bo.await("controls", func(l logLine) bool { _, there := l.At[listed]; return there })
	bo.screenshot("tables-at-home")
	bo.click(listed)
	bo.awaitTable(2, 0)
	if ann.quit(); n.forwards() {
		t.Error("the port outlived the game")
	}
}

// hardEdges returns the share of rows on which the left edge of the accent-coloured Play button is a
// single step, from the background straight to the button's own colour.
func hardEdges(picture image.Image, button image.Point) float64 {
	red := func(x, y int) uint32 { r, _, _, _ := picture.At(x, y).RGBA(); return r >> 8 }
	const rows = 8
	hard := 0
	for y := button.Y; y < button.Y+rows; y++ {
		x := 1
		for x < button.X && red(x, y) < 0x60 {
			x++
		}
		if red(x, y) == red(x+2, y) && red(x-1, y) < red(x-2, y)+4 {
			hard++
		}
	}
	return float64(hard) / rows
}

func TestWindowIsSharpAtAFractionalScale(t *testing.T) {
	need(t, "xrdb")
	size := image.Pt(1003, 707) // at 125%, not a whole number of points
	desktop := newDesktop(t, size)
	desktop.run("sh", "-c", "echo 'Xft.dpi: 120' | xrdb -nocpp -merge")
	desktop.size = smallWindow
	w := desktop.open()
	eventually(t, windowPatience, "a sharp picture at 125%", func() bool {
		w.xdo("windowmove", w.id(), 0, 0)
		w.xdo("windowsize", w.id(), size.X, size.Y)
		at := w.latest("controls").At
		rowsApart, play := at["Host"][1]-at["Solo"][1], image.Pt(at["Play"][0], at["Play"][1])
		picture := w.screenshot("fractional")
		_, _, corner, _ := picture.At(size.X-1, size.Y-1).RGBA()
		return rowsApart == 70 && corner > 0 && hardEdges(picture, play) == 1
	})
}
