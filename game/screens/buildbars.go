package screens

import (
	"fmt"
	"math"

	"topple/assets"
	"topple/game/editor"
	"topple/game/input"
	"topple/game/paint"
	"topple/game/shell"
	"topple/game/stage"
	"topple/game/ui"
)

const (
	// The keys at the sides and the bottom are large enough for a picture, and for a child's aim.
	buildKeyWidth, buildKeyHeight = 8 * ui.Grid, 6.5 * ui.Grid
	partKeyWidth, partKeyHeight   = 9 * ui.Grid, 8 * ui.Grid
	buildKeyGap                   = ui.Gap / 2
	// buildRefusalSeconds is time enough to read why an edit was refused.
	buildRefusalSeconds = 3
)

var keyCaption = ui.Font{Size: 12, Bold: true, Align: paint.Center}

// A buildTool is one key at the right of the plan.
type buildTool struct {
	label  string
	icon   assets.Icon
	letter rune
	use    func(*buildScreen) error
	inUse  func(*buildScreen) bool // nil for a command that is over at once
}

var buildTools = [...]buildTool{
	{"Select", assets.IconPointer, 's', func(b *buildScreen) error {
		b.bench.Use(editor.Select)
		return nil
	}, func(b *buildScreen) bool { return b.bench.Tool() == editor.Select }},
	{"Rotate", assets.IconRetry, 'r', func(b *buildScreen) error { return b.bench.Rotate() }, nil},
	{"Flip", assets.IconFlip, 'f', func(b *buildScreen) error { return b.bench.Flip() }, nil},
	{"Duplicate", assets.IconCopy, 'd', (*buildScreen).duplicateTarget, func(b *buildScreen) bool { return b.bench.Tool() == editor.Place && b.duplicate }},
	{"Mirror", assets.IconMirror, 'm', func(b *buildScreen) error { return b.bench.Mirror() }, nil},
	{"Delete", assets.IconTrash, 'x', (*buildScreen).deleteOrErase, func(b *buildScreen) bool { return b.bench.Tool() == editor.Erase }},
}

// buildAreas are the parts of the Build screen. No button covers the plan.
type buildAreas struct{ top, left, right, shelf, hints, plan ui.Rect }

func buildLayout(u *ui.UI) (l buildAreas) {
	r := u.Bounds.Inset(ui.Space)
	l.top = r.CutTop(ui.RowHeight, ui.Space)
	l.shelf = r.CutBottom(partKeyHeight, ui.Gap)
	// On a very wide window the keys stay within reach of the plan.
	r = r.Centered(2*r.H+4*buildKeyWidth, r.H)
	l.left, l.right = r.CutLeft(buildKeyWidth, ui.Space), r.CutRight(buildKeyWidth, ui.Space)
	l.hints = r.CutBottom(4*ui.Grid, ui.Gap)
	l.plan = r
	return l
}

func (b *buildScreen) Draw(a *shell.App) {
	u, l := a.UI, buildLayout(a.UI)
	u.PointerOnly = !b.onButtons
	b.drawTop(a, l.top)
	b.drawShelves(u, l.left)
	b.drawParts(u, l.shelf)
	b.drawTools(u, l.right)
	b.drawHints(u, l.hints)
}

func (b *buildScreen) drawTop(a *shell.App, row ui.Rect) {
	u, tower := a.UI, b.bench.Tower
	small := func(r ui.Rect, label string, icon assets.Icon, enabled bool) bool {
		return u.Button(r, ui.Button{Label: label, Icon: ui.With(icon), Compact: true, Disabled: !enabled})
	}
	if backButton(u, &row) {
		a.Pop(b)
	}
	test, play := row.CutRight(13*ui.Grid, ui.Gap), row.CutRight(13*ui.Grid, ui.Space)
	redo, undo := row.CutRight(ui.RowHeight, buildKeyGap), row.CutRight(ui.RowHeight, ui.Space)
	b.drawName(u, row.CutLeft(min(30*ui.Grid, row.W/2), ui.Gap))
	b.drawSteadiness(u, row)
	if small(undo, "Undo", assets.IconUndo, tower.CanUndo()) {
		b.do(b.bench.Undo)
	}
	if small(redo, "Redo", assets.IconRedo, tower.CanRedo()) {
		b.do(b.bench.Redo)
	}
	if u.Button(play, ui.Button{Label: "Play", Icon: ui.With(assets.IconPeople)}) {
		b.showPlay()
	}
	if u.Button(test, ui.Button{Label: "Test", Icon: ui.With(assets.IconPlay), Primary: true, Key: u.Prompt("T", "Select")}) {
		b.test()
	}
}

