package ui

import "topple/game/paint"

// A Rect is an area in points. Layout is cutting: take a strip off one side, and go on with the rest.
type Rect paint.Rect

// Centered returns the area of the given size, or as much of it as fits, in the middle of r.
func (r Rect) Centered(w, h float64) Rect {
	return Rect(paint.Around(r.Center(), min(w, r.W), min(h, r.H)))
}

// Center returns the middle of r.
func (r Rect) Center() paint.Point { return paint.Rect(r).Center() }

// Contains reports whether p lies in r.
func (r Rect) Contains(p paint.Point) bool { return paint.Rect(r).Contains(p) }

// Inset moves every edge inwards by d.
func (r Rect) Inset(d float64) Rect { return r.Pad(d, d) }

// Pad moves the sides inwards by x, and the top and bottom by y.
func (r Rect) Pad(x, y float64) Rect { return Rect{r.X + x, r.Y + y, r.W - 2*x, r.H - 2*y} }

// Move returns r shifted.
func (r Rect) Move(dx, dy float64) Rect { return Rect{r.X + dx, r.Y + dy, r.W, r.H} }

// CutTop takes a strip off the top of r, and then a gap.
func (r *Rect) CutTop(h, gap float64) Rect {
	strip := Rect{r.X, r.Y, r.W, h}
	r.Y, r.H = r.Y+h+gap, r.H-h-gap
	return strip
}

// CutBottom takes a strip off the bottom of r, and then a gap.
func (r *Rect) CutBottom(h, gap float64) Rect {
	r.H -= h + gap
	return Rect{r.X, r.Y + r.H + gap, r.W, h}
}

// CutLeft takes a strip off the left of r, and then a gap.
func (r *Rect) CutLeft(w, gap float64) Rect {
	strip := Rect{r.X, r.Y, w, r.H}
	r.X, r.W = r.X+w+gap, r.W-w-gap
	return strip
}

// CutRight takes a strip off the right of r, and then a gap.
func (r *Rect) CutRight(w, gap float64) Rect {
	r.W -= w + gap
	return Rect{r.X + r.W + gap, r.Y, w, r.H}
}

// Row takes one control's height off the top of r.
func (r *Rect) Row() Rect { return r.CutTop(RowHeight, Gap) }

// Column returns the i-th of n equal columns of r.
func (r Rect) Column(i, n int, gap float64) Rect {
	w := (r.W - float64(n-1)*gap) / float64(n)
	return Rect{r.X + float64(i)*(w+gap), r.Y, w, r.H}
}

// Stack returns the length of n things of one size with gaps between them.
func Stack(n int, size, gap float64) float64 { return max(0, float64(n)*(size+gap)-gap) }

// Cells lays out equal cells in rows, as many to a row as fit.
type Cells struct {
	Columns int
	W, H    float64
}

// PictureCells returns cells at least minWidth wide that fill a width, each with room for a Tile's
// 16:9 picture and its label.
func PictureCells(width, minWidth float64) Cells {
	columns := max(1, int((width+Space)/(minWidth+Space)))
	w := Rect{W: width}.Column(0, columns, Space).W
	return Cells{columns, w, (w-2*tileBorder)*9/16 + tileBorder + tileLabel}
}

// Height returns the height of n cells.
func (c Cells) Height(n int) float64 { return Stack((n+c.Columns-1)/c.Columns, c.H, Space) }

// At returns the i-th cell from the top left of r.
func (c Cells) At(r Rect, i int) Rect {
	return Rect{r.X + float64(i%c.Columns)*(c.W+Space), r.Y + float64(i/c.Columns)*(c.H+Space), c.W, c.H}
}
