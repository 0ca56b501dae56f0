package paint

// holds reports whether a quad lies wholly inside r, or wholly beyond one of its edges. A corner that
// is not a number counts as beyond every edge.
func (r Rect) holds(quad *[4]Point) (inside, outside bool) {
	some, every := 0, 0b1111
	for _, p := range quad {
		beyond := bit(!(p.X >= r.X), 1) | bit(!(p.X <= r.Right()), 2) | bit(!(p.Y >= r.Y), 4) | bit(!(p.Y <= r.Bottom()), 8)
		some, every = some|beyond, every&beyond
	}
	return some == 0, every != 0
}

func bit(set bool, value int) int {
	if set {
		return value
	}
	return 0
}

// clipped adds the part of a triangle that lies inside the clip, by the Sutherland–Hodgman method.
// Clipping here rather than with a scissor keeps the frame in one draw call.
func (b *Batch) clipped(p, q, r Vertex) {
	var this, other [8]Vertex
	clip := b.state.clip
	polygon := append(this[:0], p, q, r)
	polygon = keepSide(other[:0], polygon, 1, 0, float32(clip.X))
	polygon = keepSide(this[:0], polygon, -1, 0, -float32(clip.Right()))
	polygon = keepSide(other[:0], polygon, 0, 1, float32(clip.Y))
	polygon = keepSide(this[:0], polygon, 0, -1, -float32(clip.Bottom()))
	b.fan(polygon)
}

// keepSide appends to kept the part of a polygon where nx·x + ny·y is at least edge.
func keepSide(kept, polygon []Vertex, nx, ny, edge float32) []Vertex {
	for i, p := range polygon {
		q := polygon[(i+1)%len(polygon)]
		dp, dq := nx*p.X+ny*p.Y-edge, nx*q.X+ny*q.Y-edge
		switch {
		case dp >= 0 && dq >= 0:
			kept = append(kept, p)
		case dp >= 0 && dq < 0:
			kept = append(kept, p, p.mix(q, dp/(dp-dq)))
		case dp < 0 && dq >= 0:
			// Always from the inside out, so that triangles that share this edge share the new corner.
			kept = append(kept, q.mix(p, dq/(dq-dp)))
		}
	}
	return kept
}

func (p Vertex) mix(q Vertex, t float32) Vertex {
	return Vertex{p.X + (q.X-p.X)*t, p.Y + (q.Y-p.Y)*t, p.U + (q.U-p.U)*t, p.V + (q.V-p.V)*t, p.Color.Mix(q.Color, float64(t))}
}