func (b *buildScreen) drawName(u *ui.UI, r ui.Rect) {
	face, ink, s := u.Blank(r, ui.Button{Label: "Name and balls"})
	face = face.Pad(1.5*ui.Grid, 0)
	u.Icon(face.CutRight(ui.Space, ui.Gap), assets.IconPencil, ui.Space, ink)
	u.Text(face, b.bench.Tower.Title(), ui.Strong)
	if u.Tip(r, "Name and balls", s); s.Chosen {
		b.showDetails()
	}
}

// drawSteadiness keeps the last answer up while the next is worked out, so that it does not flicker.
func (b *buildScreen) drawSteadiness(u *ui.UI, r ui.Rect) {
	icon, colour, text := assets.IconCheck, ui.Good, "It stands"
	if b.failing {
		icon, colour, text = assets.IconWarning, ui.Bad, "Not saved"
	} else if len(b.check.culprits) > 0 {
		icon, colour, text = assets.IconWarning, ui.Bad, "It falls by itself"
	}
	if b.summary == "" {
		b.summary = summarise(b.bench.Tower)
	}
	r.W = min(r.W, 22*ui.Grid)
	u.Chip(r)
	r = r.Pad(1.5*ui.Grid, 0.75*ui.Grid)
	u.Icon(r.CutLeft(ui.IconSize, ui.Gap), icon, ui.IconSize, colour)
	u.Text(r.CutTop(r.H/2, 0), text, ui.Tag.In(colour))
	u.Text(r, b.summary, ui.Caption)
}

func summarise(tower *editor.Tower) string {
	summary := fmt.Sprintf("%d pieces", len(tower.Pieces()))
	if len(tower.Pieces()) == 1 {
		summary = "1 piece"
	}
	if tower.Par() > 0 {
		summary += fmt.Sprintf(" · Par %d", tower.Par())
	}
	return summary
}

// keyColumn returns the room for the shelves in the middle of a column. The tools start level with them.
func (b *buildScreen) keyColumn(column ui.Rect) ui.Rect {
	return column.Centered(column.W, ui.Stack(len(b.kit), buildKeyHeight, buildKeyGap))
}

// captionedKey draws a key with a word under its picture, and returns the picture's place.
func captionedKey(u *ui.UI, r ui.Rect, button ui.Button, caption string) (picture ui.Rect, ink paint.Color, s ui.State) {
	face, ink, s := u.Blank(r, button)
	face = face.Pad(0, ui.Gap/2)
	u.Text(face.CutBottom(1.75*ui.Grid, 0), caption, keyCaption.In(ink))
	return face, ink, s
}

func (b *buildScreen) drawShelves(u *ui.UI, column ui.Rect) {
	column = b.keyColumn(column)
	for i, shelf := range b.kit {
		picture, _, s := captionedKey(u, column.CutTop(buildKeyHeight, buildKeyGap), ui.Button{Label: shelf.Name, Selected: i == b.shelf}, shelf.Name)
		if drawPart(u, picture, shelf.Emblem); s.Chosen {
			b.openShelf(i)
		}
	}
}

func (b *buildScreen) drawParts(u *ui.UI, row ui.Rect) {
	row = row.Centered(ui.Stack(editor.ShelfLength, partKeyWidth, buildKeyGap), row.H)
	for i, part := range b.kit[b.shelf].Parts {
		r := row.Column(i, editor.ShelfLength, buildKeyGap)
		picture, _, s := captionedKey(u, r, ui.Button{Label: part.Name}, part.Name)
		if drawPart(u, picture.Pad(ui.Gap/2, 1), part.Group); i == b.part && b.holdsPart() {
			u.Outline(r, ui.ControlRadius, 3, paint.Accent)
		}
		// A part is taken as the mouse goes down, so that it can be dragged to the table too.
		if pressed := s.Held && u.Input.Left.Pressed; pressed || s.Chosen {
			b.takePart(i)
			b.onButtons, b.fromShelf = false, pressed && u.Input.Left.Down
		}
	}
}

