// Package scenes is the scene file format, and the built-in scenes.
//
// A Scene is a plain value with every default filled in: Parse makes one from a file, and New and
// NewBody start one by hand. The struct tags are the format's one definition. A `key` tag names a
// key, "always" has it written even at its default, and `range` and `unit` bound a number, or the
// length of a text or list. Parse, Encode and Validate all read them. The engine bounds its own
// numbers.
//
// Replays hold only a scene and plays, so the defaults, the built-in scenes and all that is derived
// here (ids, fall lines, rails) are frozen, and give the same bits on every processor.
package scenes

import (
	"slices"

	"topple/physics"
)

// Version is the newest scene format that this release reads, and the one that it writes.
const Version = 1

// Scene is a tabletop: its bodies and joints, and how the game is played on it.
// Units are metres, seconds and radians, with y up.
type Scene struct {
	Version int    `key:"version,always"`
	Name    string `key:"name" range:"0 200"`
	Title   string `key:"title" range:"0 200"` // shown to players in place of Name
	Hint    string `key:"hint" range:"0 200"`
	Modes   []Mode `key:"modes" range:"0 4"` // besides Free play, which suits every scene

	Stock     []BallKind `key:"stock" range:"0 30"`    // Demolition's balls, in the order thrown
	Par       int        `key:"par" range:"0 30"`      // the throws that earn three stars
	View      *Rect      `key:"view"`                  // nil: see Camera
	Launchers []Rail     `key:"launchers" range:"0 2"` // empty: see Rails
	Rules     Rules      `key:"rules"`

	Gravity    float32       `key:"gravity"` // along y, so down is negative
	Sleep      bool          `key:"sleep"`
	Until      physics.Step  `key:"until" range:"0 216000" unit:"steps"` // an hour at most
	SnapshotAt *physics.Step `key:"snapshotAt" range:"0 216000" unit:"steps"`

	Bodies []Body  `key:"bodies,always" range:"0 8000"`
	Joints []Joint `key:"joints" range:"0 4096"`
	From   *From   `key:"from"`
}

// Body is a block, a prop or a piece of the stage.
type Body struct {
	ID       ID           `key:"id"`
	Step     physics.Step `key:"step"` // when it enters
	Material Material     `key:"material,always"`
	Shape    Shape        `key:"shape"`

	X     float32 `key:"x,always"` // its centre
	Y     float32 `key:"y,always"`
	W     float32 `key:"w,always"` // its full size; a ball's diameter
	H     float32 `key:"h"`
	Angle float32 `key:"angle"`
	VX    float32 `key:"vx"`
	VY    float32 `key:"vy"`
	Spin  float32 `key:"spin"`

	Density     float32 `key:"density"`
	Friction    float32 `key:"friction"`
	Restitution float32 `key:"restitution"`
	Static      bool    `key:"static"`

	Points     int      `key:"points" range:"-100 100"`
	Team       Team     `key:"team"`
	Players    int      `key:"players" range:"0 8"`                  // it is there only with at least this many
	FallsBelow *float32 `key:"fallsBelow" range:"-200 200" unit:"m"` // nil: see FallLines
}

// Joint ties two bodies together. Its points are on the tabletop, where the bodies start.
type Joint struct {
	ID   ID           `key:"id"`
	Step physics.Step `key:"step"` // it enters no sooner than its bodies
	Kind JointKind    `key:"kind,always"`
	A    ID           `key:"a,always"`
	B    ID           `key:"b,always"`
	At   *Point       `key:"at"` // the pin, or a rod's end on A; nil is A's centre
	To   *Point       `key:"to"` // a rod's end on B; nil is B's centre
}

// From starts a run from a snapshot.
type From struct {
	Step     physics.Step `key:"step,always" range:"0 216000" unit:"steps"`
	Snapshot string       `key:"snapshot"` // the text form; empty starts over from the description
}

// Point is a place on the tabletop.
type Point struct {
	X float32 `key:"x,always" range:"-200 200" unit:"m"`
	Y float32 `key:"y,always" range:"-200 200" unit:"m"`
}

// Rect is an upright rectangle.
type Rect struct {
	Left   float32 `key:"left,always" range:"-1000 1000" unit:"m"`
	Bottom float32 `key:"bottom,always" range:"-1000 1000" unit:"m"`
	Right  float32 `key:"right,always" range:"-1000 1000" unit:"m"`
	Top    float32 `key:"top,always" range:"-1000 1000" unit:"m"`
}

// Rail is the upright line on which one side's launchers slide.
type Rail struct {
	X    float32 `key:"x,always" range:"-200 200" unit:"m"`
	Low  float32 `key:"low,always" range:"-200 200" unit:"m"`
	High float32 `key:"high,always" range:"-200 200" unit:"m"`
}

// New returns a scene with every default and no bodies, not even the Tabletop.
func New() *Scene {
	return &Scene{
		Version: Version,
		Rules:   DefaultRules(),
		Gravity: -15,
		Sleep:   true,
		Until:   600,
	}
}

// NewBody returns a box with its material's density, friction, restitution and points.
func NewBody(material Material, x, y, w, h float32) Body {
	body := materials[material]
	body.Material, body.X, body.Y, body.W, body.H = material, x, y, w, h
	return body
}

// Tabletop returns the usual table: as wide as the usual view, with its surface at y = 0.
func Tabletop() Body {
	return NewBody(Table, 0, -0.5, 20, 1)
}

// Label is what to call the scene in front of a player.
func (s *Scene) Label() string {
	if s.Title != "" {
		return s.Title
	}
	return s.Name
}

// Suits reports whether the scene is made for a mode.
func (s *Scene) Suits(mode Mode) bool {
	return mode == Free || slices.Contains(s.Modes, mode)
}

// Clone returns a copy that shares nothing with s.
func (s *Scene) Clone() *Scene {
	c := *s
	c.Modes, c.Stock, c.Launchers = slices.Clone(s.Modes), slices.Clone(s.Stock), slices.Clone(s.Launchers)
	c.View, c.SnapshotAt, c.From = clonePointer(s.View), clonePointer(s.SnapshotAt), clonePointer(s.From)
	c.Bodies, c.Joints = slices.Clone(s.Bodies), slices.Clone(s.Joints)
	for i, body := range c.Bodies {
		c.Bodies[i].FallsBelow = clonePointer(body.FallsBelow)
	}
	for i, joint := range c.Joints {
		c.Joints[i].At, c.Joints[i].To = clonePointer(joint.At), clonePointer(joint.To)
	}
	return &c
}

func clonePointer[T any](p *T) *T {
	if p == nil {
		return nil
	}
	return new(*p)
}
