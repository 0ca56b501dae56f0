package stage

import (
	"image"
	"sync"

	"topple/game/paint"
	"topple/physics"
	"topple/scenes"
)

// A set is everything solid in one picture, in the order in which it is layered.
type set struct {
	pieces    []piece
	balls     []ball
	launchers []launcher
	ropes     [][2]physics.Vec
	bolts     []physics.Vec
}

func (s *set) empty() {
	s.pieces, s.balls, s.launchers, s.ropes, s.bolts = s.pieces[:0], s.balls[:0], s.launchers[:0], s.ropes[:0], s.bolts[:0]
}

func (s *set) addJoint(pin bool, a, b physics.Vec) {
	if s.bolts = append(s.bolts, a); !pin {
		s.ropes, s.bolts = append(s.ropes, [2]physics.Vec{a, b}), append(s.bolts, b)
	}
}

// scenery draws the room, the table and all shadows: what lies behind the pieces.
func (p *painter) scenery(s *set) {
	p.room()
	for i := range s.pieces {
		if k := &s.pieces[i]; !k.isTable() {
			p.wallShadow(k)
		}
	}
	for _, b := range s.balls {
		p.glow(p.shadowOf(b.at), 1.7*b.radius, shadowColor)
	}
	for i := range s.pieces {
		if k := &s.pieces[i]; k.isTable() {
			p.table(k.bounds())
			p.footShadows(s, k.bounds())
		}
	}
	for i := range s.launchers {
		p.rail(&s.launchers[i])
	}
}

func (p *painter) footShadows(s *set, table scenes.Rect) {
	for i := range s.pieces {
		p.footShadow(s.pieces[i].bounds(), table, s.pieces[i].presence)
	}
	for _, b := range s.balls {
		half := b.radius / 2
		p.footShadow(scenes.Rect{Left: b.at.X - half, Right: b.at.X + half, Bottom: b.at.Y - b.radius}, table, 1)
	}
}

// solids draws the pieces, launchers and balls.
func (p *painter) solids(s *set) {
	for _, ends := range s.ropes {
		p.rope(ends[0], ends[1])
	}
	for i := range s.pieces {
		if k := &s.pieces[i]; !k.isTable() {
			p.piece(k)
		}
	}
	for _, at := range s.bolts {
		p.bolt(at)
	}
	for i := range s.launchers {
		p.launcher(&s.launchers[i])
	}
	for _, b := range s.balls {
		p.ball(b)
	}
	p.nameTags(s.launchers)
}

// A Plan draws scenes as they stand before anything moves, for the editor and for thumbnails. The
// zero Plan is ready to use, and keeps its buffers from frame to frame.
type Plan struct {
	// Behind, unless it is nil, draws over the room and under the pieces.
	Behind func()

	set   set
	named map[scenes.ID]int // the places of the bodies that have ids
	// The room stays as the first scene had it, and does not swap about while a tower is built.
	drawn, lampRight bool
}

// Draw fills the camera's frame with the room and the scene's bodies and joints.
func (plan *Plan) Draw(b *paint.Batch, camera Camera, scene *scenes.Scene) {
	s := &plan.set
	plan.arrange(scene)
	p := newPainter(b, camera)
	setting := settingOf(scene)
	if !plan.drawn {
		plan.drawn, plan.lampRight = true, setting.lampRight
	}
	setting.lampRight = plan.lampRight
	p.suit(setting)
	b.PushClip(camera.Frame)
	if p.scenery(s); plan.Behind != nil {
		plan.Behind()
	}
	p.solids(s)
	b.Pop()
}

// arrange fills the set with what a scene has at its start.
func (plan *Plan) arrange(scene *scenes.Scene) {
	plan.set.empty()
	for i := range scene.Bodies {
		if body := &scene.Bodies[i]; body.Step == 0 {
			plan.set.pieces = append(plan.set.pieces, pieceOf(body))
		}
	}
	if len(scene.Joints) > 0 {
		plan.arrangeJoints(scene)
	}
}

