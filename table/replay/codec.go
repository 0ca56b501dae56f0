package replay

import (
	"errors"
	"fmt"

	"topple/physics"
	"topple/scenes"
	"topple/table"
)

// formatVersion covers both the link and the file, which are made of the same parts: the versions, a
// setup, and stretches of entries that each end in a check. docs/replays.md draws them.
const formatVersion = 1

// Why a replay cannot be read, for errors.Is.
var (
	ErrNewer   = errors.New("was made by a newer Topple; update the game to watch it")
	ErrDamaged = errors.New("is damaged; ask for it again")
)

// The widths of fields, in bits.
const (
	modeBits, laneBits, levelBits, kindBits, sumBits = 2, 3, 2, 2, 64

	throwBits = seatBits + table.ShotBits
	// An item starts with the steps since the one before. With a long gap and its flag, a throw takes
	// 45 bits: nine characters of a link.
	shortGapBits, longGapBits = 7, 13
	// escape, in place of a long gap, is followed by the item's kind and a gap of any length.
	escape     = 1<<longGapBits - 1
	anyGapBits = 20
)

// The kinds of item in a stretch.
const (
	itemThrow = iota
	itemPlayer
	itemCheck
)

// Pack returns the payload of a round's link. Of the checks, it keeps only the last.
func (r Round) Pack() []byte {
	w := bitWriter{data: versions()}
	w.setup(&r.Setup)
	w.stretch(0, r.Entries, r.End())
	return w.data
}

// Unpack reads what Pack wrote. Whether the scene and the players are sound shows when it is played.
func Unpack(payload []byte) (Round, error) {
	rest, err := afterVersions(payload)
	if err != nil {
		return Round{}, fmt.Errorf("the replay %w", err)
	}
	in := bitReader{data: rest}
	round := Round{Setup: in.setup()}
	if in.stretch(&round); !in.done() {
		return Round{}, fmt.Errorf("the replay %w", ErrDamaged)
	}
	return round, nil
}

func versions() []byte { return []byte{formatVersion, table.RulesVersion} }

func afterVersions(data []byte) ([]byte, error) {
	switch {
	case len(data) > 0 && data[0] > formatVersion, len(data) > 1 && data[1] > table.RulesVersion:
		return nil, ErrNewer
	case len(data) < 2 || data[0] != formatVersion || data[1] != table.RulesVersion:
		return nil, ErrDamaged
	}
	return data[2:], nil
}

func (w *bitWriter) setup(setup *table.Setup) {
	w.number(uint64(setup.Mode), modeBits)
	w.flag(setup.Custom != "")
	w.text(setup.Scene + setup.Custom) // one of them is empty
	for _, player := range setup.Players {
		w.player(player)
	}
}

func (r *bitReader) setup() table.Setup {
	setup := table.Setup{Mode: scenes.Mode(r.number(modeBits))}
	if custom, scene := r.flag(), r.text(table.MaxSceneBytes); custom {
		setup.Custom = scene
	} else {
		setup.Scene = scene
	}
	for seat := range setup.Players {
		setup.Players[seat] = r.player()
	}
	return setup
}

func (w *bitWriter) player(p table.Player) {
	if w.flag(p.Seated); p.Seated {
		w.number(uint64(p.Lane), laneBits)
		w.number(uint64(p.Level), levelBits)
		w.flag(p.Away)
		w.flag(p.Trailing)
		w.text(p.Name)
	}
}

func (r *bitReader) player() table.Player {
	if !r.flag() {
		return table.Player{}
	}
	p := table.Player{
		Seated: true, Lane: table.Lane(r.number(laneBits)), Level: table.Level(r.number(levelBits)),
		Away: r.flag(), Trailing: r.flag(), Name: r.text(table.MaxNameBytes),
	}
	r.failed = r.failed || p.Name != table.CleanName(p.Name)
	return p
}

// stretch writes the entries from a step on, and the check that follows them.
func (w *bitWriter) stretch(step physics.Step, entries []Entry, check Check) {
	for _, entry := range entries {
		if entry.IsThrow() {
			w.item(itemThrow, entry.Step-step)
			w.number(uint64(entry.throw), throwBits)
		} else {
			w.item(itemPlayer, entry.Step-step)
			w.number(uint64(entry.Seat()), seatBits)
			w.player(*entry.player)
		}
		step = entry.Step
	}
	w.item(itemCheck, check.Step-step)
	w.number(check.Sum, sumBits)
}

// stretch adds entries and one check to a round.
func (r *bitReader) stretch(round *Round) {
	step := physics.Step(0)
	if len(round.Checks) > 0 {
		step = round.End().Step
	}
	for !r.failed {
		kind, gap := r.item()
		step += gap
		switch {
		case step > MaxSteps:
			r.failed = true
		case kind == itemThrow:
			round.Entries = append(round.Entries, Entry{Step: step, throw: uint32(r.number(throwBits))})
		case kind == itemPlayer:
			input := table.Input{Kind: table.InputPlayer, Seat: table.Seat(r.number(seatBits)), Player: r.player()}
			round.Entries = append(round.Entries, EntryOf(step, input))
		// Only the check of a round that has just begun comes with no step after all before it.
		case kind == itemCheck && (gap > 0 || len(round.Entries)+len(round.Checks) == 0):
			round.Checks = append(round.Checks, Check{step, r.number(sumBits)})
			return
		default:
			r.failed = true
		}
	}
}

func (w *bitWriter) item(kind uint64, gap physics.Step) {
	short := kind == itemThrow && gap < 1<<shortGapBits
	switch w.flag(!short); {
	case short:
		w.number(uint64(gap), shortGapBits)
	case kind == itemThrow && gap < escape:
		w.number(uint64(gap), longGapBits)
	default:
		w.number(escape, longGapBits)
		w.number(kind, kindBits)
		w.number(uint64(gap), anyGapBits)
	}
}

func (r *bitReader) item() (kind uint64, gap physics.Step) {
	if !r.flag() {
		return itemThrow, physics.Step(r.number(shortGapBits))
	}
	if gap := r.number(longGapBits); gap != escape {
		return itemThrow, physics.Step(gap)
	}
	return r.number(kindBits), physics.Step(r.number(anyGapBits))
}
