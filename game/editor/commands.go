package editor

import (
	"errors"

	"topple/scenes"
)

// Why a command does nothing.
var (
	ErrNothingChosen = errors.New("choose a piece first")
	ErrNoReflection  = errors.New("there is no room on the other side; build to one side, then mirror")
)

// target is what a command acts on: the chosen pieces, or else the one under the pointer.
func (b *Bench) target() Group {
	if len(b.selected) > 0 || b.away {
		return b.selected
	}
	return b.Tower.At(b.at)
}

// Rotate gives a quarter turn to what is in hand, or else to the target.
func (b *Bench) Rotate() error { return b.reshape(Group.Turned) }

// Flip exchanges the left and right of what is in hand, or else of the target.
func (b *Bench) Flip() error { return b.reshape(Group.Flipped) }

func (b *Bench) reshape(change func(Group) Group) error {
	switch b.fresh = false; {
	case b.gesture == carrying:
		b.carried = change(b.carried)
		return nil
	case b.tool == Place:
		b.stamp = change(b.stamp)
		return nil
	}
	b.endGesture()
	target := b.target()
	if len(target) == 0 {
		return ErrNothingChosen
	}
	changed := change(target)
	landed, _ := b.Tower.Land(changed, target, changed.Centre()) // replace gives the same error
	return b.replace(target, landed)
}

// Duplicate makes the target the stamp, so that each click puts down a copy.
func (b *Bench) Duplicate() error {
	target := b.target()
	if len(target) == 0 {
		b.Use(Select)
		return ErrNothingChosen
	}
	b.Take(target)
	return nil
}

// Mirror adds the reflection of the chosen pieces, or else of the whole tower, across the table.
func (b *Bench) Mirror() error {
	b.endGesture()
	pieces := b.selected
	if len(pieces) == 0 {
		pieces = b.Tower.Pieces()
	}
	err := b.Tower.Mirror(pieces)
	if errors.Is(err, ErrOverlap) || errors.Is(err, ErrOutside) {
		return ErrNoReflection
	}
	return err
}

// Delete removes the target.
func (b *Bench) Delete() error {
	target := b.target()
	if len(target) == 0 {
		return ErrNothingChosen
	}
	return b.remove(target)
}

// DeletePointed removes the piece under the pointer, whatever is chosen.
func (b *Bench) DeletePointed() error { return b.remove(b.Tower.At(b.at)) }

func (b *Bench) remove(g Group) error {
	b.endGesture()
	b.selected = b.selected.Without(g)
	return b.Tower.Swap(g, nil)
}

// Paint changes the material of the chosen blocks, and reports whether any piece is chosen.
func (b *Bench) Paint(material scenes.Material) bool {
	if b.endGesture(); len(b.selected) == 0 {
		return false
	}
	return b.replace(b.selected, b.selected.Painted(material)) == nil
}

// SelectAll chooses every piece.
func (b *Bench) SelectAll() {
	b.Use(Select)
	b.selected = b.Tower.Pieces()
}

// Cancel lets go of a gesture, and reports whether there was one.
func (b *Bench) Cancel() bool {
	busy := b.gesture != idle
	b.endGesture()
	return busy
}

// Back cancels a gesture, or else empties the hand and chooses nothing. It reports whether there
// was anything to go back from.
func (b *Bench) Back() bool {
	if b.Cancel() {
		return true
	}
	holding := b.tool != Select || len(b.selected) > 0
	b.Use(Select)
	return holding
}

// Undo takes back the last edit.
func (b *Bench) Undo() error { return b.travel(b.Tower.CanUndo(), b.Tower.Undo, "undo") }

// Redo makes the last undone edit again.
func (b *Bench) Redo() error { return b.travel(b.Tower.CanRedo(), b.Tower.Redo, "redo") }

func (b *Bench) travel(can bool, move func(), verb string) error {
	if b.Use(b.tool); !can {
		return errors.New("there is nothing to " + verb)
	}
	move()
	return nil
}
