package shell

import (
	"reflect"
	"slices"
	"strings"

	"topple/game/paint"
	"topple/game/ui"
)

// A Screen is one page of the game, held by pointer. Only the screen in front is updated and drawn.
type Screen interface {
	// Update acts on keys and on time.
	Update(a *App)
	// Draw lays out widgets, and acts on those that were chosen.
	Draw(a *App)
}

// What else a Screen may be.
type (
	// A Scenery paints the whole window behind its own widgets. It stays, dimmed, behind the screens
	// over it that have none. The first screen must have one.
	Scenery interface{ DrawScenery(a *App) }
	// A Ticker has work in every frame, even under other screens.
	Ticker interface{ Tick(a *App) }
	// A Closer has something to give up when it leaves the stack.
	Closer interface{ Close(a *App) }
)

// Widgets is embedded in a Screen whose widgets do all its work.
type Widgets struct{}

// Update implements Screen.
func (Widgets) Update(*App) {}

// The times of transitions, in seconds.
const (
	screenArrives  = 0.22
	sceneryArrives = 0.35
)

type layer struct {
	screen Screen
	focus  ui.Focus
}

// stack holds the screens, the front one last. It changes only between frames, so that the press
// that leaves one screen is never seen by the next.
type stack struct {
	layers  []*layer
	changes []func()

	front              Screen
	scenery            Scenery
	frontAt, sceneryAt float64 // when each came
	dim                float64
}

// Push puts a screen in front, from the next frame.
func (a *App) Push(s Screen) {
	a.changes = append(a.changes, func() { a.layers = append(a.layers, &layer{screen: s}) })
}

// Pop closes a screen and all that are over it. It does nothing if the screen has already gone.
func (a *App) Pop(s Screen) { a.cut(s, 0) }

// PopTo closes all the screens over one.
func (a *App) PopTo(s Screen) { a.cut(s, 1) }

// Replace closes a screen, and all that are over it, for another.
func (a *App) Replace(s, with Screen) {
	a.Pop(s)
	a.Push(with)
}

func (a *App) cut(s Screen, keep int) {
	a.changes = append(a.changes, func() {
		if i := slices.IndexFunc(a.layers, func(l *layer) bool { return l.screen == s }); i >= 0 {
			a.truncate(i + keep)
		}
	})
}

// Front returns the screen that the player sees.
func (a *App) Front() Screen { return a.front }

// Scenery returns what paints the window behind the front screen.
func (a *App) Scenery() Scenery { return a.scenery }

// Find returns the frontmost screen of a type, if the stack has one.
func Find[T Screen](a *App) (screen T, ok bool) {
	for _, l := range slices.Backward(a.layers) {
		if screen, ok = l.screen.(T); ok {
			break
		}
	}
	return screen, ok
}

func (a *App) truncate(length int) {
	for len(a.layers) > length {
		last := a.layers[len(a.layers)-1]
		a.layers = slices.Delete(a.layers, len(a.layers)-1, len(a.layers))
		if closer, ok := last.screen.(Closer); ok {
			closer.Close(a)
		}
	}
}

func (a *App) rearrange() {
	for len(a.changes) > 0 {
		change := a.changes[0]
		a.changes = a.changes[1:]
		change()
	}
	if len(a.layers) == 0 {
		return
	}
	if front := a.layers[len(a.layers)-1].screen; front != a.front {
		a.front, a.frontAt = front, a.UI.Time
		a.UI.CloseKeyboard()
		a.Log.Info("screen", "name", Name(front))
	}
	for _, l := range slices.Backward(a.layers) {
		if scenery, ok := l.screen.(Scenery); ok {
			if scenery != a.scenery {
				a.scenery, a.sceneryAt = scenery, a.UI.Time
			}
			break
		}
	}
}

// Name returns what logs and tests call a screen: its type's name, without "Screen".
func Name(s Screen) string {
	return strings.ToLower(strings.TrimSuffix(reflect.TypeOf(s).Elem().Name(), "Screen"))
}

// Age returns the seconds since the front screen came to the front.
func (a *App) Age() float64 { return a.UI.Time - a.frontAt }

func (a *App) updateScreens() {
	for _, l := range a.layers {
		if ticker, ok := l.screen.(Ticker); ok {
			ticker.Tick(a)
		}
	}
	a.front.Update(a)
}

func (a *App) drawScreens() {
	u := a.UI
	a.scenery.DrawScenery(a)
	dim := 0.0
	if _, own := a.front.(Scenery); !own {
		dim = 0.55
	}
	a.dim = u.Ease(a.dim, dim)
	if veil := max(a.dim, 1-u.Arrive(u.Time-a.sceneryAt, sceneryArrives)); veil > 0 {
		a.Batch.Fill(a.Batch.Bounds(), paint.Ink.Fade(veil))
	}
	arrived := u.Arrive(a.Age(), screenArrives)
	u.Offset = paint.Pt(0, (1-arrived)*ui.Space)
	a.Batch.PushTint(paint.White.Fade(arrived))
	u.Attend(&a.layers[len(a.layers)-1].focus)
	a.front.Draw(a)
	a.Batch.Pop()
}
