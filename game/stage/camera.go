package stage

import (
	"math"

	"topple/game/paint"
	"topple/physics"
	"topple/scenes"
)

// A Camera maps metres on the table, with y up, to pixels on the screen, with y down.
type Camera struct {
	Frame  paint.Rect  // the part of the screen that the room fills
	view   scenes.Rect // the part of the table that must show
	origin paint.Point // where the table's (0, 0) lies
	scale  float64
}

// spareAbove is the share of any spare height that goes above the view, where lobbed balls fly.
const spareAbove = 0.55

// maxScale, in pixels a metre, keeps a scene with a tiny view from asking for huge sprites.
const maxScale = 1000

// Fit returns the camera that shows all of a view, as large as it fits in an area. The room around it
// fills the frame. An area smaller than the frame leaves space for the interface.
func Fit(view scenes.Rect, frame, area paint.Rect) Camera {
	w, h := float64(view.Right-view.Left), float64(view.Top-view.Bottom)
	scale := max(min(area.W/w, area.H/h, maxScale), 1e-3)
	left, top := area.X+(area.W-w*scale)/2, area.Y+(area.H-h*scale)*spareAbove
	// On whole pixels, the tabletop and what stands on it have sharp edges.
	origin := paint.Pt(math.Round(left-float64(view.Left)*scale), math.Round(top+float64(view.Top)*scale))
	return Camera{Frame: frame, view: view, origin: origin, scale: scale}
}

// FitPart is Fit for a part of a view. The room is still that of the whole view.
func FitPart(view, part scenes.Rect, frame, area paint.Rect) Camera {
	camera := Fit(part, frame, area)
	camera.view = view
	return camera
}

// ToScreen returns the pixel at which a point of the table is drawn.
func (c Camera) ToScreen(p physics.Vec) paint.Point {
	return paint.Pt(c.origin.X+c.Pixels(p.X), c.origin.Y-c.Pixels(p.Y))
}

// ToTable returns the point of the table that is drawn at a pixel.
func (c Camera) ToTable(p paint.Point) physics.Vec {
	return vec(c.Metres(p.X-c.origin.X), c.Metres(c.origin.Y-p.Y))
}

// Pixels converts a length in metres.
func (c Camera) Pixels(metres float32) float64 { return float64(metres) * c.scale }

// Metres converts a length in pixels. The zero Camera gives 0.
func (c Camera) Metres(pixels float64) float32 {
	if c.scale == 0 {
		return 0
	}
	return float32(pixels / c.scale)
}

// Rect returns where an upright rectangle of the table is drawn.
func (c Camera) Rect(r scenes.Rect) paint.Rect {
	corner := c.ToScreen(vec(r.Left, r.Top))
	return paint.Rect{X: corner.X, Y: corner.Y, W: c.Pixels(r.Right - r.Left), H: c.Pixels(r.Top - r.Bottom)}
}

// towards returns the camera a share t of the way to another.
func (c Camera) towards(to Camera, t float64) Camera {
	to.origin, to.scale = c.origin.Mix(to.origin, t), c.scale+(to.scale-c.scale)*t
	return to
}

const (
	// maxDetail bounds the time and memory that sprites take, in pixels a metre. It is reached at 4K.
	maxDetail = 192
	// fineScale is where pixels become too small for a turned edge to look soft.
	fineScale = 110
)

// detail is the scale at which sprites are rendered. It moves in steps, so that resizing the window
// seldom renders them again. Below fineScale it lies above the camera's, which keeps turned edges crisp.
func (c Camera) detail() float64 {
	wanted := max(1.05*min(c.scale, fineScale), 0.98*c.scale)
	return min(maxDetail, math.Exp2(math.Ceil(2*math.Log2(wanted))/2))
}

func vec(x, y float32) physics.Vec { return physics.Vec{X: x, Y: y} }
