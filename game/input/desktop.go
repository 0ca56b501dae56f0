package input

import (
	"errors"
	"io/fs"
	"strings"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"

	"topple/game/paint"
)

// AskEvery spaces out questions to the window system. Each waits for another thread, and on X11 for
// another process, which is too dear for every frame.
const AskEvery = 200 * time.Millisecond

// Desktop is the Source for a real window. It is read from the window's Update.
type Desktop struct {
	pads      gamepads
	keys      []ebiten.Key
	asked     time.Time // whether the window has the focus
	unfocused bool
	method    inputMethod
	later     chan outcome
}

// NewDesktop returns the Source for this process's window.
func NewDesktop() *Desktop {
	d := &Desktop{later: make(chan outcome, 4)}
	d.method.listen()
	if err := addLayouts(); err != nil {
		d.later <- outcome{err: err}
	}
	return d
}

// Compose implements Source.
func (d *Desktop) Compose(caret Caret) { d.method.asked = caret }

// Read implements Source.
func (d *Desktop) Read(r *Reading) {
	r.Cursor = paint.Pt(ebiten.CursorPositionF())
	_, r.Wheel = ebiten.Wheel()
	r.Left, r.Right = mouseSignal(ebiten.MouseButtonLeft), mouseSignal(ebiten.MouseButtonRight)
	if time.Since(d.asked) > AskEvery {
		d.unfocused, d.asked = !ebiten.IsFocused(), time.Now()
	}
	r.Unfocused = d.unfocused
	d.readKeys(r)
	d.method.read(r)
	d.pads.read(r)
	r.Dropped = droppedPaths()
	select {
	case result := <-d.later:
		r.Pasted, r.Err = result.text, errors.Join(r.Err, result.err)
	default:
	}
}

// mouseSignal goes by the press's duration: Ebiten calls a button pressed for the whole tick in
// which it went down, even if it has come up again.
func mouseSignal(b ebiten.MouseButton) Signal {
	return Signal{Struck: inpututil.IsMouseButtonJustPressed(b), Down: inpututil.MouseButtonPressDuration(b) > 0}
}

func (d *Desktop) readKeys(r *Reading) {
	d.keys = inpututil.AppendPressedKeys(d.keys[:0])
	for _, key := range d.keys {
		r.Keys[key] = Signal{Struck: inpututil.IsKeyJustPressed(key), Down: inpututil.KeyPressDuration(key) > 0}
		if r.Keys[key].Struck {
			r.Letter = max(r.Letter, letterOn(key, ebiten.KeyName(key)))
		}
	}
}

// letterOn returns the letter that a key has in the player's layout. Layouts without Latin letters
// take their shortcuts from the US one.
func letterOn(key ebiten.Key, name string) rune {
	switch name = strings.ToLower(name); {
	case len(name) == 1 && name >= "a" && name <= "z":
		return rune(name[0])
	case len(name) != 1 && key >= ebiten.KeyA && key <= ebiten.KeyZ:
		return 'a' + rune(key-ebiten.KeyA)
	}
	return 0
}

func droppedPaths() (paths []string) {
	dropped := ebiten.DroppedFiles()
	if dropped == nil {
		return nil
	}
	entries, _ := fs.ReadDir(dropped, ".") // what has vanished since it was dropped is left out
	for _, entry := range entries {
		if file, ok := entry.(ebiten.AbsPather); ok {
			paths = append(paths, file.AbsPath())
		}
	}
	return paths
}
