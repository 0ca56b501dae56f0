package rigid

// width is how many bodies, pairs, contacts or joints are in a full batch.
const width = 16

// lanes is one number for each of them.
type lanes [width]float32

func everyLane(a float32) (all lanes) {
	for lane := range all {
		all[lane] = a
	}
	return all
}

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

// offset is where a row starts in its table, in bytes, which is the form that the assembly wants.
type offset uint32

const rowBytes = 16

func offsetOf(row int) offset { return offset(row * rowBytes) }
func (o offset) row() int     { return int(o / rowBytes) }

// link is a pair or a joint: its two bodies and its own row.
type link struct {
	a, b, row offset
	when      float32 // for a pair, the share of the step after which it meets
}

func linkOf(a, b slot, row int) link {
	return link{a: offsetOf(int(a)), b: offsetOf(int(b)), row: offsetOf(row)}
}

// links begins every batch.
type links struct {
	a, b, row [width]offset
	when      lanes
	count     uint32
	_         [width - 1]uint32 // keeps the lanes that follow aligned
}

// lanes returns how many lanes are in use, in a way that shows the compiler they are in range.
func (l *links) lanes() uint32 { return min(l.count, width) }

func (l *links) get(lane uint32) link { return link{l.a[lane], l.b[lane], l.row[lane], l.when[lane]} }

// put fills a batch's next lane, given that lane's number among all the lanes of all the batches.
func (l *links) put(number uint32, next link) {
	lane := number % width
	l.a[lane], l.b[lane], l.row[lane], l.when[lane], l.count = next.a, next.b, next.row, next.when, lane+1
}

// pad repeats the last lane to fill a vector register. The vector kernels then compute and store
// the same numbers twice, and the portable ones can leave the repeats out.
func (l *links) pad() {
	count, last := l.count, l.get(l.count-1)
	for lane := count; lane%8 != 0; lane++ {
		l.put(lane, last)
	}
	l.count = count
}

// batchesFor returns how many batches some lanes take up.
func batchesFor(lanes uint32) int { return int(lanes+width-1) / width }

// bodyBatch links one body in each lane, as A.
type bodyBatch struct {
	links
	tightLeft, tightBottom, tightRight, tightTop lanes // the fields of the bounds that it needs
	looseLeft, looseBottom, looseRight, looseTop lanes // and of those that it gets if they are renewed
	remoteness                                   lanes // from the origin, on the further axis
	rests                                        lanes // 1 if it hardly moved in this step, else 0
}

type sweepBatch struct {
	links
	clearance lanes // the least gap that the pair can have in this step, or less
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
	restitution               lanes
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
