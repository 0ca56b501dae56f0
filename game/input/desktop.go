package input

import (
	"errors"
	"fmt"
	"image"
	"io/fs"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/atotto/clipboard"
	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/exp/textinput"
	"github.com/hajimehoshi/ebiten/v2/inpututil"

	"topple/game/paint"
)

// layoutsVariable adds gamepad layouts, as it does for SDL. Steam sets it.
const layoutsVariable = "SDL_GAMECONTROLLERCONFIG"

// AskEvery spaces out questions to the window system. Each waits for another thread, and on X11 for
// another process, which is too dear for every frame.
const AskEvery = 200 * time.Millisecond

// Desktop is the Source for a real window. It is read from the window's Update.
type Desktop struct {
	pads      [MaxPads]padSlot
	padIDs    []ebiten.GamepadID
	warned    bool // of a gamepad whose layout is unknown
	keys      []ebiten.Key
	asked     time.Time // whether the window has the focus
	unfocused bool
	composer  textinput.Composer
	caret     image.Rectangle
	typed     string
	preedit   string
	later     chan outcome
}

// A padSlot keeps a gamepad's place, and so its seat, when others are unplugged.
type padSlot struct {
	id   ebiten.GamepadID
	used bool
}

// An outcome is pasted text, or a failure, on its way to the next Reading.
type outcome struct {
	text string
	err  error
}

// NewDesktop returns the Source for this process's window.
func NewDesktop() *Desktop {
	d := &Desktop{later: make(chan outcome, 4)}
	d.composer.OnNewSession = func() *textinput.SessionOptions { return &textinput.SessionOptions{CaretBounds: d.caret} }
	d.composer.OnComposition = func(c *textinput.Composition) { d.preedit = c.Text() }
	d.composer.OnCommit = func(c *textinput.Commit) { d.typed += c.Text() }
	if _, err := ebiten.UpdateStandardGamepadLayoutMappings(os.Getenv(layoutsVariable)); err != nil {
		d.later <- outcome{err: fmt.Errorf("%s holds no gamepad layout: %w", layoutsVariable, err)}
	}
	return d
}

// Read implements Source.
func (d *Desktop) Read(r *Reading) {
	r.Cursor = paint.Pt(ebiten.CursorPositionF())
	_, r.Wheel = ebiten.Wheel()
	r.Left, r.Right = mouseSignal(ebiten.MouseButtonLeft), mouseSignal(ebiten.MouseButtonRight)
	if time.Since(d.asked) > AskEvery {
		d.unfocused, d.asked = !ebiten.IsFocused(), time.Now()
	}
	r.Unfocused = d.unfocused
	if !d.compose(r) {
		d.readKeys(r)
	}
	// Gamepads are polled whichever window is in front, and should not play in one that is behind.
	d.readPads(r, !r.Unfocused)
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

// compose reads typed text, and reports whether the input method has taken the keys for itself.
func (d *Desktop) compose(r *Reading) bool {
	if d.caret.Empty() {
		d.composer.Cancel()
		return false
	}
	wasComposing := d.preedit != ""
	if _, err := d.composer.Update(); err != nil {
		r.Err = fmt.Errorf("the input method failed: %w", err)
	}
	r.Typed, r.Composing = d.typed, d.preedit
	d.typed, d.caret = "", image.Rectangle{}
	return wasComposing || d.preedit != ""
}

// Compose implements Source.
func (d *Desktop) Compose(caret image.Rectangle) { d.caret = caret }

func (d *Desktop) readPads(r *Reading, listening bool) {
	d.padIDs = ebiten.AppendGamepadIDs(d.padIDs[:0])
	for i := range d.pads {
		d.pads[i].used = d.pads[i].used && slices.Contains(d.padIDs, d.pads[i].id)
	}
	for _, id := range d.padIDs {
		slot := slices.Index(d.pads[:], padSlot{id, true})
		if slot < 0 {
			slot = slices.IndexFunc(d.pads[:], func(s padSlot) bool { return !s.used })
		}
		if slot < 0 {
			continue
		}
		known := ebiten.IsStandardGamepadLayoutAvailable(id)
		if !known && ebiten.IsGamepadButtonPressed(id, ebiten.GamepadButton0) && listening && !d.warned {
			d.warned = true
			r.Err = fmt.Errorf("the buttons of %s are not known; set %s to its layout", ebiten.GamepadName(id), layoutsVariable)
		}
		d.pads[slot], r.Pads[slot].Connected = padSlot{id, true}, known
		if listening && known {
			readPad(&r.Pads[slot], id)
		}
	}
}

func readPad(r *PadReading, id ebiten.GamepadID) {
	axis := func(a ebiten.StandardGamepadAxis) float64 { return ebiten.StandardGamepadAxisValue(id, a) }
	r.Stick = paint.Pt(axis(ebiten.StandardGamepadAxisLeftStickHorizontal), axis(ebiten.StandardGamepadAxisLeftStickVertical))
	r.RightStick = paint.Pt(axis(ebiten.StandardGamepadAxisRightStickHorizontal), axis(ebiten.StandardGamepadAxisRightStickVertical))
	for button := range padButtons {
		r.Buttons[button].Down = ebiten.IsStandardGamepadButtonPressed(id, button)
	}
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

// Paste implements Source.
func (d *Desktop) Paste() { d.useClipboard("nothing could be pasted", clipboard.ReadAll) }

// Copy implements Source.
func (d *Desktop) Copy(text string) {
	d.useClipboard("nothing was copied", func() (string, error) { return "", clipboard.WriteAll(text) })
}

// useClipboard works on a goroutine that nobody waits for: on Linux the clipboard belongs to another
// program, which may never answer, and neither a frame nor quitting should hang on that.
func (d *Desktop) useClipboard(failure string, use func() (string, error)) {
	go func() {
		text, err := use()
		if clipboard.Unsupported {
			err = fmt.Errorf("%s: the clipboard needs xclip, xsel or wl-clipboard to be installed", failure)
		} else if err != nil {
			err = fmt.Errorf("%s: the clipboard holds no text or cannot be reached (%w)", failure, err)
		}
		select {
		case d.later <- outcome{text, err}:
		default:
		}
	}()
}
