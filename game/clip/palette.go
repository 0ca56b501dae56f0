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
	// settlings of the groups take away most of the error that straight cuts leave.
	settlings = 3

	keenRed, keenGreen, keenBlue = 3, 4, 2
)

type rgb [3]float32

// keenness is how sharply the eye sees a squared error in each channel.
var keenness = rgb{keenRed, keenGreen, keenBlue}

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

// A swatch is a colour that was seen, and how often.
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
		for channel := range g.spread {
			off := s.color[channel] - g.mean[channel]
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
func (c *census) palette() color.Palette {
	var swatches []swatch
	for _, cell := range c.cells {
		if cell.count > 0 {
			mean := rgb{float32(cell.sum[0] / cell.count), float32(cell.sum[1] / cell.count), float32(cell.sum[2] / cell.count)}
			swatches = append(swatches, swatch{mean, float32(cell.count)})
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
	for range settlings {
		groups = regroup(groups)
	}
	colors := color.Palette{transparent: color.RGBA{}}
	for _, g := range groups {
		colors = append(colors, color.RGBA{uint8(g.mean[0] + 0.5), uint8(g.mean[1] + 0.5), uint8(g.mean[2] + 0.5), 0xff})
	}
	return colors
}

// regroup gives each swatch to the group whose mean is nearest, which is a step of Lloyd's algorithm.
func regroup(groups []group) (settled []group) {
	members := make([][]swatch, len(groups))
	for _, g := range groups {
		for _, s := range g.swatches {
			nearest, least := 0, float32(math.MaxFloat32)
			for i := range groups {
				r, g, b := s.color[0]-groups[i].mean[0], s.color[1]-groups[i].mean[1], s.color[2]-groups[i].mean[2]
				if distance := keenRed*r*r + keenGreen*g*g + keenBlue*b*b; distance < least {
					nearest, least = i, distance
				}
			}
			members[nearest] = append(members[nearest], s)
		}
	}
	for _, swatches := range members {
		if len(swatches) > 0 {
			settled = append(settled, groupOf(swatches))
		}
	}
	return settled
}
