package e2e

import (
	"flag"
	"fmt"
	"image"
	"strings"
	"testing"
	"time"
)

var evening = flag.Bool("evening", false, "run the window tests that take minutes")

func needEvening(t *testing.T) {
	if !*evening {
		t.Skip("takes minutes; give -evening")
	}
}

func (w *window) screen() string { return w.latest("screen").Name }

func TestAWholeCupThroughTheWindow(t *testing.T) {
	needEvening(t)
	w := openWindow(t, "--name=Ann")
	w.click("Solo")
	w.sees("choose")
	tabs := w.latest("controls").At["Mode"]
	w.clickAt(image.Pt(tabs[0]-64, tabs[1])) // the second of four
	w.click("Mixed cup")
	w.sees("table")
	pictured := map[string]bool{}
	for throw, deadline := 0, time.Now().Add(12*time.Minute); w.screen() != "podium"; throw++ {
		if time.Now().After(deadline) {
			t.Fatalf("the cup has not ended; %d rounds have", len(w.logged("result")))
		}
		if now := w.latest("table"); w.screen() == "table" && now.Playing {
			facing := float64(now.Round%2*2 - 1) // Rush moves the player across in each round
			w.pull(0.95*facing, 0.1+0.1*float64(throw%3))
		}
		time.Sleep(1600 * time.Millisecond) // the reload
		if name := fmt.Sprintf("cup-%d-%s", w.latest("table").Round, w.screen()); throw%5 == 4 && !pictured[name] {
			pictured[name] = true
			w.screenshot(name)
		}
	}
	results, scored := w.logged("result"), 0
	for _, result := range results {
		scored += result.Scores[0]
		t.Log(result.Mode, result.Scores)
	}
	if len(results) != 5 || scored <= 0 {
		t.Errorf("the cup had %d rounds, in which the player scored %d", len(results), scored)
	}
	w.sees("podium")
	time.Sleep(2 * time.Second) // for the steps to rise
	w.screenshot("cup-podium")
	last := w.latest("table").Round
	w.click("Rematch")
	w.await("table", func(l logLine) bool { return l.Round > last && l.Playing })
	w.quit()
}

func TestWindowMinimisedForAMinuteIsStillSeatedAndInStep(t *testing.T) {
	needEvening(t)
	need(t, "openbox", "xprop")
	ann := openWindow(t, "host", "--listen", "127.0.0.1:0")
	desktop := newDesktop(t, smallWindow)
	start(t, desktop.env, "openbox")
	eventually(t, windowPatience, "the window manager", func() bool { return strings.Contains(desktop.run("xprop", "-root"), "_NET_SUPPORTED") })
	bo := desktop.open("join", ann.game.lastWordOfFirstLine())
	bo.awaitTable(2, 0)
	id := bo.id()
	bo.xdo("windowminimize", "--sync", id)
	const throws = 12
	for range throws {
		ann.pull(0.9, 0.3)
		time.Sleep(time.Minute / throws)
	}
	if state := bo.run("xprop", "-id", id, "WM_STATE"); !strings.Contains(state, "Iconic") {
		t.Fatalf("the window was not minimised: %s", state)
	}
	bo.xdo("windowactivate", "--sync", id)
	bo.key("space")
	for _, w := range []*window{ann, bo} {
		w.awaitTable(2, throws+1)
	}
	wantSameChecks(ann, bo)
	if len(bo.checks()) < 60 {
		t.Errorf("the minimised window made %d checks in over a minute", len(bo.checks()))
	}
}
