package scenes

import "topple/physics"

// usualView shows a 0.5 m block as 32 pixels at 720p.
var usualView = Rect{Left: -10, Bottom: -1.25, Right: 10, Top: 10}

const (
	railInset = 1.75 // m from the view's edge to a side's first rail
	railGap   = 0.4  // m between the rails of one side
	sideRoom  = 2.5  // m that a derived view leaves beside the bodies, for the rails
	headRoom  = 0.5  // m that it leaves above and below them
)

// Bounds returns the smallest upright rectangle around the body as it enters.
func (b Body) Bounds() Rect {
	halfW, halfH := physics.Mul(b.W, 0.5), physics.Mul(b.H, 0.5)
	if b.Shape == Box {
		rot := physics.RotOf(b.Angle)
		cos, sin := max(rot.Cos, -rot.Cos), max(rot.Sin, -rot.Sin)
		halfW, halfH = physics.Mul(halfW, cos)+physics.Mul(halfH, sin), physics.Mul(halfW, sin)+physics.Mul(halfH, cos)
	}
	return Rect{Left: b.X - halfW, Bottom: b.Y - halfH, Right: b.X + halfW, Top: b.Y + halfH}
}

// Camera returns what the window must show: the scene's View if it has one, or else the usual
// 20 × 11.25 m, grown to hold the blocks and plinths that are there at the start.
func (s *Scene) Camera() Rect {
	if s.View != nil {
		return *s.View
	}
	view := usualView
	for _, body := range s.Bodies {
		if body.Step == 0 && (!body.Static || body.Material == Plinth) {
			bounds := body.Bounds()
			view.Left, view.Right = min(view.Left, bounds.Left-sideRoom), max(view.Right, bounds.Right+sideRoom)
			view.Bottom, view.Top = min(view.Bottom, bounds.Bottom-headRoom), max(view.Top, bounds.Top+headRoom)
		}
	}
	return view
}

// Rails returns the eight launchers' rails: even ones on the left and odd ones on the right, each
// pair further out than the last. The first two are the scene's Launchers; a lone one is mirrored
// about the middle of the view, and with none they stand near the view's edges.
func (s *Scene) Rails() (rails [8]Rail) {
	view := s.Camera()
	left := Rail{X: inWorld(view.Left + railInset), Low: 1, High: inWorld(max(1, view.Top-3))}
	if len(s.Launchers) > 0 {
		left = s.Launchers[0]
	}
	right := Rail{X: inWorld(view.Left + view.Right - left.X), Low: left.Low, High: left.High}
	if len(s.Launchers) > 1 {
		right = s.Launchers[1]
	}
	for i := 0; i < len(rails); i += 2 {
		rails[i], rails[i+1] = left, right
		left.X, right.X = inWorld(left.X-railGap), inWorld(right.X+railGap)
	}
	return rails
}

func inWorld(x float32) float32 { return unsigned(min(max(x, -physics.Extent), physics.Extent)) }

// FallLines returns, for each body, the height that its centre must drop below to count as fallen.
// That is its FallsBelow if it has one, or else the top of its plinth. A body with no plinth lower
// than its centre has to fall off the table.
func (s *Scene) FallLines() []float32 {
	var plinths []Rect
	for _, body := range s.Bodies {
		if body.Material == Plinth {
			plinths = append(plinths, body.Bounds())
		}
	}
	lines := make([]float32, len(s.Bodies))
	for i, body := range s.Bodies {
		lines[i] = body.fallLine(plinths)
	}
	return lines
}

// fallLine takes the highest plinth straight beneath the body's centre, or failing that the one that
// is nearest sideways, so that a bridge's deck or an overhang belongs to a plinth too.
func (b Body) fallLine(plinths []Rect) float32 {
	if b.FallsBelow != nil {
		return *b.FallsBelow
	}
	line, nearest := min(0, b.Bounds().Bottom), float32(4*physics.Extent)
	for _, plinth := range plinths {
		aside := max(0, plinth.Left-b.X, b.X-plinth.Right)
		if plinth.Top < b.Y && (aside < nearest || aside == nearest && plinth.Top > line) {
			line, nearest = plinth.Top, aside
		}
	}
	return line
}
