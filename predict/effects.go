package predict

import (
	"maps"
	"slices"

	"topple/net/wire"
	"topple/physics"
	"topple/table"
)

const (
	// effectSpan is how many steps old an event may be and still be worth showing. It covers a rollback.
	effectSpan = maxAhead + 5
	// maxShift is how far a correction may move an event that is still the same event.
	maxShift = 20
)

// happening is what makes two events the same, even if a correction has changed when and how hard.
type happening struct {
	kind table.EventKind
	a, b physics.BodyID
}

type shownEvent struct {
	happening
	step wire.Step
}

// effects lets each event through once. A rollback marks those that it undoes as already shown, and
// each is then matched with at most one event of the new run.
type effects struct {
	fresh  []table.Event
	shown  []shownEvent // the recent ones of the present run, in order
	undone map[happening]undoneEvents
}

type undoneEvents struct {
	count       int
	first, last wire.Step
}

func (e *effects) add(events []table.Event, step, due wire.Step) {
	if step < due-effectSpan {
		return
	}
	for _, event := range events {
		what := happening{event.Kind, event.A, event.B}
		e.shown = append(e.shown, shownEvent{what, step})
		if undone := e.undone[what]; undone.count > 0 && undone.first-maxShift <= step && step <= undone.last+maxShift {
			undone.count--
			e.undone[what] = undone
		} else {
			e.fresh = append(e.fresh, event)
		}
	}
	if step%effectSpan == 0 {
		e.forget(step - 2*effectSpan)
	}
}

func (e *effects) undo(from wire.Step) {
	if e.undone == nil {
		e.undone = map[happening]undoneEvents{}
	}
	for n := len(e.shown); n > 0 && e.shown[n-1].step >= from; n-- {
		event := e.shown[n-1]
		undone := e.undone[event.happening]
		if undone.count == 0 {
			undone.first, undone.last = event.step, event.step
		}
		e.undone[event.happening] = undoneEvents{undone.count + 1, min(undone.first, event.step), max(undone.last, event.step)}
		e.shown = e.shown[:n-1]
	}
}

func (e *effects) forget(before wire.Step) {
	e.shown = slices.DeleteFunc(e.shown, func(event shownEvent) bool { return event.step < before })
	maps.DeleteFunc(e.undone, func(_ happening, undone undoneEvents) bool { return undone.last < before })
}

func (e *effects) take() []table.Event {
	fresh := e.fresh
	e.fresh = e.fresh[:0]
	return fresh
}