// drawPart draws a group in r. Its length grows with the root of the real one, so that a small cube
// can be made out and a beam is still longer than a plank.
func drawPart(u *ui.UI, r ui.Rect, g editor.Group) {
	bounds := g.Bounds()
	w, h := float64(bounds.Right-bounds.Left), float64(bounds.Top-bounds.Bottom)
	metre := 4 * ui.Grid / math.Sqrt(max(w, h))
	area := u.Px(r.Centered(w*metre, h*metre))
	drawGroup(u.Batch, stage.Fit(bounds, area, area), g, stage.Solid)
}

func (b *buildScreen) drawTools(u *ui.UI, column ui.Rect) {
	column = b.keyColumn(column)
	for _, tool := range buildTools {
		button := ui.Button{Label: tool.label, Selected: tool.inUse != nil && tool.inUse(b)}
		picture, ink, s := captionedKey(u, column.CutTop(buildKeyHeight, buildKeyGap), button, tool.label)
		if u.Icon(picture, tool.icon, ui.IconSize, ink); s.Chosen {
			b.useTool(tool)
		}
	}
}

// buildHints gives each tool's hints for the mouse, the keyboard and a gamepad.
var buildHints = [...][input.FirstPad + 1][]ui.Hint{
	editor.Place: {
		{{Key: "Click", Does: "Place"}, {Key: "Drag", Does: "Move"}, {Key: "Right-click", Does: "Delete"}, {Key: "R", Does: "Rotate"}, {Key: "T", Does: "Test"}},
		{{Key: "Space", Does: "Place"}, {Key: "1–8", Does: "Piece"}, {Key: "Q E", Does: "Material"}, {Key: "R", Does: "Rotate"}, {Key: "Tab", Does: "Buttons"}},
		{{Key: "A", Does: "Place"}, {Key: "RB", Does: "Piece"}, {Key: "RT", Does: "Material"}, {Key: "Y", Does: "Rotate"}, {Key: "X", Does: "Delete"}, {Key: "Start", Does: "Buttons"}},
	},
	editor.Select: {
		{{Key: "Click", Does: "Choose"}, {Key: "Drag", Does: "Move, or choose several"}, {Key: "Shift", Does: "Choose more"}},
		{{Key: "Space", Does: "Choose, pick up, put down"}, {Key: "D", Does: "Duplicate"}, {Key: "X", Does: "Delete"}, {Key: "Tab", Does: "Buttons"}},
		{{Key: "A", Does: "Choose, pick up, put down"}, {Key: "RB", Does: "Piece"}, {Key: "X", Does: "Delete"}, {Key: "Start", Does: "Buttons"}},
	},
	editor.Erase: {
		{{Key: "Click", Does: "Delete"}, {Key: "Drag", Does: "Delete several"}},
		{{Key: "Space", Does: "Delete"}, {Key: "Esc", Does: "Stop deleting"}},
		{{Key: "A", Does: "Delete"}, {Key: "B", Does: "Stop deleting"}},
	},
}

func (b *buildScreen) drawHints(u *ui.UI, row ui.Rect) {
	switch {
	case b.refusal != nil && u.Time-b.refusedAt < buildRefusalSeconds:
		drawRemark(u, row, shell.Sentence(b.refusal))
	case b.onButtons:
		drawHintRow(u, row, []ui.Hint{{Key: u.Prompt("Enter", "A"), Does: "Press"}, {Key: u.Prompt("Esc", "B"), Does: "Back to the table"}})
	default:
		drawHintRow(u, row, buildHints[b.bench.Tool()][min(b.device(), input.FirstPad)])
	}
}

func (b *buildScreen) showPlay() {
	b.leavePlan()
	b.game.Push(&towerScreen{game: b.game, scene: b.bench.Tower.Scene(), editing: true})
}

func (b *buildScreen) test() {
	b.leavePlan()
	b.do(func() error {
		trial, err := newTrial(b.bench.Tower, b.device())
		if err == nil {
			b.game.Push(trial)
		}
		return err
	})
}

func (b *buildScreen) showDetails() {
	b.leavePlan()
	b.game.Push(newDetails(b.bench.Tower))
}

func (b *buildScreen) leavePlan() {
	b.bench.Cancel()
	b.onButtons, b.fromShelf = false, false
}
