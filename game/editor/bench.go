package editor

import (
	"slices"

	"topple/physics"
	"topple/scenes"
)

// dragAfter is how far, in metres, a press must travel to be a drag. A child's click slips a little.
const dragAfter = 0.24

// A Tool is what a click does.
type Tool int

// The tools.
const (
	Place  Tool = iota // puts down a copy of the stamp
	Select             // chooses a piece, or picks up one that is chosen
	Erase              // deletes a piece
)

type gesture int

const (
	idle gesture = iota
	pressed
	carrying
	boxing
	erasing
)

// A Bench is a maker at work on a tower: one pointer with one button, and a few commands. A mouse, a
// keyboard and a gamepad all drive the same one. With any tool but Erase, dragging a piece moves it.
//
// Nothing reaches the tower until a gesture ends, so each is one edit, and Cancel leaves no trace.
type Bench struct {
	Tower *Tower

	tool     Tool
	stamp    Group
	selected Group

	at, from physics.Vec // the pointer, and where it was pressed
	away     bool
	gesture  gesture
	lifted   Group       // the tower's pieces that are being carried or erased
	carried  Group       // the same, as they have been turned since
	grip     physics.Vec // from the pointer to the centre of what is carried

	look  Look
	fresh bool // look is up to date
}

// A Look is what a Bench should show.
type Look struct {
	// Scene is the tower without the lifted pieces.
	Scene *scenes.Scene
	// Ghost is exactly where a piece will land, unless there is a Refusal.
	Ghost   Group
	Refusal error
	// Pointed is what a command or a click would act on. Erasing says that it would be deleted.
	Pointed  Group
	Erasing  bool
	Selected Group
	// Box is being dragged out, unless it is nil.
	Box *scenes.Rect

	of     *scenes.Scene // the tower's, when this was made
	lifted int           // how many pieces Scene leaves out
}

// NewBench starts work with a stamp in hand.
func NewBench(tower *Tower, stamp Group) *Bench {
	return &Bench{Tower: tower, stamp: stamp, away: true}
}

// Tool returns the tool in use.
func (b *Bench) Tool() Tool { return b.tool }

// Use changes the tool.
func (b *Bench) Use(tool Tool) {
	b.endGesture()
	b.tool, b.selected = tool, nil
}

// Take makes a group the stamp, and Place the tool.
func (b *Bench) Take(stamp Group) {
	b.Use(Place)
	b.stamp = stamp
}

// endGesture also forgets what a drag chose, since only Select keeps a choice.
func (b *Bench) endGesture() {
	b.gesture, b.lifted, b.carried, b.fresh = idle, nil, nil, false
	if b.tool != Select {
		b.selected = nil
	}
}

// Point moves the pointer. One that is away, over a button, shows no ghost and points at nothing.
func (b *Bench) Point(at physics.Vec, away bool) {
	if at == b.at && away == b.away {
		return
	}
	was := b.at
	b.at, b.away, b.fresh = at, away, false
	if b.gesture == erasing {
		b.sweep(was)
	} else if b.gesture == pressed && at.Sub(b.from).Length() > dragAfter {
		b.beginDrag()
	}
}

func (b *Bench) beginDrag() {
	if under := b.Tower.At(b.from); under != nil {
		b.lift(under)
	} else if b.tool == Select {
		b.gesture = boxing
	}
}

// lift picks up a piece, with all that are chosen if it is one of them.
func (b *Bench) lift(piece Group) {
	if !slices.Contains(b.selected, piece[0]) {
		b.selected = piece
	}
	b.gesture, b.lifted, b.carried = carrying, b.selected, b.selected
	b.grip = b.carried.Centre().Sub(b.from)
}

// sweep erases along the pointer's whole way, which a fast hand crosses in one frame.
func (b *Bench) sweep(from physics.Vec) {
	way := b.at.Sub(from)
	steps := int(min(way.Length()/Grid, MaxBodies)) + 1
	for i := range steps {
		under := b.Tower.At(from.Add(way.Scale(float32(i+1) / float32(steps))))
		b.lifted = append(b.lifted, under.Without(b.lifted)...)
	}
}

// Press begins a click or a drag.
func (b *Bench) Press() {
	if b.away || b.gesture == carrying {
		return
	}
	b.endGesture()
	if b.from, b.gesture = b.at, pressed; b.tool == Erase {
		b.gesture, b.lifted = erasing, b.Tower.At(b.at)
	}
}

// Release ends what Press began. With more, a choice adds to the one before.
func (b *Bench) Release(more bool) (err error) {
	look := b.Look()
	switch {
	case b.gesture == erasing:
		err = b.Tower.Swap(b.lifted, nil)
	case b.gesture == boxing:
		b.choose(b.Tower.Within(*look.Box), more)
	case b.gesture == idle || b.away: // letting go over a button makes no edit
	case b.gesture == carrying:
		err = b.replace(b.lifted, look.Ghost)
	case b.tool == Place:
		err = b.Tower.Swap(nil, look.Ghost)
	default:
		b.click(more)
		return nil
	}
	b.endGesture()
	return err
}

func (b *Bench) click(more bool) {
	b.endGesture()
	switch under := b.Tower.At(b.at); {
	case under == nil || !slices.Contains(b.selected, under[0]):
		b.choose(under, more)
	case more:
		b.selected = b.selected.Without(under)
	default:
		b.lift(under)
	}
}

func (b *Bench) choose(g Group, more bool) {
	if !more {
		b.selected = nil
	}
	b.selected = append(b.selected.Without(g), g...)
}

// replace swaps pieces for their changed selves, which stay chosen if they were.
func (b *Bench) replace(old, changed Group) error {
	before := b.Tower.Scene()
	err := b.Tower.Swap(old, changed)
	if b.Tower.Scene() != before && len(b.selected) > 0 {
		b.selected = changed
	}
	return err
}

// Look returns what to show. It works nothing out again unless something has changed.
func (b *Bench) Look() *Look {
	if scene := b.Tower.Scene(); !b.fresh || b.look.of != scene {
		b.look, b.fresh = b.newLook(scene), true
	}
	return &b.look
}

func (b *Bench) newLook(scene *scenes.Scene) Look {
	look := Look{Scene: scene, Selected: b.selected.Without(b.lifted), Erasing: b.tool == Erase, of: scene, lifted: len(b.lifted)}
	if b.look.of == scene && b.look.lifted == look.lifted && b.gesture == carrying {
		look.Scene = b.look.Scene
	} else if look.lifted > 0 {
		look.Scene = b.Tower.SceneWithout(b.lifted)
	}
	switch {
	case b.gesture == boxing:
		look.Box = &scenes.Rect{Left: min(b.from.X, b.at.X), Right: max(b.from.X, b.at.X), Bottom: min(b.from.Y, b.at.Y), Top: max(b.from.Y, b.at.Y)}
		look.Pointed = b.Tower.Within(*look.Box)
	case b.away || b.gesture == erasing:
	case b.gesture == carrying:
		look.Ghost, look.Refusal = b.Tower.Land(b.carried, b.lifted, b.at.Add(b.grip))
	case b.tool == Place:
		look.Ghost, look.Refusal = b.Tower.Land(b.stamp, nil, b.at)
	default:
		look.Pointed = b.Tower.At(b.at)
	}
	return look
}
