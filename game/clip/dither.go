package clip

import (
	"image/color"
	"math"
)

const (
	// Colours are sorted into cells of cellBits a channel, each of which lists the entries nearest to it.
	cellBits   = 5
	candidates = 6
	// grain is the share of two entries' difference that the eye sees as a pattern when they are mixed.
	grain = 0.125
)

// thresholds is Bayer's matrix. A fixed pattern keeps the still parts of a picture still, where diffusing
// errors would make them crawl and fill the file.
var thresholds = [4][4]int{{0, 8, 2, 10}, {12, 4, 14, 6}, {3, 11, 1, 9}, {15, 7, 13, 5}}

// A shade is a colour, or the difference between two.
type shade struct{ r, g, b int }

func (s shade) minus(t shade) shade { return shade{s.r - t.r, s.g - t.g, s.b - t.b} }

func (s shade) dot(t shade) int { return keenRed*s.r*t.r + keenGreen*s.g*t.g + keenBlue*s.b*t.b }

// A ditherer makes any colour as a pattern of two entries of a palette.
type ditherer struct {
	palette color.Palette
	shades  []shade
	cells   [1 << (3 * cellBits)][candidates]uint8 // all transparent until first needed
}

func newDitherer(palette color.Palette) *ditherer {
	d := &ditherer{palette: palette}
	for _, entry := range palette {
		c := entry.(color.RGBA)
		d.shades = append(d.shades, shade{int(c.R), int(c.G), int(c.B)})
	}
	return d
}

// index returns the entry for a pixel whose colour has red in its lowest byte. It is the nearest or, in a
// share of the pixels, the one that best makes up for the nearest's error.
func (d *ditherer) index(pixel uint32, x, y int) uint8 {
	wanted := shade{int(pixel & 0xff), int(pixel >> 8 & 0xff), int(pixel >> 16)}
	list := d.candidatesFor(wanted)
	near, nearError := list[0], math.MaxInt
	for _, entry := range list {
		if off := wanted.minus(d.shades[entry]); off.dot(off) < nearError {
			near, nearError = entry, off.dot(off)
		}
	}
	off, far, farShare, mostGained := wanted.minus(d.shades[near]), near, 0.0, 0.0
	for _, entry := range list {
		way := d.shades[entry].minus(d.shades[near])
		if along := float64(off.dot(way)); along > 0 {
			share := along / float64(way.dot(way))
			if gained := along * (share - grain*(1-share)); gained > mostGained {
				far, farShare, mostGained = entry, share, gained
			}
		}
	}
	if int(16*farShare+0.5) > thresholds[y%4][x%4] {
		return far
	}
	return near
}

func (d *ditherer) candidatesFor(s shade) *[candidates]uint8 {
	const drop = 8 - cellBits
	const half = 1 << drop / 2
	list := &d.cells[s.r>>drop<<(2*cellBits)|s.g>>drop<<cellBits|s.b>>drop]
	if list[0] == transparent {
		*list = d.nearest(shade{s.r>>drop<<drop + half, s.g>>drop<<drop + half, s.b>>drop<<drop + half})
	}
	return list
}

// nearest lists the entries nearest to a colour. A palette with too few gives its first again.
func (d *ditherer) nearest(to shade) (list [candidates]uint8) {
	var listed [paletteSize]bool
	for place := range list {
		list[place] = transparent + 1
		for entry, least := transparent+1, math.MaxInt; entry < len(d.shades); entry++ {
			if off := to.minus(d.shades[entry]); !listed[entry] && off.dot(off) < least {
				list[place], least = uint8(entry), off.dot(off)
			}
		}
		listed[list[place]] = true
	}
	return list
}
