package e2e

import (
	"flag"
	"fmt"
	"image"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"topple/scenes"
)

var soak = flag.Duration("soak", 0, "play in one window for this long, and watch its memory")

// tinyWindow is where the software renderer keeps up with a display.
var tinyWindow = image.Pt(480, 336)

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

func framesPerSecond(frames []logLine) int {
	return median(frames, func(l logLine) int { return l.Count / 5 })
}

func TestWindowDrawsACrowdCheaply(t *testing.T) {
	needEvening(t)
	frames := bombard(t, image.Pt(1280, 720), time.Minute, func(w *window) {})
	calls := slices.MaxFunc(frames, func(a, b logLine) int { return a.DrawCalls - b.DrawCalls }).DrawCalls
	t.Logf("%d draw calls, at %d frames a second", calls, framesPerSecond(frames))
	micros := median(frames, func(l logLine) int { return l.MedianMicros })
	if t.Logf("Update and Draw take %d µs in the median frame", micros); *timing && micros > 2000 {
		t.Error("that is over 2 ms")
	}
	if calls > 20 {
		t.Error("that is too many draw calls")
	}
}

func TestWindowAllocatesLittleMoreThanABareOne(t *testing.T) {
	needEvening(t)
	program := filepath.Join(t.TempDir(), "bare")
	if out, err := exec.Command("go", "build", "-o", program, "./testdata/bare").CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	bare, err := strconv.Atoi(strings.TrimSpace(newDesktop(t, tinyWindow).run(program)))
	if err != nil {
		t.Fatal(err)
	}
	frames := bombard(t, tinyWindow, time.Minute, func(*window) {})
	bytes := median(frames, func(l logLine) int { return l.BytesPerFrame })
	t.Logf("the process allocates %d bytes a frame at %d frames a second, and a bare window %d", bytes, framesPerSecond(frames), bare)
	if bytes-bare >= 1024 {
		t.Error("the game's own share is over 1 KB")
	}
}

func TestWindowMemoryStaysFlat(t *testing.T) {
	if *soak == 0 {
		t.Skip("takes as long as you like; give -soak 30m")
	}
	const megabyte = 1 << 20
	resident := ""
	frames := bombard(t, tinyWindow, *soak, func(w *window) {
		status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", w.game.cmd.Process.Pid))
		_, resident, _ = strings.Cut(string(status), "VmHWM:")
	})
	var held, live []float64
	for part := range slices.Chunk(frames, (len(frames)+5)/6) {
		held = append(held, float64(median(part, func(l logLine) int { return l.HeldBytes }))/megabyte)
		live = append(live, float64(median(part, func(l logLine) int { return l.LiveBytes }))/megabyte)
	}
	resident, _, _ = strings.Cut(strings.TrimSpace(resident), "\n")
	t.Logf("by sixths of the run, %.1f MB held and %.1f live; resident at most, with the software renderer: %s", held, live, resident)
	grows := func(sixths []float64) bool { return sixths[len(sixths)-1] > 1.1*sixths[1] }
	if slices.Max(held) > 150 || grows(held) || grows(live) {
		t.Error("memory is over 150 MB, or grows")
	}
}
