package e2e

import (
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"image"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"
)

var shotsDir = flag.String("shots", "", "keep the windows' screenshots in this folder")

// windowPatience bounds a wait for a window, which is drawn in software on a machine that may be busy.
const windowPatience = 60 * time.Second

// smallWindow is the least that shows the interface at its own size: the software renderer pays by the pixel.
var smallWindow = image.Pt(800, 560)

// A desktop is an X display of its own, as large as the one window on it, with a user who has never played.
type desktop struct {
	t    testing.TB
	size image.Point
	env  []string
	// through, if it is set, is a command that runs the game, such as in a network namespace.
	through []string
}

func newDesktop(t testing.TB, size image.Point) *desktop {
	t.Helper()
	need(t, "Xvfb", "xdotool", "import", "xclip")
	server := start(t, nil, "Xvfb", "-displayfd", "1", "-noreset", "-nolisten", "tcp", "-screen", "0", fmt.Sprintf("%dx%dx24", size.X, size.Y))
	display := server.lastWordOfFirstLine()
	t.Cleanup(func() {
		_ = server.cmd.Process.Signal(syscall.SIGTERM) // so that it removes its socket
		_ = server.wait(windowPatience)
	})
	return &desktop{t: t, size: size, env: append(newHome(t), "DISPLAY=:"+display, "WAYLAND_DISPLAY=")}
}

// run runs a program on the desktop to its end.
func (d *desktop) run(program string, args ...string) string {
	d.t.Helper()
	p := start(d.t, d.env, program, args...)
	// On a starved machine, a program that succeeded can end well before its output has been collected.
	if err := p.wait(windowPatience); err != nil && !errors.Is(err, exec.ErrWaitDelay) {
		d.t.Fatalf("%s %v: %v", program, args, err)
	}
	return p.stdout.String()
}

func (d *desktop) clipboard() string {
	p := start(d.t, d.env, "xclip", "-out", "-selection", "clipboard")
	_ = p.wait(windowPatience) // it fails while the clipboard is empty
	return p.stdout.String()
}

func (d *desktop) setClipboard(text string) {
	d.t.Helper()
	cmd := exec.Command("xclip", "-in", "-selection", "clipboard") // it stays until the display goes
	cmd.Env, cmd.Stdin = append(os.Environ(), d.env...), strings.NewReader(text)
	if err := cmd.Run(); err != nil {
		d.t.Fatal(err)
	}
}

// A window is the game on a desktop. Tests wait on its --log, and click its controls by name.
type window struct {
	*desktop
	game  *process
	lines []logLine
	read  int // bytes of the log
}

// A logLine holds the fields of every kind of line that --log writes.
type logLine struct {
	Time                                  time.Time
	Msg, Name, Text, Screen, Sum          string
	Status, Mode                          string
	At                                    map[string][2]int
	Playing                               bool
	Step, Round, Seated, Throws, Standing int
	Reconnects, Frames, Stars, Count      int
	Edits, Pieces                         int
	Saved, Stands                         bool
	X, Y, Metre                           float64 // where the plan has its origin, and its scale, in pixels
	Scores                                []int
	MedianMicros                          int `json:"median_us"`
	DrawCalls                             int `json:"draw_calls"`
	BytesPerFrame                         int `json:"bytes_per_frame"`
	HeldBytes                             int `json:"held_bytes"`
	LiveBytes                             int `json:"live_bytes"`
}

// openWindow runs a command in a small window on a new desktop.
func openWindow(t testing.TB, args ...string) *window {
	t.Helper()
	return newDesktop(t, smallWindow).open(args...)
}

// open runs a command in a window that fills the desktop, and waits for its first frame.
func (d *desktop) open(args ...string) *window {
	d.t.Helper()
	flags := []string{"--log", fmt.Sprintf("--size=%dx%d", d.size.X, d.size.Y)}
	// The flags go after a command, but before a link, since whatever follows a link is ignored.
	at := 0
	if len(args) > 0 && slices.Contains([]string{"host", "join", "replay"}, args[0]) {
		at = 1
	}
	command := slices.Concat(d.through, []string{topple}, args[:at], flags, args[at:])
	w := &window{desktop: d, game: start(d.t, d.env, command[0], command[1:]...)}
	w.await("first frame", func(logLine) bool { return true })
	return w
}

// logged returns the lines of one kind so far.
func (w *window) logged(msg string) (lines []logLine) {
	for text := range strings.Lines(w.game.stderr.String()[w.read:]) {
		var line logLine
		if !strings.HasSuffix(text, "\n") {
			break
		}
		// Libraries write lines of their own, which are not JSON.
		if w.read += len(text); json.Unmarshal([]byte(text), &line) == nil {
			w.lines = append(w.lines, line)
		}
	}
	for _, line := range w.lines {
		if line.Msg == msg {
			lines = append(lines, line)
		}
	}
	return lines
}

