package shell

import (
	"context"
	"errors"
	"fmt"
	"image"
	"math"
	"time"

	"github.com/gen2brain/beeep"
	"github.com/hajimehoshi/ebiten/v2"

	"topple/assets"
	"topple/game/input"
	"topple/game/paint/gpu"
	"topple/game/ui"
)

// The window's sizes, in the desktop's points.
var (
	usualSize    = image.Pt(1280, 720)
	SmallestSize = image.Pt(480, 336)
)

// ErrNoDisplay is returned where no window can open.
var ErrNoDisplay = errors.New("there is no display to open a window on; run it from a desktop, or see topple --help for the commands that need none")

// CheckDisplay returns ErrNoDisplay if Run would fail for want of one.
func CheckDisplay() error {
	if ebiten.Monitor() == nil {
		return ErrNoDisplay
	}
	return nil
}

// window runs an App under Ebiten: one Update and one Draw for each refresh of the display.
type window struct {
	ctx        context.Context
	app        *App
	renderer   gpu.Renderer
	size       image.Point // in pixels
	device     float64
	asked      time.Time // for the device's scale
	last       time.Time
	updating   time.Duration
	fullscreen bool
	pointing   bool
	meter      meter
}

// Run shows the App in a window until the player quits or the context ends. A zero size is the usual one.
func (a *App) Run(ctx context.Context, size image.Point) error {
	if err := CheckDisplay(); err != nil {
		return err
	}
	if size == (image.Point{}) {
		size = sizeOn(image.Pt(ebiten.Monitor().Size()))
	}
	stayAwake()
	w := &window{ctx: ctx, app: a, fullscreen: a.Settings.Get().Fullscreen}
	ebiten.SetWindowTitle("Topple")
	ebiten.SetWindowIcon([]image.Image{assets.AppIcon(32), assets.AppIcon(48), assets.AppIcon(128)})
	ebiten.SetWindowSize(size.X, size.Y)
	ebiten.SetWindowSizeLimits(SmallestSize.X, SmallestSize.Y, -1, -1)
	ebiten.SetWindowResizingMode(ebiten.WindowResizingModeEnabled)
	ebiten.SetFullscreen(w.fullscreen)
	ebiten.SetTPS(ebiten.SyncWithFPS)
	ebiten.SetScreenClearedEveryFrame(false)
	if err := ebiten.RunGameWithOptions(w, &ebiten.RunGameOptions{X11ClassName: "Topple", X11InstanceName: "topple"}); err != nil {
		return announce(fmt.Errorf("the window failed; check that your graphics driver is installed and up to date: %w", err))
	}
	return nil
}

// announce tells of a failure through the desktop, since nobody reads standard error after a double-click.
func announce(failure error) error {
	beeep.AppName = "Topple"
	_ = beeep.Notify("Topple cannot run", Sentence(failure), "") // there is no further way to be heard
	return failure
}

// sizeOn returns the usual size, or less on a small monitor. A laptop's is often no larger than that, in
// points, and a window that filled it would have its bottom row of controls under the task bar.
func sizeOn(monitor image.Point) image.Point {
	const share = 0.8 // Ebiten leaves two thirds of the rest below the window
	fit := func(usual, least, whole int) int { return min(usual, whole, max(least, int(share*float64(whole)))) }
	return image.Pt(fit(usualSize.X, ui.MinWidth, monitor.X), fit(usualSize.Y, ui.MinHeight, monitor.Y))
}

// Update paints the frame as well as taking input, since widgets do both at once.
func (w *window) Update() error {
	a, now := w.app, time.Now()
	if a.quit || w.ctx.Err() != nil {
		return ebiten.Termination
	}
	if !w.last.IsZero() {
		a.Cost.Interval = now.Sub(w.last)
	}
	w.last = now
	a.Frame(w.size.X, w.size.Y, w.device, a.Cost.Interval.Seconds())
	w.followFullscreen()
	if pointing := a.UI.Clickable(); pointing != w.pointing {
		w.pointing = pointing
		ebiten.SetCursorShape(map[bool]ebiten.CursorShapeType{false: ebiten.CursorShapeDefault, true: ebiten.CursorShapePointer}[pointing])
	}
	w.updating = time.Since(now)
	return nil
}

func (w *window) followFullscreen() {
	if wanted := w.app.Settings.Get().Fullscreen; wanted != w.fullscreen {
		w.fullscreen = wanted
		ebiten.SetFullscreen(wanted)
	}
}

func (w *window) Draw(screen *ebiten.Image) {
	began := time.Now()
	w.app.Cost.DrawCalls = w.renderer.Draw(screen, w.app.Batch)
	w.app.Cost.CPU = w.updating + time.Since(began)
	w.meter.add(w.app.Log, w.app.Cost)
}

// LayoutF asks for one pixel of the frame to each of the display's, so that nothing is scaled or blurred.
func (w *window) LayoutF(width, height float64) (float64, float64) {
	if time.Since(w.asked) > input.AskEvery {
		w.device, w.asked = ebiten.Monitor().DeviceScaleFactor(), time.Now()
	}
	w.size = image.Pt(max(1, int(math.Round(width*w.device))), max(1, int(math.Round(height*w.device))))
	return float64(w.size.X), float64(w.size.Y)
}

// Layout is never called, since there is a LayoutF.
func (w *window) Layout(width, height int) (int, int) { return width, height }
