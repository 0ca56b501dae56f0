package screens

import (
	"flag"
	"fmt"
	"image/png"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"go.uber.org/goleak"

	"topple/game/input"
	"topple/game/input/fake"
	"topple/game/paint"
	"topple/game/shell"
	"topple/game/sound"
	"topple/game/ui"
	"topple/physics"
	"topple/table"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

var (
	picturesDir = flag.String("pictures", "", "write a picture of each screen, at each size, into this folder")
	// The larger sizes lay out as 1280x720 does, or wider, and their sprites take long to render.
	pictureSizes = flag.String("sizes", "1280x720,smallest", "look at these, or also at 800x600, 1920x1080, 2560x1080 and 200pc")
)

type windowSize struct {
	name          string
	width, height int
	device        float64
}

var windowSizes = []windowSize{
	{"1280x720", 1280, 720, 1},
	{"1920x1080", 1920, 1080, 1},
	{"2560x1080", 2560, 1080, 1},
	{"800x600", 800, 600, 1},
	{"200pc", 2560, 1440, 2},
	{"smallest", ui.MinWidth, ui.MinHeight, 1},
}

// A player sits at a real Game with fake hands. Inside synctest.Test a solo game runs on simulated time.
type player struct {
	*Game
	t      *testing.T
	hands  fake.Hands
	size   windowSize
	log    lockedText
	dt     time.Duration
	closed bool
}

type lockedText struct {
	sync.Mutex
	text strings.Builder
}

func (l *lockedText) Write(p []byte) (int, error) {
	l.Lock()
	defer l.Unlock()
	return l.text.Write(p)
}

func (l *lockedText) String() string {
	l.Lock()
	defer l.Unlock()
	return l.text.String()
}

// alone runs a story of one player on simulated time.
func alone(t *testing.T, story func(t *testing.T, p *player)) {
	synctest.Test(t, func(t *testing.T) { story(t, newPlayer(t, t.TempDir(), "Ann")) })
}

// newPlayer starts the game with its files in dir. Any table that it hosts listens on loopback.
func newPlayer(t *testing.T, dir, name string) *player {
	p := &player{t: t, size: windowSizes[0], dt: time.Second / 60}
	app := shell.New(shell.Config{Dir: dir, Source: &p.hands, Sound: sound.NewMixer(), Log: slog.New(slog.NewTextHandler(&p.log, nil))})
	p.Game = New(app, Options{Name: name, Listen: "127.0.0.1:0"})
	t.Cleanup(p.quit)
	p.frames(2)
	return p
}

func (p *player) quit() {
	if !p.closed {
		p.closed = true
		if err := p.Close(); err != nil {
			p.t.Error(err)
		}
	}
}

func (p *player) frames(n int) {
	for range n {
		time.Sleep(p.dt)
		p.Frame(p.size.width, p.size.height, p.size.device, p.dt.Seconds())
	}
}

func (p *player) wait(d time.Duration) { p.frames(int(d / p.dt)) }

func (p *player) until(what string, holds func() bool) {
	p.t.Helper()
	p.within(20*time.Second, what, holds)
}

func (p *player) within(limit time.Duration, what string, holds func() bool) {
	p.t.Helper()
	for deadline := time.Now().Add(limit); !holds(); p.frames(1) {
		if time.Now().After(deadline) {
			log := p.log.String()
			p.t.Fatalf("waited %v for %s, on the %s screen; the log ends:\n%s", limit, what, p.screen(), log[max(0, len(log)-1500):])
		}
	}
}

func (p *player) screen() string { return shell.Name(p.Front()) }

// sees waits for a screen to be in front, and to have arrived.
func (p *player) sees(screen string) {
	p.t.Helper()
	p.until("the "+screen+" screen", func() bool { return p.screen() == screen && p.Age() > 0.25 })
}

// isTold waits for a notice or a failure that has these words.
func (p *player) isTold(words string) {
	p.t.Helper()
	p.until(fmt.Sprintf("a message with %q", words), func() bool { return strings.Contains(p.log.String(), words) })
}

func (p *player) control(name string) (ui.Rect, bool) {
	for called, r := range p.UI.Controls() {
		if called == name {
			return r, true
		}
	}
	return ui.Rect{}, false
}

func (p *player) click(name string) { p.t.Helper(); p.clickPart(name, 0, 1) }

// clickPart clicks the i-th of n equal parts of a control, such as one option of a Choice.
func (p *player) clickPart(name string, i, n int) {
	p.t.Helper()
	p.until("a control called "+name, func() bool { _, ok := p.control(name); return ok })
	r, _ := p.control(name)
	p.hands.Click(r.Column(i, n, 0).Center().Mul(p.UI.Scale))
	p.frames(3)
}

func (p *player) tap(keys ...ebiten.Key) {
	p.hands.Tap(keys...)
	p.frames(3)
}

func (p *player) tapPad(pad int, buttons ...input.PadButton) {
	for _, button := range buttons {
		p.hands.TapPad(pad, button)
		p.frames(3)
	}
}

func (p *player) write(text string) {
	p.hands.Next.Typed = text
	p.frames(2)
}

func (p *player) pastes(text string) {
	p.hands.Clipboard = text
	p.tap(ebiten.KeyControlLeft, ebiten.KeyV)
}

func (p *player) drops(path string) {
	p.hands.Next.Dropped = []string{path}
	p.frames(2)
}

func (p *player) view() *table.View { return &p.currentTable().frame.View }

// pull presses in the upper middle of the window and drags back, by shares of full power.
func (p *player) pull(back, down float64) {
	from := paint.Pt(float64(p.size.width)/2, float64(p.size.height)*0.4)
	p.hands.Next.Cursor, p.hands.Next.Left.Down = from, true
	p.frames(1)
	p.hands.Next.Cursor = from.Add(paint.Pt(-back, down).Mul(float64(p.size.height) / 5))
	p.frames(1)
}

func (p *player) release() {
	p.hands.Next.Left.Down = false
	p.frames(3)
}

// throwAim pulls and releases so as to make an aim's angle and power.
func (p *player) throwAim(seat table.Seat, aim table.Aim) {
	way := p.view().Seats[seat].Launcher.Direction(aim).Scale(max(aim.Share(), 0.07))
	p.pull(float64(way.X), float64(way.Y))
	p.release()
}

func (p *player) clickTable(x, y float32) {
	p.hands.Click(p.currentTable().stage.Camera().ToScreen(physics.Vec{X: x, Y: y}))
	p.frames(3)
}

// startSolo goes from the title to a table by way of the choice of scenes.
func (p *player) startSolo(mode string, tile string) {
	p.t.Helper()
	p.click("Solo")
	p.chooseMode(mode)
	p.click(tile)
	p.sees("table")
}

func (p *player) chooseMode(mode string) {
	p.t.Helper()
	p.sees("choose")
	tabs := p.Front().(*chooseScreen).tabs
	p.clickPart("Mode", slices.Index(tabs, mode), len(tabs))
}

// looks checks the screen in front at each of -sizes: no control is cut off by the window or lies on
// another. Under -pictures it also saves what it saw.
func (p *player) looks(name string) {
	p.t.Helper()
	usual, dt := p.size, p.dt
	p.dt = time.Millisecond
	for _, p.size = range windowSizes {
		if !strings.Contains(*pictureSizes, p.size.name) {
			continue
		}
		p.frames(2)
		p.checkLayout(name + " at " + p.size.name)
		if *picturesDir != "" {
			p.until("the thumbnails", func() bool { p.frames(2); return !p.Busy() })
			p.savePicture(name + "-" + p.size.name)
		}
	}
	p.size, p.dt = usual, dt
	p.frames(2)
}

func (p *player) checkLayout(what string) {
	p.t.Helper()
	before := map[paint.Rect]string{}
	for name, area := range p.UI.Controls() {
		r := paint.Rect(area).Inset(0.5)
		if inside := r.Intersect(paint.Rect(p.UI.Bounds)); inside.W < r.W-0.01 || inside.H < r.H-0.01 {
			p.t.Errorf("%s: %q is cut off by the window", what, name)
		}
		for other, otherName := range before {
			if !r.Intersect(other).Empty() {
				p.t.Errorf("%s: %q lies on %q", what, name, otherName)
			}
		}
		before[r] = name
	}
}

func (p *player) savePicture(name string) {
	file, err := os.Create(filepath.Join(*picturesDir, name+".png"))
	if err != nil {
		p.t.Fatal(err)
	}
	defer file.Close()
	if err := (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(file, p.Batch.Picture()); err != nil {
		p.t.Fatal(err)
	}
}
