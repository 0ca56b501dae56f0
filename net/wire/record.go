package wire

import (
	"slices"
	"sort"
)

const (
	// RecordLimit bounds a record's memory in bytes: about 130,000 throws.
	RecordLimit = 8 << 20
	// playOverhead is the memory that a play takes beside its body.
	playOverhead = 56
	// pieceBytes keeps a History short enough not to hold up the turns behind it.
	pieceBytes = 32 << 10
)

// Cost returns the bytes that a play takes in a record.
func (p Play) Cost() int { return playOverhead + len(p.Body) }

// Cost returns the bytes that plays take in a record.
func Cost(plays []Play) (bytes int) {
	for _, play := range plays {
		bytes += play.Cost()
	}
	return bytes
}

// Record holds all applied plays at steps in [From, End). It grows at both ends: forwards as turns
// are sealed, and backwards as pieces of history arrive. The zero Record is that of a new table.
type Record struct {
	from, end Step
	older     []Play // history, newest first
	newer     []Play
	bytes     int
	base      *Start // the state at from, if from is not 0 and the plays before it are gone
	mark      *Start // the next base
}

// NewRecord returns a record that begins at a step and lacks what came before.
func NewRecord(at Step) Record { return Record{from: at, end: at} }

func (r *Record) From() Step { return r.from }
func (r *Record) End() Step  { return r.end }

// Base returns where a run through the record begins, if its history is whole.
func (r *Record) Base() (base Start, whole bool) {
	if r.base != nil {
		return *r.base, true
	}
	return Start{}, r.from == 0
}

func (r *Record) len() int { return len(r.older) + len(r.newer) }

func (r *Record) at(i int) Play {
	if i < len(r.older) {
		return r.older[len(r.older)-1-i]
	}
	return r.newer[i-len(r.older)]
}

// index returns the place of the first play at or after step.
func (r *Record) index(step Step) int {
	return sort.Search(r.len(), func(i int) bool { return r.at(i).Step >= step })
}

// Between returns a copy of the plays at steps in [from, to).
func (r *Record) Between(from, to Step) []Play {
	var plays []Play
	for i, end := r.index(from), r.index(to); i < end; i++ {
		plays = append(plays, r.at(i))
	}
	return plays
}

// Append adds what is new in a sealed turn.
func (r *Record) Append(turn Turn) {
	_, plays := SplitPlays(turn.Plays, r.end)
	r.newer = append(r.newer, plays...)
	r.bytes += Cost(plays)
	r.end = max(r.end, turn.Number.End())
	if r.bytes > RecordLimit {
		r.dropOldest()
	}
}

// WantsMark reports whether the record needs a Start that it can later be shortened to.
func (r *Record) WantsMark() bool { return r.mark == nil && r.bytes > RecordLimit/4 }

// Mark offers the record a recent Start.
func (r *Record) Mark(start Start) {
	if r.WantsMark() && start.Step > r.from && start.Step <= r.end {
		r.mark = &start
	}
}

// dropOldest shortens the record to its mark. Without one, nobody can run through what is left.
func (r *Record) dropOldest() {
	from := min(r.at(r.len()/4).Step+1, r.end)
	if r.mark != nil {
		from = r.mark.Step
	}
	r.keepOnly(from, r.end)
	r.base, r.mark = r.mark, nil
}

// Cut revokes the plays from a step on.
func (r *Record) Cut(step Step) {
	if step < r.from {
		*r = NewRecord(step)
	} else if step < r.end {
		r.keepOnly(r.from, step)
		r.mark = nil
	}
}

func (r *Record) keepOnly(from, to Step) {
	plays := r.Between(from, to)
	r.from, r.end, r.older, r.newer, r.bytes = from, to, nil, plays, Cost(plays)
}

// Want returns the request for the next piece of history, if the record lacks one and has room.
func (r *Record) Want() (want WantHistory, lacking bool) {
	_, whole := r.Base()
	return WantHistory{Before: r.from}, !whole && r.bytes < RecordLimit
}

// Piece answers a request for history, if the record holds any of it. A step's plays stay together.
func (r *Record) Piece(want WantHistory) (piece History, held bool) {
	if want.Before <= r.from || want.Before > r.end {
		return History{}, false
	}
	first := r.index(want.Before)
	for bytes := 0; first > 0 && bytes < pieceBytes; first-- {
		bytes += r.at(first - 1).Cost()
	}
	piece = History{From: r.from, Before: want.Before, Base: r.base}
	if first > 0 && r.at(first).Step > r.from {
		piece.From, piece.Base = r.at(first).Step, nil
	}
	piece.Plays = r.Between(piece.From, piece.Before)
	return piece, true
}

// Prepend adds a piece of history, and reports whether it was the one wanted.
func (r *Record) Prepend(piece History) bool {
	if want, lacking := r.Want(); !lacking || piece.Before != want.Before || piece.From == piece.Before {
		return false
	}
	for _, play := range slices.Backward(piece.Plays) {
		r.older = append(r.older, play)
	}
	r.from, r.base = piece.From, piece.Base
	r.bytes += Cost(piece.Plays)
	return true
}
