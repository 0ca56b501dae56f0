// Package shell is the window and what every screen shares: the stack of screens, notices, work done
// in the background, pasted and dropped things, and the crash report.
//
// An App knows no window: Frame turns input into a paint.Batch, so tests drive real screens with fake
// hands. All of an App is used from one goroutine, and nothing on that goroutine waits for a disk, a
// network or another program.
package shell

import (
	"context"
	"log/slog"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"topple/assets"
	"topple/game/input"
	"topple/game/paint"
	"topple/game/settings"
	"topple/game/sound"
	"topple/game/ui"
)

// longestFrame keeps animations from leaping after a stall, in seconds.
const longestFrame = 0.25

// Config is what an App needs of the world outside.
type Config struct {
	Dir    string // the folder for settings and all else that is saved
	Source input.Source
	Sound  *sound.Mixer
	Log    *slog.Logger // gets screen changes, notices and checks
}

// An App is the running game.
type App struct {
	Config
	UI       *ui.UI
	Input    *input.Input
	Batch    *paint.Batch
	Settings *settings.Store
	// OnPaste is offered all pasted text. What it does not take goes to the field that has the focus.
	OnPaste func(text string) (taken bool)
	// OnDrop gets each file that is dropped on the window.
	OnDrop func(path string)
	// Cost is what the last frame took, which the window fills in.
	Cost Cost

	stack
	notices     []notice
	noticesFrom paint.Point // the top left of this frame's room for them
	controls    controlLog
	quit        bool

	ctx     context.Context
	cancel  context.CancelFunc
	working int // calls of Go whose work has not come back
	done    chan func()
}

// Cost is the work of one frame.
type Cost struct {
	Interval  time.Duration // since the frame before
	CPU       time.Duration // in Update and Draw
	DrawCalls int
}

var cueSounds = [...]assets.Sound{ui.CueMove: assets.SoundHover, ui.CueChoose: assets.SoundClick, ui.CueBack: assets.SoundBack}

// New returns an App with no screen. Push one before the first Frame, and Close it at the end.
func New(config Config) *App {
	a := &App{Config: config, Input: input.New(config.Source), Batch: paint.NewBatch(), Settings: settings.Open(config.Dir)}
	a.UI = ui.New(a.Batch, a.Input)
	a.UI.OnCue = func(cue ui.Cue) { a.Sound.Play(cueSounds[cue]) }
	a.OnPaste, a.OnDrop = func(string) bool { return false }, func(string) {}
	a.ctx, a.cancel = context.WithCancel(context.Background())
	a.done = make(chan func())
	return a
}

// Frame takes input and paints the Batch, for a window of the given size in pixels, dt seconds after
// the last frame. Device is the desktop's pixels to a point.
func (a *App) Frame(width, height int, device, dt float64) {
	dt = min(dt, longestFrame)
	a.rearrange() // so that work which ends now knows what screen the player is on
	a.finishWork()
	a.rearrange()
	chosen := a.Settings.Get()
	a.Sound.SetVolume(float64(chosen.Volume) / 100)
	a.UI.Calm = chosen.ReducedMotion
	a.Input.Update(dt)
	a.Batch.Reset(width, height)
	a.UI.Begin(ui.ScaleFor(width, height, device, float64(chosen.Scale)/100), dt)
	a.everywhere()
	a.updateScreens()
	a.drawScreens()
	a.UI.End()
	a.drawNotices()
	a.logControls()
}

// everywhere does what works on any screen.
func (a *App) everywhere() {
	in := a.Input
	if in.Shortcut('v') || in.Shift() && in.Key(ebiten.KeyInsert).Pressed {
		in.Paste()
	}
	if in.Key(ebiten.KeyF11).Pressed || in.Alt() && in.Key(ebiten.KeyEnter).Pressed {
		fullscreen := !a.Settings.Get().Fullscreen
		a.Settings.Change(func(s *settings.Settings) { s.Fullscreen = fullscreen })
	}
	if in.Pasted != "" && a.OnPaste(in.Pasted) {
		in.Pasted = ""
	}
	for _, path := range in.Dropped {
		a.OnDrop(path)
	}
	if in.Err != nil {
		a.Warn(in.Err)
	}
	if problem := a.Settings.Problem(); problem != nil {
		a.Tell("Settings and progress", problem)
	}
}

// Go does slow work off the window's goroutine. The function that the work returns, unless it is nil,
// is then called on that goroutine. The context ends when the game closes, which waits for both.
func (a *App) Go(work func(ctx context.Context) (then func())) {
	a.working++
	go func() { a.done <- work(a.ctx) }()
}

// Busy reports whether any work begun with Go has still to come back.
func (a *App) Busy() bool { return a.working > 0 }

func (a *App) finishWork() {
	for {
		select {
		case then := <-a.done:
			a.finish(then)
		default:
			return
		}
	}
}

func (a *App) finish(then func()) {
	if a.working--; then != nil {
		then()
	}
}

// Copy puts text on the clipboard, and says so.
func (a *App) Copy(text, notice string) {
	a.Input.Copy(text)
	a.Notify(notice)
}

// Quit closes the window after this frame.
func (a *App) Quit() { a.quit = true }

// Close closes every screen, waits for background work and saves the settings.
func (a *App) Close() error {
	a.cancel()
	// Work that ends now may still push a screen, and closing a screen may start more work.
	for {
		a.rearrange()
		a.truncate(0)
		if !a.Busy() {
			return a.Settings.Close()
		}
		a.finish(<-a.done)
	}
}
