package rigid

import "math/bits"

// width is how many contacts or joints a kernel works on at once.
const width = 8

// lanes is one number for each of them.
type lanes [width]float32

func everyLane(a float32) lanes { return lanes{a, a, a, a, a, a, a, a} }

// tables is what the kernels reach through a batch's links. The assembly checks no bounds: it is
// safe because every link comes from a pair or a joint, and those name only slots that exist.
type tables struct {
	gravity      lanes
	approachRate lanes // m/s for each metre of gap, at which the relax pass lets unpressed points close

	poses      []pose
	velocities []motion
	moves      []motion
	outlines   []outline
	materials  []material
	impulses   []impulse
	anchors    []anchor
	tethers    []tether
}

// link is a pair or a joint: its two bodies and its own row.
type link struct {
	a, b slot
	row  uint16
}

// links begins every batch. Lanes past count repeat the last real one, so the vector kernels
// compute and store the same numbers twice, and the portable ones can leave them out.
type links struct {
	a, b  [width]slot
	row   [width]uint16
	count uint32
	_     [3]uint32 // keeps the lanes that follow aligned
}

func (l *links) fill(from []link) {
	l.count = uint32(len(from))
	for lane := range width {
		link := from[min(lane, len(from)-1)]
		l.a[lane], l.b[lane], l.row[lane] = link.a, link.b, link.row
	}
}

type sweepBatch struct {
	links
	clearance lanes // the least gap that the pair can have in this step, or less
	when      lanes // the share of the step after which it meets
}

// contactBatch holds up to two points for each contact, numbered 1 and 2. A lever is the torque
// that a unit impulse puts on a body.
type contactBatch struct {
	links
	normalX, normalY                   lanes // from A towards B
	leverA1, leverA2, leverB1, leverB2 lanes
	slideLeverA, slideLeverB           lanes
	invMassA, invInertiaA              lanes
	invMassB, invInertiaB              lanes

	impulse1, impulse2, friction, rolling lanes // in the present substep
	gap1, gap2                            lanes // now

	mass1, mass2         lanes // moved by each point alone
	coupling             lanes // speed at one point for a unit impulse at the other
	pairMass1, pairMass2 lanes // the second point's impulse for each point's speed, when both press

	slideMass, grip           lanes
	rollingMass, rollingLever lanes
	firstGap1, firstGap2      lanes // at the start of the step
	total1, total2            lanes // normal impulse so far in the step
	speed1, speed2            lanes // of closing, at the start of the step
	restitution, when         lanes
}

// jointBatch holds arms, which run from a body's centre to its anchor.
type jointBatch struct {
	links
	armAX, armAY, armBX, armBY lanes
	invMassA, invInertiaA      lanes
	invMassB, invInertiaB      lanes
	impulseX, impulseY         lanes // on B, in the present substep
	errorX, errorY             lanes
	massXX, massXY, massYY     lanes
	length, friction, spinMass lanes

	// At the start of the step.
	firstOffsetX, firstOffsetY                     lanes
	firstArmAX, firstArmAY, firstArmBX, firstArmBY lanes
}

// colours is how many a palette has, leaving aside the one for links that fit no other.
const colours = 32

// palette sorts links into colours, within which no two share a body that can move. Any eight of
// one colour can then be solved at once with the result of solving them in turn, which is why the
// vector and portable kernels agree.
type palette struct {
	worn   table[uint32] // by slot, a bit for each colour
	groups [colours + 1][]link
}

func (p *palette) reset(bodies int) {
	p.worn.resize(bodies)
	clear(p.worn)
	for colour := range p.groups {
		p.groups[colour] = p.groups[colour][:0]
	}
}

// add gives a link the first colour that neither of its bodies wears.
func (p *palette) add(l link, tags []tag) {
	colour := bits.TrailingZeros32(^(p.worn[l.a] | p.worn[l.b]))
	if tags[l.a].status != static {
		p.worn[l.a] |= 1 << colour
	}
	if tags[l.b].status != static {
		p.worn[l.b] |= 1 << colour
	}
	p.groups[colour] = append(p.groups[colour], l)
}

// batches yields the links a batch at a time, colour by colour. Those that fit no colour go singly.
func (p *palette) batches(yield func([]link) bool) {
	for colour, group := range &p.groups {
		size := width
		if colour == colours {
			size = 1
		}
		for ; len(group) > 0; group = group[min(size, len(group)):] {
			if !yield(group[:min(size, len(group))]) {
				return
			}
		}
	}
}

// extend adds a batch to a list without clearing it, as the kernels write every field before use.
func extend[Batch any](list *[]Batch) *Batch {
	if len(*list) == cap(*list) {
		*list = append(*list, *new(Batch))
	} else {
		*list = (*list)[:len(*list)+1]
	}
	return &(*list)[len(*list)-1]
}
