// Package stage draws the table: the room, the pieces, the launchers and all that flies off them.
//
// A Stage turns Views and Events into a paint.Batch, so the window and a GIF show the same picture.
// It only draws. Nothing that it does reaches the rules, and it reads no clock: time comes in through
// Advance, and the same calls give the same frames. Each frame is
//
//	stage.Advance(elapsed)
//	stage.Show(view, events, rolledBack) // if there is a new View
//	stage.Aim(seat, stance)              // for each seat whose aim is known
//	stage.Draw(batch, frame, area)
package stage

import (
	"time"

	"topple/game/paint"
	"topple/physics"
	"topple/scenes"
	"topple/table"
)

const (
	// longestFrame keeps a stalled window from flinging the effects about when it wakes.
	longestFrame = 100 * time.Millisecond
	// zoomSeconds is how long the camera takes to reach a new scene.
	zoomSeconds = 0.4
	stepSeconds = 1.0 / physics.StepsPerSecond
)

// A Stage is the moving picture of one table. Use it from one goroutine.
type Stage struct {
	// ReducedMotion leaves out shake, trails, flashing, confetti and flying debris, and makes changes
	// of scene fade rather than move.
	ReducedMotion bool
	// Recorded suits a replay, where a step's delay costs nothing. Bodies are drawn between their last
	// two places, which is exact in slow motion, rather than ahead of the last.
	Recorded bool

	view     table.View // the latest; its Scene is nil until there is one
	scene    sceneFacts
	ahead    float64 // how many steps the picture is past the View
	elapsed  float32 // seconds in the latest Advance
	lastLead float32 // the lead before it
	now      float64 // seconds shown so far
	bodies   bodies
	seats    [table.MaxSeats]seat
	fx       effects

	framed   scenes.Rect // what the camera must show
	camera   Camera
	zoomFrom Camera
	zoomLeft float64
	set      set // scratch space for Draw
}

// sceneFacts is what the Stage works out once for each scene.
type sceneFacts struct {
	view    scenes.Rect
	setting setting
	starts  map[physics.BodyID]start
}

// A start is a body as its scene describes it.
type start struct {
	pose  pose
	quirk uint32
}

// New returns an empty Stage.
func New() *Stage {
	return &Stage{bodies: newBodies(), scene: sceneFacts{starts: map[physics.BodyID]start{}}}
}

// Cut forgets all motion and effects, so that the next View appears just as it is. Call it on a seek.
func (s *Stage) Cut() {
	s.view.Scene, s.ahead, s.zoomLeft = nil, 0, 0
	s.seats = [table.MaxSeats]seat{}
	s.bodies.clear()
	s.fx.clear()
}

// Advance moves the picture on. A replay scales the time by its speed, and gives none while paused.
func (s *Stage) Advance(elapsed time.Duration) {
	dt := min(max(elapsed, 0), longestFrame).Seconds()
	s.now += dt
	s.elapsed, s.lastLead = float32(dt), s.lead()
	s.ahead = clamp(s.ahead) + dt/stepSeconds
	s.zoomLeft = max(0, s.zoomLeft-dt)
	s.fx.calm = s.ReducedMotion
	s.fx.advance(dt)
	s.bodies.advance(dt)
	s.sparkle(dt)
	for i := range s.seats {
		s.seats[i].advance(dt)
	}
}

// Show takes in a new View, with the events since the last one. The Stage keeps neither. After a
// rollback, each body eases from where it was shown to where it is.
func (s *Stage) Show(view *table.View, events []table.Event, rolledBack bool) {
	if view.Scene == nil {
		return
	}
	change := change{steps: float64(view.Step - s.view.Step), elapsed: s.elapsed, lastLead: s.lastLead, rolledBack: rolledBack, first: s.view.Scene == nil}
	change.fresh = !change.first && (view.Round != s.view.Round || view.Wave != s.view.Wave)
	if change.newScene = view.Scene != s.view.Scene; change.newScene {
		s.enterScene(view.Scene)
	}
	if change.fresh {
		s.forgetShots()
	}
	s.view.CopyFrom(view)
	s.ahead = clamp(s.ahead - change.steps)
	if change.first {
		s.ahead = 0
	}
	s.fx.calm = s.ReducedMotion
	s.bodies.follow(view.Bodies, change, s.lead())
	s.elapsed, s.lastLead = 0, s.lead() // for a second View in one frame
	s.followSeats()
	s.reframe(change.first)
	for i := range events {
		if events[i].Round == view.Round {
			s.react(&events[i], events[i+1:])
		}
	}
}

