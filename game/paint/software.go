package paint

import (
	"encoding/binary"
	"image"
	"math"
)

// Render draws the frame over dst in software, with the frame's top left corner at that of dst.
// It follows the rules of a graphics card: a pixel belongs to the triangle that holds its centre, and
// the atlas is filtered bilinearly.
func (b *Batch) Render(dst *image.RGBA) {
	b.atlas.TakeChanges() // there is no copy of the atlas to bring up to date
	r := rasterizer{dst: dst, texture: b.atlas.pixels.Pix}
	for i := 0; i < len(b.indices); i += 3 {
		r.copying = i < b.backdrop
		r.triangle(&b.vertices[b.indices[i]], &b.vertices[b.indices[i+1]], &b.vertices[b.indices[i+2]])
	}
}

// Picture renders the frame into a new image.
func (b *Batch) Picture() *image.RGBA {
	img := image.NewRGBA(image.Rect(0, 0, int(b.bounds.W), int(b.bounds.H)))
	b.Render(img)
	return img
}

type rasterizer struct {
	dst     *image.RGBA
	texture []byte
	copying bool // drawing the backdrop
}

// varying is what changes across a triangle: u, v, red, green, blue and alpha.
type varying [6]float64

func (v *Vertex) varying() varying {
	return varying{float64(v.U), float64(v.V), float64(v.Color.R), float64(v.Color.G), float64(v.Color.B), float64(v.Color.A)}
}

func (v *Vertex) point() Point { return Point{float64(v.X), float64(v.Y)} }

func (r *rasterizer) triangle(a, b, c *Vertex) {
	if b.Y < a.Y {
		a, b = b, a
	}
	if c.Y < b.Y {
		b, c = c, b
	}
	if b.Y < a.Y {
		a, b = b, a
	}
	top, middle, bottom := a.point(), b.point(), c.point()
	perX, perY, ok := slopes(a, b, c)
	if !ok {
		return
	}
	origin, size := a.varying(), r.dst.Rect.Size()
	for y, end := firstPixel(top.Y, size.Y), firstPixel(bottom.Y, size.Y); y < end; y++ {
		centre := float64(y) + 0.5
		long, short := crossing(top, bottom, centre), crossing(middle, bottom, centre)
		if centre < middle.Y {
			short = crossing(top, middle, centre)
		}
		left, right := firstPixel(min(long, short), size.X), firstPixel(max(long, short), size.X)
		var at, step cursor
		for i := range at {
			at[i] = int((origin[i] + perX[i]*(float64(left)+0.5-top.X) + perY[i]*(centre-top.Y)) * one)
			step[i] = int(perX[i] * one)
		}
		if row := r.dst.Pix[y*r.dst.Stride:][4*left : 4*right]; r.copying {
			r.copySpan(row, at, step)
		} else {
			r.blendSpan(row, at, step)
		}
	}
}

// slopes returns how each varying changes from pixel to pixel, if the triangle has any area.
func slopes(a, b, c *Vertex) (perX, perY varying, ok bool) {
	ab, ac := b.point().Sub(a.point()), c.point().Sub(a.point())
	area := ab.X*ac.Y - ac.X*ab.Y
	va, vb, vc := a.varying(), b.varying(), c.varying()
	for i := range va {
		perX[i] = ((vb[i]-va[i])*ac.Y - (vc[i]-va[i])*ab.Y) / area
		perY[i] = ((vc[i]-va[i])*ab.X - (vb[i]-va[i])*ac.X) / area
	}
	return perX, perY, math.Abs(area) > 1e-6
}

// firstPixel is the first pixel whose centre is at or past an edge.
func firstPixel(edge float64, limit int) int { return max(0, min(limit, int(math.Ceil(edge-0.5)))) }

func crossing(p, q Point, y float64) float64 { return p.X + (q.X-p.X)*(y-p.Y)/(q.Y-p.Y) }

// A cursor is a varying in fixed point, which the loops over pixels step through.
type cursor [6]int

const (
	fraction = 16
	one      = 1 << fraction
)

func (r *rasterizer) copySpan(row []byte, at, step cursor) {
	texels := r.texture[4*(at[1]>>fraction*atlasWidth+at[0]>>fraction):][:len(row)]
	red, green, blue := at[2], at[3], at[4]
	for i := 0; i+3 < len(row); i += 4 {
		row[i] = saturate(int(texels[i]) * red)
		row[i+1] = saturate(int(texels[i+1]) * green)
		row[i+2] = saturate(int(texels[i+2]) * blue)
		row[i+3] = 0xff
		red, green, blue = red+step[2], green+step[3], blue+step[4]
	}
}

func (r *rasterizer) blendSpan(row []byte, at, step cursor) {
	for i := 0; i+3 < len(row); i += 4 {
		n := i / 4
		texel := r.sample(at[0]+n*step[0], at[1]+n*step[1])
		if texel == 0 {
			continue
		}
		alpha := int(texel>>48) * (at[5] + n*step[5])
		kept := max(0, one-alpha/0xff)
		pixel := row[i : i+4 : i+4]
		pixel[0] = saturate(int(texel&0xff)*(at[2]+n*step[2]) + int(pixel[0])*kept)
		pixel[1] = saturate(int(texel>>32&0xff)*(at[3]+n*step[3]) + int(pixel[1])*kept)
		pixel[2] = saturate(int(texel>>16&0xff)*(at[4]+n*step[4]) + int(pixel[2])*kept)
		pixel[3] = saturate(alpha + int(pixel[3])*kept)
	}
}

func saturate(v int) byte { return byte(max(0, min(0xff, (v+one/2)>>fraction))) }

// lanes has room for a texel's four parts, 16 bits each, so that one multiplication weighs them all.
// From the low end they are red, blue, green and alpha.
const lanes = 0x00ff_00ff_00ff_00ff

func (r *rasterizer) sample(u, v int) uint64 {
	const rounding = one >> 9
	u, v = u-one/2+rounding, v-one/2+rounding
	i := 4 * (v>>fraction*atlasWidth + u>>fraction)
	if i < 0 || i+4*atlasWidth+8 > len(r.texture) {
		return 0
	}
	right, down := uint64(u>>8&0xff), uint64(v>>8&0xff)
	return mixLanes(mixPair(r.texture[i:], right), mixPair(r.texture[i+4*atlasWidth:], right), down)
}

// mixPair mixes the first two texels of a row.
func mixPair(texels []byte, weight uint64) uint64 {
	pair := binary.LittleEndian.Uint64(texels)
	first, second := pair&0xffff_ffff, pair>>32
	return mixLanes((first|first<<24)&lanes, (second|second<<24)&lanes, weight)
}

func mixLanes(a, b, weight uint64) uint64 { return (a*(256-weight) + b*weight) >> 8 & lanes }
