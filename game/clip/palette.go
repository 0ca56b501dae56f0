package clip

import (
	"cmp"
	"image"
	"image/color"
	"math"
	"slices"
)

const (
	// transparent is the index of a pixel that stays as it was. A new image is all that.
	transparent = 0
	paletteSize = 256
	// censusBits of each channel tell colours apart while they are counted.
	censusBits = 6
	mixBits    = 18
)

type rgb [3]float32

// keenness is how sharply the eye sees a squared error in each channel.
var keenness = rgb{3, 4, 2}

func (c rgb) minus(d rgb) rgb { return rgb{c[0] - d[0], c[1] - d[1], c[2] - d[2]} }

func (c rgb) dot(d rgb) float32 {
	return keenness[0]*c[0]*d[0] + keenness[1]*c[1]*d[1] + keenness[2]*c[2]*d[2]
}

// census counts the colours of some pictures.
type census struct {
	cells []cell
}

type cell struct {
	sum   [3]float64
	count float64
}

func (c *census) count(picture *image.RGBA) {
	const drop = 8 - censusBits
	if c.cells == nil {
		c.cells = make([]cell, 1<<(3*censusBits))
	}
	for pixel := range slices.Chunk(picture.Pix, 4) {
		cell := &c.cells[int(pixel[0]>>drop)<<(2*censusBits)|int(pixel[1]>>drop)<<censusBits|int(pixel[2]>>drop)]
		cell.count++
		for channel := range cell.sum {
			cell.sum[channel] += float64(pixel[channel])
		}
	}
}

// A swatch is a colour that was seen, and how much it matters.
type swatch struct {
	color  rgb
	weight float32
}

// A group is swatches that one entry of the palette will stand for.
type group struct {
	swatches []swatch
	mean     rgb
	spread   rgb // the weighted squared error in each channel
}

func groupOf(swatches []swatch) group {
	g, total := group{swatches: swatches}, float32(0)
	for _, s := range swatches {
		total += s.weight
		for channel := range g.mean {
			g.mean[channel] += (s.color[channel] - g.mean[channel]) * s.weight / total
		}
	}
	for _, s := range swatches {
		for channel, off := range s.color.minus(g.mean) {
			g.spread[channel] += keenness[channel] * s.weight * off * off
		}
	}
	return g
}

func (g group) error() float32 { return g.spread[0] + g.spread[1] + g.spread[2] }

// split cuts a group of several swatches at its mean, across its widest channel.
func (g group) split() (low, high group) {
	channel := slices.Index(g.spread[:], slices.Max(g.spread[:]))
	slices.SortFunc(g.swatches, func(a, b swatch) int { return cmp.Compare(a.color[channel], b.color[channel]) })
	at := max(1, slices.IndexFunc(g.swatches, func(s swatch) bool { return s.color[channel] > g.mean[channel] }))
	return groupOf(g.swatches[:at]), groupOf(g.swatches[at:])
}

// palette makes one for what was counted, by splitting the group with the most error again and again.
func (c *census) palette() *palette {
	var swatches []swatch
	for _, cell := range c.cells {
		if cell.count > 0 {
			mean := rgb{float32(cell.sum[0] / cell.count), float32(cell.sum[1] / cell.count), float32(cell.sum[2] / cell.count)}
			// By plain counts the wall would take every entry, and leave none for a ball.
			swatches = append(swatches, swatch{mean, float32(math.Pow(cell.count, 0.7))})
		}
	}
	groups := []group{groupOf(swatches)}
	for len(groups) < paletteSize-1 {
		slices.SortFunc(groups, func(a, b group) int { return cmp.Compare(b.error(), a.error()) })
		if len(groups[0].swatches) < 2 {
			break
		}
		low, high := groups[0].split()
		groups[0], groups = low, append(groups, high)
	}
	p := &palette{colors: color.Palette{transparent: color.RGBA{}}, mixes: make([]mix, 1<<mixBits)}
	for _, g := range groups {
		entry := color.RGBA{uint8(g.mean[0] + 0.5), uint8(g.mean[1] + 0.5), uint8(g.mean[2] + 0.5), 0xff}
		p.colors, p.solid = append(p.colors, entry), append(p.solid, rgb{float32(entry.R), float32(entry.G), float32(entry.B)})
	}
	return p
}

// palette is the colours of one GIF.
type palette struct {
	colors color.Palette
	solid  []rgb // colors, after the transparent one
	mixes  []mix // the latest that were worked out, by a hash of their colour
}

// A mix makes a colour of two entries, with so many sixteenths of the second.
type mix struct {
	color                 uint32
	near, far, sixteenths uint8
}

// thresholds is Bayer's matrix. A fixed pattern keeps still parts of the picture still, where diffusing
// errors would make them crawl and fill the file.
var thresholds = [4][4]uint8{{0, 8, 2, 10}, {12, 4, 14, 6}, {3, 11, 1, 9}, {15, 7, 13, 5}}

// dither returns the index for a pixel whose colour has red in its lowest byte.
func (p *palette) dither(color uint32, x, y int) uint8 {
	const goldenRatio = 0x9e3779b1
	m := &p.mixes[color*goldenRatio>>(32-mixBits)]
	if m.color != color || m.near == transparent {
		*m = p.mixFor(color)
	}
	if m.sixteenths > thresholds[y%4][x%4] {
		return m.far
	}
	return m.near
}

// mixFor pairs the nearest entry with the one that best makes up for its error.
func (p *palette) mixFor(color uint32) mix {
	// grain is the share of two entries' difference that the eye sees as a pattern.
	const grain = 0.15
	wanted := rgb{float32(color & 0xff), float32(color >> 8 & 0xff), float32(color >> 16)}
	near, least := 0, float32(math.MaxFloat32)
	for i, entry := range p.solid {
		if off := wanted.minus(entry); off.dot(off) < least {
			near, least = i, off.dot(off)
		}
	}
	best, off := mix{color: color, near: uint8(near + 1)}, wanted.minus(p.solid[near])
	for i, entry := range p.solid {
		way := entry.minus(p.solid[near])
		if along, length := off.dot(way), way.dot(way); along > 0 {
			share := along / length
			if left := off.dot(off) - share*along + grain*share*(1-share)*length; left < least {
				least, best.far, best.sixteenths = left, uint8(i+1), uint8(16*share+0.5)
			}
		}
	}
	return best
}