// A change says how a View differs from the one before.
type change struct {
	steps      float64
	elapsed    float32 // seconds since the frame before
	lastLead   float32 // and that frame's lead
	rolledBack bool
	first      bool // there was none before
	fresh      bool // it is of another round or wave, whose bodies are new under the same ids
	newScene   bool
}

// reframe widens the scene's view, evenly, to hold all of the outermost launcher.
func (s *Stage) reframe(cut bool) {
	framed, extra := s.scene.view, float32(0)
	for i := range s.seats {
		if seat := &s.seats[i]; seat.seated {
			extra = max(extra, framed.Left-seat.rail.X+breechReach, seat.rail.X+breechReach-framed.Right)
		}
	}
	extra = min(extra, 2*breechReach) // a scene may put its rails out of sight on purpose
	framed.Left, framed.Right = framed.Left-extra, framed.Right+extra
	if !cut && framed != s.framed && s.camera.scale > 0 && !s.ReducedMotion {
		s.zoomFrom, s.zoomLeft = s.camera, zoomSeconds
	}
	s.framed = framed
}

func (s *Stage) enterScene(scene *scenes.Scene) {
	s.scene.view, s.scene.setting = scene.Camera(), settingOf(scene)
	clear(s.scene.starts)
	for i := range scene.Bodies {
		b := &scene.Bodies[i]
		s.scene.starts[scene.BodyID(i)] = start{pose{vec(b.X, b.Y), b.Angle}, quirkOf(b)}
	}
}

// lead is how many seconds past the View bodies are drawn. Waiting for the next View to draw between
// the two would show every throw a step late, so a live picture runs on from the last by up to a step.
func (s *Stage) lead() float32 {
	if s.Recorded {
		return float32((clamp(s.ahead) - 1) * stepSeconds)
	}
	return float32(clamp(s.ahead) * stepSeconds)
}

// Camera returns the camera of the latest Draw, without its shake.
func (s *Stage) Camera() Camera { return s.camera }

// Draw fills the frame with the room, and fits the scene in the area: the same rectangle, or a smaller
// one that leaves space for the interface. A scene's top fifth is headroom, which a score bar may cover.
func (s *Stage) Draw(b *paint.Batch, frame, area paint.Rect) {
	if s.view.Scene == nil {
		s.scene.view = new(scenes.Scene).Camera()
		s.framed = s.scene.view
	}
	target := Fit(s.framed, frame, area)
	target.view = s.scene.view
	if s.camera = target; s.zoomLeft > 0 {
		s.camera = s.zoomFrom.towards(target, easeOut(1-s.zoomLeft/zoomSeconds))
	}
	p := newPainter(b, s.camera)
	p.detail = target.detail()
	p.suit(s.scene.setting)
	p.origin = p.origin.Add(s.fx.shake(s.now).Mul(p.Pixels(p.unit)))
	if s.view.Doubled && s.view.Phase == table.Playing && !s.ReducedMotion {
		p.chase = s.now
	}
	s.arrange()
	b.PushClip(frame)
	p.scenery(&s.set)
	s.drawPaths(&p)
	p.solids(&s.set)
	s.drawArcs(&p)
	s.fx.draw(&p)
	b.Pop()
}

// arrange works out where everything solid is at this moment.
func (s *Stage) arrange() {
	s.set.empty()
	s.arrangeBodies()
	s.arrangeJoints()
	s.arrangeLaunchers()
}
