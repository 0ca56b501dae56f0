package screens

import (
	"errors"

	"github.com/hajimehoshi/ebiten/v2"

	"topple/game/editor"
	"topple/game/input"
	"topple/game/shell"
	"topple/physics"
)

// Clicking a stick undoes or redoes.
const (
	padUndo = ebiten.StandardGamepadButtonLeftStick
	padRedo = ebiten.StandardGamepadButtonRightStick
)

// cursorAt returns where the keys' cursor stands in a square of the grid. It is just off the centre,
// where pieces an even number of squares wide would have two places to go.
func cursorAt(p physics.Vec) physics.Vec {
	const inside = 0.48 * editor.Grid
	return physics.Vec{X: editor.Snap(p.X-inside) + inside, Y: editor.Snap(p.Y-inside) + inside}
}

// device returns what the maker points with. One who uses the mouse may press keys too.
func (b *buildScreen) device() input.Device {
	if b.steering {
		return b.game.Input.Last
	}
	return input.Mouse
}

func testPressed(in *input.Input) bool { return in.Struck('t') || in.AnyPad(input.PadSelect).Pressed }

func (b *buildScreen) Update(a *shell.App) {
	in := a.Input
	if in.Last == input.Mouse {
		b.onButtons = false
	}
	b.point(a)
	switch {
	case testPressed(in):
		b.test()
	case in.AnyPad(input.PadStart).Pressed || !b.onButtons && in.Key(ebiten.KeyTab).Pressed && !in.Alt():
		b.bench.Cancel()
		b.onButtons = !b.onButtons
	case a.UI.Back():
		if b.onButtons {
			b.onButtons = false
		} else if !b.bench.Back() {
			a.Pop(b)
		}
	default:
		b.useKit(in)
		b.useCommands(in)
		b.click(in)
	}
}

// point follows the mouse, or the arrows if they were used last. Other keys leave the pointer where it is.
func (b *buildScreen) point(a *shell.App) {
	in := a.Input
	var step physics.Vec
	for action, way := range [...]physics.Vec{input.Up: {Y: 1}, input.Down: {Y: -1}, input.Left: {X: -1}, input.Right: {X: 1}} {
		if in.Action(input.Action(action)).Repeated && !b.onButtons {
			step = step.Add(way.Scale(editor.Grid))
		}
	}
	if in.Shift() {
		step = step.Scale(4)
	}
	b.steering = in.Last != input.Mouse && (b.steering || step != physics.Vec{} || in.Last.IsPad() || b.onButtons)
	if !b.steering {
		b.cursor = b.camera.ToTable(in.Cursor)
		b.bench.Point(b.cursor, a.UI.Covered() || a.Age() == 0)
		return
	}
	area, to := b.bench.Tower.Area(), b.cursor.Add(step)
	b.cursor = cursorAt(physics.Vec{X: min(max(to.X, area.Left), area.Right-editor.Grid/2), Y: min(max(to.Y, area.Bottom), area.Top-editor.Grid/2)})
	b.bench.Point(b.cursor, false)
}

func (b *buildScreen) click(in *input.Input) {
	button := in.Left
	if in.Last != input.Mouse && !in.Left.Released && !b.onButtons {
		button = in.Action(input.Accept)
	}
	if button.Pressed || button.Released && b.fromShelf {
		b.bench.Press()
	}
	if button.Released {
		b.fromShelf = false
		b.do(func() error { return b.bench.Release(in.Shift()) })
	}
	if in.Right.Pressed && !b.bench.Cancel() && !b.game.UI.Covered() {
		b.do(b.bench.DeletePointed)
	}
}

// useKit takes a part by its number, or the one beside the last.
func (b *buildScreen) useKit(in *input.Input) {
	for part := range editor.ShelfLength {
		if in.Key(ebiten.KeyDigit1 + ebiten.Key(part)).Pressed {
			b.takePart(part)
		}
	}
	switch {
	case in.AnyPad(input.PadLB).Repeated:
		b.takeBeside(-1)
	case in.AnyPad(input.PadRB).Repeated:
		b.takeBeside(1)
	case in.Struck('q') || in.AnyPad(input.PadLT).Pressed:
		b.openShelf((b.shelf + len(b.kit) - 1) % len(b.kit))
	case in.Struck('e') || in.AnyPad(input.PadRT).Pressed:
		b.openShelf((b.shelf + 1) % len(b.kit))
	}
}

func (b *buildScreen) takePart(part int) {
	b.part, b.duplicate = part, false
	b.bench.Take(b.kit[b.shelf].Parts[part].Group)
}

// takeBeside first takes the last part again, if the hand is empty.
func (b *buildScreen) takeBeside(way int) {
	if !b.holdsPart() {
		way = 0
	}
	b.takePart((b.part + editor.ShelfLength + way) % editor.ShelfLength)
}

func (b *buildScreen) holdsPart() bool { return b.bench.Tool() == editor.Place && !b.duplicate }

// openShelf paints the chosen blocks, or else takes the same shape in the new material.
func (b *buildScreen) openShelf(shelf int) {
	b.shelf = shelf
	b.do(func() error {
		if shelf >= len(editor.Materials) || !b.bench.Paint(editor.Materials[shelf]) {
			b.takePart(b.part)
		}
		return nil
	})
}

func (b *buildScreen) useCommands(in *input.Input) {
	for _, tool := range buildTools {
		if in.Struck(tool.letter) {
			b.useTool(tool)
		}
	}
	switch {
	case in.AnyPad(input.PadY).Pressed:
		b.do(b.bench.Rotate)
	case in.Key(ebiten.KeyDelete).Pressed || in.Key(ebiten.KeyBackspace).Pressed || in.AnyPad(input.PadX).Pressed:
		b.do(b.bench.Delete)
	case in.Shortcut('y') || in.Shortcut('z') && in.Shift() || in.AnyPad(padRedo).Repeated:
		b.do(b.bench.Redo)
	case in.Shortcut('z') || in.AnyPad(padUndo).Repeated:
		b.do(b.bench.Undo)
	case in.Shortcut('d'):
		b.do(b.duplicateTarget)
	case in.Shortcut('a'):
		b.bench.SelectAll()
	case in.Shortcut('c'):
		b.game.copyTower(b.bench.Tower.Scene())
	case in.Struck('n'):
		b.showDetails()
	case in.Struck('p'):
		b.showPlay()
	}
}

func (b *buildScreen) useTool(tool buildTool) {
	b.onButtons = false
	b.do(func() error { return tool.use(b) })
}

func (b *buildScreen) duplicateTarget() error {
	err := b.bench.Duplicate()
	b.duplicate = err == nil
	return err
}

// deleteOrErase is the Delete button, which becomes an eraser when it has nothing to act on.
func (b *buildScreen) deleteOrErase() error {
	err := b.bench.Delete()
	if errors.Is(err, editor.ErrNothingChosen) {
		b.bench.Use(editor.Erase)
		return nil
	}
	return err
}
