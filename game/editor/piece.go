package editor

import (
	"math"
	"slices"

	"topple/physics"
	"topple/scenes"
)

// Grid is the step, in metres, by which pieces move.
const Grid = 0.25

// A Piece is what moves as one: a body, or all the bodies that joints tie together.
type Piece struct {
	Bodies []scenes.Body
	Ties   []Tie
	bounds scenes.Rect
}

// A Tie is a joint within a piece, or from a piece to the stage.
type Tie struct {
	Kind scenes.JointKind
	Ends [2]physics.Vec // on the tabletop; a pin's are the same
	on   [2]end
	step physics.Step
}

// An end is the body that a tie holds: its place in the piece's list, or in the stage's.
type end struct {
	body  int
	stage bool
}

func newPiece(bodies []scenes.Body, ties ...Tie) *Piece {
	p := &Piece{Bodies: bodies, Ties: ties, bounds: nowhere}
	for _, body := range bodies {
		p.bounds = union(p.bounds, body.Bounds())
	}
	return p
}

func (p *Piece) equal(q *Piece) bool {
	return slices.EqualFunc(p.Bodies, q.Bodies, func(a, b scenes.Body) bool {
		a.FallsBelow, b.FallsBelow = nil, nil
		return a == b
	}) && slices.Equal(p.Ties, q.Ties)
}

// hangs reports whether the piece is fixed to the wall behind, and so needs nothing beneath it.
func (p *Piece) hangs() bool {
	return slices.ContainsFunc(p.Bodies, func(b scenes.Body) bool { return b.Static && b.Material != scenes.Plinth }) ||
		slices.ContainsFunc(p.Ties, func(t Tie) bool { return t.on[0].stage || t.on[1].stage })
}

// A Group is some pieces that are handled together. Its methods return new pieces, and no edit of a tower.
type Group []*Piece

// Bounds returns the smallest upright rectangle around the group.
func (g Group) Bounds() scenes.Rect {
	bounds := nowhere
	for _, p := range g {
		bounds = union(bounds, p.bounds)
	}
	return bounds
}

// Centre returns the middle of the group's bounds.
func (g Group) Centre() physics.Vec {
	r := g.Bounds()
	return physics.Vec{X: (r.Left + r.Right) / 2, Y: (r.Bottom + r.Top) / 2}
}

// Without returns a new list of the pieces that are not in another group.
func (g Group) Without(others Group) Group {
	return slices.DeleteFunc(slices.Clone(g), func(p *Piece) bool { return slices.Contains(others, p) })
}

func (g Group) bodies() (count int) {
	for _, p := range g {
		count += len(p.Bodies)
	}
	return count
}

// Turned returns the group a quarter turn clockwise, with its left and bottom edges on the grid.
func (g Group) Turned() Group {
	c := g.Centre()
	turned := g.carried(
		func(p physics.Vec) physics.Vec { return physics.Vec{X: c.X + p.Y - c.Y, Y: c.Y - p.X + c.X} },
		// Swapping the sides, rather than adding to the angle, keeps edges exact and faces upright.
		func(b *scenes.Body) { b.W, b.H, b.VX, b.VY = b.H, b.W, b.VY, -b.VX })
	return turned.aligned()
}

// Flipped returns the group with left and right exchanged.
func (g Group) Flipped() Group { return g.reflected(g.Centre().X) }

// Painted returns the group with its plain blocks made of another material.
func (g Group) Painted(material scenes.Material) Group {
	painted := slices.Clone(g)
	for i, p := range g {
		if old := p.Bodies[0]; len(p.Bodies) == 1 && !old.Static && old.Material != material && slices.Contains(Materials, old.Material) {
			body := scenes.NewBody(material, old.X, old.Y, old.W, old.H)
			body.Shape, body.Angle, body.FallsBelow = old.Shape, old.Angle, old.FallsBelow
			painted[i] = newPiece([]scenes.Body{body}, p.Ties...)
		}
	}
	return painted
}

func (g Group) reflected(x float32) Group {
	return g.carried(
		func(p physics.Vec) physics.Vec { return physics.Vec{X: 2*x - p.X, Y: p.Y} },
		func(b *scenes.Body) { b.Angle, b.VX, b.Spin = -b.Angle, -b.VX, -b.Spin })
}

func (g Group) moved(dx, dy float32) Group {
	return g.carried(func(p physics.Vec) physics.Vec { return physics.Vec{X: p.X + dx, Y: p.Y + dy} }, func(*scenes.Body) {})
}

func (g Group) aligned() Group {
	r := g.Bounds()
	return g.moved(Snap(r.Left)-r.Left, Snap(r.Bottom)-r.Bottom)
}

// carried returns the group with each of its points taken somewhere else, and each body adjusted.
func (g Group) carried(to func(physics.Vec) physics.Vec, adjust func(*scenes.Body)) Group {
	carried := make(Group, len(g))
	for i, p := range g {
		bodies, ties := slices.Clone(p.Bodies), slices.Clone(p.Ties)
		for j := range bodies {
			b := &bodies[j]
			at := tidy(to(physics.Vec{X: b.X, Y: b.Y}))
			if at.Y != b.Y {
				b.FallsBelow = nil // it was a height for the old place
			}
			b.X, b.Y = at.X, at.Y
			adjust(b)
		}
		for j, tie := range ties {
			ties[j].Ends = [2]physics.Vec{tidy(to(tie.Ends[0])), tidy(to(tie.Ends[1]))}
		}
		carried[i] = newPiece(bodies, ties...)
	}
	return carried
}

// Snap returns the nearest line of the grid. Ties go both ways, so a piece that is turned again and
// again does not wander.
func Snap(x float32) float32 { return float32(math.RoundToEven(float64(x)/Grid)) * Grid }

// tidy rounds to a tenth of a millimetre, which keeps files readable and links short.
func tidy(p physics.Vec) physics.Vec {
	const perMetre = 1e4
	return physics.Vec{
		X: float32(math.Round(float64(p.X)*perMetre) / perMetre),
		Y: float32(math.Round(float64(p.Y)*perMetre) / perMetre),
	}
}
