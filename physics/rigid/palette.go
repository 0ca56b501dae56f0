package rigid

import "math/bits"

// palette sorts links into colours, within which no two share a body that can move. A batch of one
// colour can then be solved at once with the result of solving its lanes in turn, which is why the
// vector and portable kernels agree.
type palette struct {
	bodies table[wardrobe] // by slot
	links  []colouredLink
	counts []uint32 // by colour: its links, and after layOut the number of its next lane
}

// firstColours is how many colours are given out first come, first served.
const firstColours = 32

type wardrobe struct {
	worn    uint32 // a bit for each of the first colours
	extra   uint32 // how far past those its latest colour is
	movable uint32 // all ones, or zero for a static body, which wears nothing
}

type colouredLink struct {
	link
	colour uint32
}

func (p *palette) reset(tags []tag) {
	p.bodies.resize(len(tags))
	for at := range tags {
		p.bodies[at] = wardrobe{}
		if tags[at].status != static {
			p.bodies[at].movable = ^uint32(0)
		}
	}
	p.links, p.counts = p.links[:0], p.counts[:0]
}

// add gives a link the first colour that neither of its bodies wears. If they wear all the first
// ones between them, it gets the colour after the latest that either has had.
func (p *palette) add(l link) {
	a, b := &p.bodies[l.a.row()], &p.bodies[l.b.row()]
	worn := a.worn | b.worn
	colour, bit := uint32(bits.TrailingZeros32(^worn)), ^worn&(worn+1)
	a.worn |= bit & a.movable
	b.worn |= bit & b.movable
	if colour == firstColours {
		extra := max(a.extra, b.extra)
		colour += extra
		a.extra, b.extra = (extra+1)&a.movable, (extra+1)&b.movable
	}
	if int(colour) == len(p.counts) {
		p.counts = append(p.counts, 0)
	}
	p.counts[colour]++
	p.links = append(p.links, colouredLink{l, colour})
}

// layOut starts each colour at a new batch, and returns how many batches they take in all.
func (p *palette) layOut() (batches int) {
	for colour, count := range p.counts {
		p.counts[colour] = uint32(batches * width)
		batches += batchesFor(count)
	}
	return batches
}

// deal puts the links into the batches that layOut asked for, colour by colour.
func (p *palette) deal(batch func(number uint32) *links) {
	for i := range p.links {
		l := &p.links[i]
		lane := p.counts[l.colour]
		p.counts[l.colour]++
		batch(lane/width).put(lane, l.link)
	}
	for _, end := range p.counts {
		batch((end - 1) / width).pad()
	}
}
