package e2e

import (
	"flag"
	"fmt"
	"image"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"topple/scenes"
)

var (
	evening = flag.Bool("evening", false, "run the window tests that take minutes")
	soak    = flag.Duration("soak", 0, "play in one window for this long, and watch its memory")
)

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

// crowdedScene returns the path of a scene of 300 bodies: towers of small blocks, a third of them glass.
func crowdedScene(t *testing.T) string {
	scene := scenes.New()
	scene.Bodies = []scenes.Body{scenes.Tabletop(), scenes.NewBody(scenes.Plinth, 0, 0.75, 13, 1.5)}
	for i := 0; len(scene.Bodies) < 300; i++ {
		material := []scenes.Material{scenes.Wood, scenes.Glass, scenes.Stone, scenes.Ice, scenes.Gold, scenes.Glass, scenes.Wood}[i%7]
		scene.Bodies = append(scene.Bodies, scenes.NewBody(material, float32(i%25-12)*0.5, 1.7+float32(i/25)*0.4, 0.45, 0.4))
	}
	path := filepath.Join(t.TempDir(), "crowd.json")
	if err := os.WriteFile(path, scene.Encode(), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

// bombard throws bombs at the crowded scene four times a second, and rebuilds it every five seconds.
func bombard(t *testing.T, size image.Point, length time.Duration, everyRebuild func(*window)) []logLine {
	w := newDesktop(t, size).open(crowdedScene(t))
	w.click("Bomb")
	for end := time.Now().Add(length); time.Now().Before(end); everyRebuild(w) {
		w.xdo("mousemove", size.X/2, size.Y*3/5, "click", "--repeat", 18, "--delay", 270, 1)
		w.key("r")
	}
	w.quit()
	return w.logged("frames")[2:] // the first ones render the sprites
}

func median(lines []logLine, of func(logLine) int) int {
	var values []int
	for _, line := range lines {
		values = append(values, of(line))
	}
	slices.Sort(values)
	return values[len(values)/2]
}

func TestWindowDrawsACrowdCheaply(t *testing.T) {
	needEvening(t)
	frames := bombard(t, image.Pt(1280, 720), time.Minute, func(w *window) {})
	calls := slices.MaxFunc(frames, func(a, b logLine) int { return a.DrawCalls - b.DrawCalls }).DrawCalls
	bytes := median(frames, func(l logLine) int { return l.BytesPerFrame })
	t.Logf("%d draw calls, %d frames a second, and %d bytes a frame in the whole process", calls, median(frames, func(l logLine) int { return l.Count / 5 }), bytes)
	micros := median(frames, func(l logLine) int { return l.MedianMicros })
	if t.Logf("Update and Draw take %d µs in the median frame", micros); *timing && micros > 2000 {
		t.Error("that is over 2 ms")
	}
	if calls > 20 {
		t.Error("that is too many draw calls")
	}
}

func TestWindowMemoryStaysFlat(t *testing.T) {
	if *soak == 0 {
		t.Skip("takes as long as you like; give -soak 30m")
	}
	const megabyte = 1 << 20
	resident := ""
	frames := bombard(t, image.Pt(480, 336), *soak, func(w *window) {
		status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", w.game.cmd.Process.Pid))
		_, resident, _ = strings.Cut(string(status), "VmHWM:")
	})
	// What the runtime holds swings with the collector's pace, up to twice what is live. So the limit is
	// on what is held, and growth is judged by what is live.
	var held, live []float64
	for part := range slices.Chunk(frames, (len(frames)+5)/6) {
		held = append(held, float64(median(part, func(l logLine) int { return l.HeldBytes }))/megabyte)
		live = append(live, float64(median(part, func(l logLine) int { return l.LiveBytes }))/megabyte)
	}
	resident, _, _ = strings.Cut(strings.TrimSpace(resident), "\n")
	t.Logf("by sixths of the run, %.1f MB held and %.1f live; resident at most, with the software renderer: %s", held, live, resident)
	if slices.Max(held) > 150 || live[len(live)-1] > 1.1*live[1] {
		t.Error("memory is over 150 MB, or grows")
	}
}
