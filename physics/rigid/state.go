package rigid

import (
	"slices"
	"unsafe"
)

// state is everything that decides a world's future. It is flat tables of plain numbers with no
// padding, so that copying, hashing and encoding it are each a loop over parts.
type state struct {
	settings settings

	// A row for each body, in order of entry.
	tags       table[tag]
	poses      table[pose]
	velocities table[motion]
	outlines   table[outline]
	materials  table[material]
	bounds     table[bounds]
	byID       table[slot] // every slot, in order of its body's id

	// A row for each two bodies whose bounds overlap, in ascending order.
	pairs    table[pair]
	impulses table[impulse]

	// A row for each joint, in order of entry.
	joints  table[joint]
	anchors table[anchor]
	tethers table[tether]
}

// parts lists the state's tables. A test holds it to the fields above.
func (s *state) parts() [12]part {
	return [...]part{
		&s.tags, &s.poses, &s.velocities, &s.outlines, &s.materials, &s.bounds, &s.byID,
		&s.pairs, &s.impulses,
		&s.joints, &s.anchors, &s.tethers,
	}
}

type settings struct {
	gravity float32
	sleeps  uint16 // 1 if islands may sleep; a bool could not be decoded safely
	beat    uint16 // steps since islands were last looked at
}

// slot is a body's row. It goes down when an earlier body leaves.
type slot uint16

type status uint16

const (
	static status = iota
	asleep
	awake
)

type tag struct {
	id     BodyID
	filter Filter // with its defaults filled in
	status status
	rested uint16 // steps for which it has hardly moved, up to restSteps
}

type pose struct {
	at   Vec
	turn Rot
}

// motion is a velocity, or in the table of moves, how far a body has come in this step.
type motion struct {
	linear  Vec
	angular float32
	// leeway is how far the outline may stray from a straight path in this step. It is zero between steps.
	leeway float32
}

type material struct {
	invMass, invInertia float32 // zero for a static body
	grip                float32 // the square root of friction, so that two multiply into their mean
	restitution         float32
}

// pair is body A's slot above body B's. A ball is B against a box; otherwise A is the lower slot.
type pair uint32

func joinSlots(a, b slot) pair    { return pair(a)<<16 | pair(b) }
func (p pair) slots() (a, b slot) { return slot(p >> 16), slot(p) }

// impulse is what a contact applied in its last substep.
type impulse struct{ normal1, normal2, friction, rolling float32 }

type joint struct {
	id   JointID
	a, b slot
}

// anchor is a joint's two ends, each in its own body's frame.
type anchor struct{ onA, onB Vec }

type tether struct {
	impulse  Vec     // applied in the last substep
	friction float32 // the angular impulse with which a pin resisted turning
	length   float32 // zero for a pin
}

func (t tether) isPin() bool { return t.length == 0 }

// table is a slice of rows that hold no pointers.
type table[Row any] []Row

// part is a table of any kind of row.
type part interface {
	rows() int
	rowSize() int
	resize(rows int)
	bytes() []byte
}

func (t *table[Row]) rows() int { return len(*t) }

func (t *table[Row]) rowSize() int {
	var row Row
	return int(unsafe.Sizeof(row))
}

// resize sets the number of rows, which then hold anything.
func (t *table[Row]) resize(rows int) { *t = slices.Grow((*t)[:0], rows)[:rows] }

// bytes returns the table's own memory. Every processor that Topple runs on is little-endian.
func (t *table[Row]) bytes() []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(*t))), len(*t)*t.rowSize())
}

// keepOnly closes the table up around the rows listed, which ascend.
func (t *table[Row]) keepOnly(rows []uint16) {
	for to, from := range rows {
		(*t)[to] = (*t)[from]
	}
	*t = (*t)[:len(rows)]
}

func (s *settings) bytes() []byte { return unsafe.Slice((*byte)(unsafe.Pointer(s)), unsafe.Sizeof(*s)) }
