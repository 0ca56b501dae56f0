// Package editor is the model behind the Build screen: a tower's pieces, where one lands, every edit
// and the way back from it. It draws nothing, and does no I/O.
//
// Pieces never change once made, so a moment in the history is just a list of pointers. Every edit
// that adds or moves a piece goes through Swap, which refuses an overlap. Tower.Scene is always valid.
package editor

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"topple/scenes"
)

const (
	// MaxBodies keeps a tower quick to play and to send. The table holds about 570 cubes.
	MaxBodies = 1000
	// MaxTitle is the most characters that a scene file holds in a title.
	MaxTitle = 200
	// untitled stands in for a name with nothing in it.
	untitled = "My tower"
)

// Why an edit is refused.
var (
	ErrOverlap = errors.New("something is in the way")
	ErrOutside = errors.New("there is no room for that here")
	ErrFull    = fmt.Errorf("a tower holds at most %d pieces; delete some first", MaxBodies)
)

// A Tower is a scene being edited, with all its history.
type Tower struct {
	base    *scenes.Scene // what no edit changes, such as gravity and the launchers
	stage   *Piece        // the table, and bodies that enter later: they cannot be picked up
	area    scenes.Rect
	history []moment
	now     int
	scene   *scenes.Scene // of history[now], once it has been asked for
}

// A moment is the tower after one edit. A new name shares the layout of the moment before.
type moment struct {
	title string
	*layout
}

// A layout is all that decides how a tower plays. Its par is the one thing that changes in place:
// a clear is no edit, and comes back with the layout that earned it.
type layout struct {
	pieces Group
	balls  []scenes.BallKind
	par    int // 0 until the maker has cleared it
}

// New returns a tower with only a plinth to build on.
func New(title string) *Tower {
	scene := scenes.New()
	scene.Title = title
	scene.Bodies = []scenes.Body{scenes.Tabletop(), scenes.NewBody(scenes.Plinth, 0, plinthHeight/2, 4, plinthHeight)}
	return Open(scene)
}

// Area returns the part of the table that may be built on.
func (t *Tower) Area() scenes.Rect { return t.area }

// Pieces returns all that can be picked up. The caller must not change the list.
func (t *Tower) Pieces() Group { return t.history[t.now].pieces }

// Title returns the tower's name.
func (t *Tower) Title() string { return t.history[t.now].title }

// Rename takes any text as the tower's name, made into one line and cut to MaxTitle.
func (t *Tower) Rename(title string) {
	if title = cleanTitle(title); title != t.Title() {
		t.record(moment{title, t.history[t.now].layout})
	}
}

// cleanTitle returns a name as a tower holds it.
func cleanTitle(title string) string {
	// Map also turns bytes that are not UTF-8 into U+FFFD.
	line := strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, title)
	if line = strings.TrimSpace(fmt.Sprintf("%.*s", MaxTitle, strings.TrimSpace(line))); line == "" {
		return untitled
	}
	return line
}

// Swap takes some pieces out and puts others in, as one edit. Either group may be empty.
func (t *Tower) Swap(out, in Group) error {
	rest := t.Pieces().Without(out)
	if slices.EqualFunc(out, in, (*Piece).equal) || len(in) == 0 && len(rest) == len(t.Pieces()) {
		return nil
	}
	if err := t.admits(in, rest); err != nil {
		return err
	}
	t.record(moment{t.Title(), &layout{pieces: append(rest, in...), balls: t.Balls()}})
	return nil
}

// admits says why a group may not join the rest where it is.
func (t *Tower) admits(in, rest Group) error {
	if after := rest.bodies() + in.bodies(); after > max(MaxBodies, t.Pieces().bodies()) {
		return ErrFull
	}
	if len(in) > 0 && !holds(t.area, in.Bounds()) {
		return ErrOutside
	}
	if t.column(in, rest).blocks(0) {
		return ErrOverlap
	}
	return nil
}

// Mirror adds a group's reflection in the middle of the table. It leaves out the pieces that have no
// room there, so those that stand in the middle stay single.
func (t *Tower) Mirror(g Group) (err error) {
	var added Group
	for _, piece := range g.reflected(t.Middle()) {
		if err = t.admits(Group{piece}, t.Pieces()); err == nil {
			added = append(added, piece)
		}
	}
	if len(added) == 0 {
		return err
	}
	return t.Swap(nil, added)
}

// Middle returns the x that is halfway between the two sides' launchers.
func (t *Tower) Middle() float32 {
	rails := t.base.Rails()
	return (rails[0].X + rails[1].X) / 2
}

func (t *Tower) record(m moment) {
	t.history = append(t.history[:t.now+1], m)
	t.goTo(t.now + 1)
}

func (t *Tower) goTo(now int) { t.now, t.scene = now, nil }

// CanUndo reports whether there is an edit to take back.
func (t *Tower) CanUndo() bool { return t.now > 0 }

// CanRedo reports whether there is an undone edit to make again.
func (t *Tower) CanRedo() bool { return t.now < len(t.history)-1 }

// Undo takes back the last edit, if there is one.
func (t *Tower) Undo() {
	if t.CanUndo() {
		t.goTo(t.now - 1)
	}
}

// Redo makes the last undone edit again, if there is one.
func (t *Tower) Redo() {
	if t.CanRedo() {
		t.goTo(t.now + 1)
	}
}