// latest returns the newest line of one kind, or the zero line.
func (w *window) latest(msg string) logLine {
	if lines := w.logged(msg); len(lines) > 0 {
		return lines[len(lines)-1]
	}
	return logLine{}
}

// await waits until the newest line of one kind fits.
func (w *window) await(msg string, fits func(logLine) bool) (line logLine) {
	w.t.Helper()
	eventually(w.t, windowPatience, "another "+msg+" line in the log", func() bool {
		line = w.latest(msg)
		return line.Msg != "" && fits(line)
	})
	return line
}

// sees waits for a screen to be in front.
func (w *window) sees(screen string) {
	w.t.Helper()
	w.await("controls", func(l logLine) bool { return l.Screen == screen })
}

func (w *window) xdo(args ...any) {
	w.t.Helper()
	words := make([]string, len(args))
	for i, arg := range args {
		words[i] = fmt.Sprint(arg)
	}
	w.run("xdotool", words...)
}

// id returns the window's number on its display.
func (w *window) id() string {
	return strings.TrimSpace(w.run("xdotool", "search", "--sync", "--onlyvisible", "--name", "^Topple$"))
}

// click clicks a control as soon as there is one of that name.
func (w *window) click(name string) {
	w.t.Helper()
	at := w.await("controls", func(l logLine) bool { _, there := l.At[name]; return there }).At[name]
	w.clickAt(image.Pt(at[0], at[1]))
}

// clickAt presses and releases at once, so that both usually fall within one frame.
func (w *window) clickAt(at image.Point) {
	w.t.Helper()
	w.mouse("mousemove", at.X, at.Y, "click", 1)
}

// mouse works the button, and waits for the game to have seen that. The game looks where the pointer
// is only once a frame, so moving it on any sooner would move the press too.
func (w *window) mouse(args ...any) {
	w.t.Helper()
	before := len(w.logged("mouse"))
	w.xdo(args...)
	eventually(w.t, windowPatience, "the game to see the mouse", func() bool { return len(w.logged("mouse")) > before })
}

func (w *window) drag(from, to image.Point) {
	w.t.Helper()
	w.mouse("mousemove", from.X, from.Y, "mousedown", 1)
	w.mouse("mousemove", to.X, to.Y, "mouseup", 1)
}

// pull throws with the mouse. Right and up are the throw's direction, as shares of full power.
func (w *window) pull(right, up float64) {
	w.t.Helper()
	from, full := image.Pt(w.size.X/2, w.size.Y*2/5), float64(w.size.Y)/5
	w.drag(from, from.Add(image.Pt(int(-right*full), int(up*full))))
}

// key presses a key, or a chord such as ctrl+v.
func (w *window) key(name string) { w.t.Helper(); w.xdo("key", name) }

// screenshot returns what the desktop shows, and keeps it under -shots.
func (w *window) screenshot(name string) image.Image {
	w.t.Helper()
	dir := *shotsDir
	if dir == "" {
		dir = w.t.TempDir()
	}
	path := filepath.Join(dir, name+".png")
	w.run("import", "-silent", "-window", "root", "png24:"+path)
	file, err := os.Open(path)
	if err != nil {
		w.t.Fatal(err)
	}
	defer file.Close()
	picture, err := png.Decode(file)
	if err != nil {
		w.t.Fatal(err)
	}
	return picture
}

// checks returns the checksums so far, by step.
func (w *window) checks() map[int]string {
	sums := map[int]string{}
	for _, line := range w.logged("check") {
		sums[line.Step] = line.Sum
	}
	return sums
}

// wantSameChecks waits for two windows to pass a check that is yet to come, and compares all that both made.
func wantSameChecks(a, b *window) {
	a.t.Helper()
	last, compared := max(a.latest("check").Step, b.latest("check").Step), 0
	for _, w := range []*window{a, b} {
		w.await("check", func(l logLine) bool { return l.Step > last })
	}
	theirs := b.checks()
	for step, sum := range a.checks() {
		if other, both := theirs[step]; both {
			if compared++; other != sum {
				a.t.Errorf("at step %d the checks are %s and %s", step, sum, other)
			}
		}
	}
	if compared == 0 {
		a.t.Error("the windows have no check in common")
	}
}

// quit ends the game as a desktop does at logout, and requires a clean exit.
func (w *window) quit() {
	w.t.Helper()
	if err := w.game.cmd.Process.Signal(syscall.SIGTERM); err != nil {
		w.t.Fatal(err)
	}
	if err := w.game.wait(windowPatience); err != nil {
		w.t.Errorf("the game ended with %v", err)
	}
}

// savesDir returns the folder in which the desktop's user keeps settings, replays and towers.
func (d *desktop) savesDir() string {
	return filepath.Join(strings.TrimPrefix(d.env[0], "HOME="), ".config", "topple")
}