func (plan *Plan) arrangeJoints(scene *scenes.Scene) {
	if plan.named == nil {
		plan.named = map[scenes.ID]int{}
	}
	clear(plan.named)
	for i := range scene.Bodies {
		plan.named[scene.Bodies[i].ID] = i
	}
	for _, joint := range scene.Joints {
		if joint.Step == 0 {
			plan.set.addJoint(joint.Kind == scenes.Pin, plan.anchor(scene, joint.A, joint.At), plan.anchor(scene, joint.B, joint.To))
		}
	}
}

// anchor is where a joint starts out on a body: at the given point, or else at its centre.
func (plan *Plan) anchor(scene *scenes.Scene, id scenes.ID, point *scenes.Point) physics.Vec {
	if point != nil {
		return vec(point.X, point.Y)
	}
	place, named := plan.named[id]
	if !named {
		number, _ := id.Number()
		place = int(number)
	}
	if place >= len(scene.Bodies) {
		return physics.Vec{}
	}
	return vec(scene.Bodies[place].X, scene.Bodies[place].Y)
}

// A Manner is a way to draw one piece.
type Manner int

// The manners.
const (
	Solid    Manner = iota
	Ghost           // where a piece would go
	Refused         // a ghost where a piece cannot go
	Hovered         // a Solid under the pointer
	Selected        // a Solid that is chosen
	Flagged         // a Solid that something is wrong with
)

var manners = [...]struct {
	opacity, wash float64
	rim           paint.Color
}{
	Solid:    {opacity: 1},
	Ghost:    {0.55, 0, paint.Cream},
	Refused:  {0.4, 0.45, paint.Hex(0xff4d4d)},
	Hovered:  {1, 0.2, paint.Cream.Fade(0.8)},
	Selected: {1, 0.2, paint.Accent},
	Flagged:  {1, 0.35, paint.Hex(0xff4d4d)},
}

// DrawPiece draws one body of a scene, with no room or shadow. For a picture on a button, Fit a camera
// to the body's Bounds.
func DrawPiece(b *paint.Batch, camera Camera, body scenes.Body, manner Manner) {
	p, k, how := newPainter(b, camera), pieceOf(&body), manners[manner]
	b.PushTint(paint.White.Fade(how.opacity))
	p.piece(&k)
	b.Pop()
	if at := p.place(&k); manner != Solid {
		b.Along(p.form(&k).Coat(how.wash), at.center, at.axis, at.w, at.h, how.rim)
	}
}

// stills is the one Batch for all thumbnails, so that they share its sprites and its memory.
var stills = struct {
	sync.Mutex
	batch func() *paint.Batch
}{batch: sync.OnceValue(paint.NewBatch)}

// Thumbnail returns a picture of a scene, close up on its towers. It needs no display, and any
// goroutine may call it.
func Thumbnail(scene *scenes.Scene, width, height int) *image.RGBA {
	stills.Lock()
	defer stills.Unlock()
	b := stills.batch()
	b.Reset(width, height)
	new(Plan).Draw(b, closeUp(scene, b.Bounds()), scene)
	return b.Picture()
}

// closeUp frames all of a scene but its table. The room is still that of the whole view.
func closeUp(scene *scenes.Scene, frame paint.Rect) Camera {
	const margin = 0.6
	view := scene.Camera()
	subject := scenes.Rect{Left: view.Right, Right: view.Left, Bottom: max(view.Bottom, tableEdge), Top: view.Bottom + 5}
	for i := range scene.Bodies {
		if k := pieceOf(&scene.Bodies[i]); !k.isTable() {
			r := k.bounds()
			subject.Left, subject.Right = min(subject.Left, r.Left-margin), max(subject.Right, r.Right+margin)
			subject.Bottom, subject.Top = min(subject.Bottom, r.Bottom), max(subject.Top, r.Top+margin)
		}
	}
	subject = scenes.Rect{Left: max(subject.Left, view.Left), Right: min(subject.Right, view.Right), Bottom: max(subject.Bottom, view.Bottom), Top: min(subject.Top, view.Top)}
	if subject.Left >= subject.Right {
		subject = view
	}
	return FitPart(view, subject, frame, frame)
}
