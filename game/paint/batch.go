// Package paint turns shapes, sprites and text into one list of textured triangles, a Batch.
//
// A Batch knows no display. Batch.Render draws it in software, for GIFs and thumbnails, and package
// gpu draws it in a window, so both show the same picture. Everything is in device pixels with y down,
// and is drawn in the order given. All of a Batch's pictures lie in one atlas, so a frame is two draw
// calls, and drawing what has been drawn before allocates nothing.
package paint

// A Vertex is a corner of a triangle: its place on the screen and in the atlas, and its tint.
type Vertex struct {
	X, Y, U, V float32
	Color      Color
}

// A Batch is one frame's drawing. Keep it from frame to frame, and use it from one goroutine.
type Batch struct {
	atlas    *Atlas
	vertices []Vertex
	indices  []uint32
	backdrop int // how many of the first indices are opaque and unscaled
	bounds   Rect
	state    state
	saved    []state
}

// state is what the Push methods change and Pop restores.
type state struct {
	clip Rect
	tint Color
}

// NewBatch returns an empty Batch. Call Reset before each frame, the first too.
func NewBatch() *Batch { return &Batch{atlas: newAtlas()} }

// Reset starts a frame of the given size in pixels.
func (b *Batch) Reset(width, height int) {
	b.atlas.sweep()
	b.atlas.frame++
	b.vertices, b.indices, b.saved, b.backdrop = b.vertices[:0], b.indices[:0], b.saved[:0], 0
	b.bounds = Rect{W: float64(width), H: float64(height)}
	b.state = state{clip: b.bounds, tint: White}
}

// Bounds returns the whole frame.
func (b *Batch) Bounds() Rect { return b.bounds }

// Atlas returns the texture that the triangles refer to.
func (b *Batch) Atlas() *Atlas { return b.atlas }

// Triangles returns the frame, as three indices into the vertices for each triangle. The backdrop
// comes first, and may be drawn with neither filtering nor blending.
func (b *Batch) Triangles() (vertices []Vertex, backdrop, rest []uint32) {
	return b.vertices, b.indices[:b.backdrop], b.indices[b.backdrop:]
}

// PushClip keeps drawing inside r, and inside any clip already in force, until the matching Pop.
func (b *Batch) PushClip(r Rect) {
	b.saved = append(b.saved, b.state)
	b.state.clip = b.state.clip.Intersect(r.Snap())
}

// PushTint multiplies all colours by c until the matching Pop. White.Fade(a) fades a whole panel.
func (b *Batch) PushTint(c Color) {
	b.saved = append(b.saved, b.state)
	b.state.tint = b.state.tint.times(c)
}

// Pop undoes the latest PushClip or PushTint.
func (b *Batch) Pop() {
	last := len(b.saved) - 1
	b.state, b.saved = b.saved[last], b.saved[:last]
}

// Corners holds a colour for each corner of a quad, clockwise from the top left.
type Corners [4]Color

func all(c Color) Corners { return Corners{c, c, c, c} }

func downwards(top, bottom Color) Corners { return Corners{top, top, bottom, bottom} }

// quad maps an area of the atlas onto four points.
func (b *Batch) quad(at [4]Point, source Rect, colors Corners) {
	inside, outside := b.state.clip.holds(&at)
	if outside || source == (Rect{}) {
		return
	}
	var quad [4]Vertex
	for i, uv := range source.corners() {
		quad[i] = Vertex{float32(at[i].X), float32(at[i].Y), float32(uv.X), float32(uv.Y), colors[i].times(b.state.tint)}
	}
	if inside {
		b.fan(quad[:])
		return
	}
	b.clipped(quad[0], quad[1], quad[2])
	b.clipped(quad[0], quad[2], quad[3])
}

// fan adds a convex polygon.
func (b *Batch) fan(polygon []Vertex) {
	first := uint32(len(b.vertices))
	b.vertices = append(b.vertices, polygon...)
	for i := first + 2; i < uint32(len(b.vertices)); i++ {
		b.indices = append(b.indices, first, i-1, i)
	}
}
