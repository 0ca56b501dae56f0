package main

import "topple/physics"

// made holds the scenes that are built here. The solver was not tuned to the first four.
var made = map[string]func() *physics.Description{
	"posts":  func() *physics.Description { return towers(10).bombard(24) },
	"pit":    pit,
	"tall":   tall,
	"chains": chains,

	"pyramid-400":  func() *physics.Description { return pyramid(27).bombard(22) },
	"pyramid-4000": func() *physics.Description { return pyramid(86).bombard(259) },
	"towers-400":   func() *physics.Description { return towers(24).bombard(40) },
	"towers-4000":  func() *physics.Description { return towers(240).bombard(400) },

	"waking":   func() *physics.Description { return towers(64).Description },
	"sleeping": func() *physics.Description { return towers(64).sleepy().Description },
	"sleeping-but-one": func() *physics.Description {
		s := towers(64).sleepy()
		s.ball(-s.reach-3, 5, 0.25).Restitution = 1
		return s.Description
	},
}

// site is a scene under construction, on ground whose top is at y = 0.
type site struct {
	*physics.Description
	reach, height float32 // of what there is to throw at
	shelves       int
}

// shelfHeight is the distance between floors, in a scene too wide for one.
const shelfHeight = 12

func newSite(reach, height float32) site {
	s := site{&physics.Description{Gravity: -15}, reach, height, 1}
	s.box(0, -1, 200, 2).Static = true
	return s
}

// box adds a body, which the caller may change until it adds another.
func (s site) box(x, y, w, h float32) *physics.Body {
	s.Bodies = append(s.Bodies, physics.Body{
		ID: physics.BodyID(len(s.Bodies)), Density: 1, Friction: 0.5,
		Position: physics.Vec{X: x, Y: y}, Size: physics.Vec{X: w, Y: h},
	})
	return &s.Bodies[len(s.Bodies)-1]
}

func (s site) ball(x, y, radius float32) *physics.Body {
	ball := s.box(x, y, 2*radius, 2*radius)
	ball.Shape, ball.Density, ball.Restitution = physics.Ball, 3, 0.3
	return ball
}

func (s site) sleepy() site {
	s.Sleep = true
	return s
}

// bombard throws balls down at the site from evenly scattered places, through the whole run.
func (s site) bombard(balls int) *physics.Description {
	for i := range balls {
		across, side := float32(i*37%101)/50-1, float32(1-i%2*2)
		ball := s.ball(across*s.reach-2*side, s.height+2+shelfHeight*float32(i/2%s.shelves), 0.25)
		ball.Step, ball.Velocity = physics.Step(1+i*560/balls), physics.Vec{X: 12 * side, Y: -12}
	}
	return s.Description
}

// storeys stacks pairs of posts under planks.
func (s site) storeys(x, floor float32, count int) {
	for range count {
		s.box(x-0.625, floor+0.5, 0.25, 1)
		s.box(x+0.625, floor+0.5, 0.25, 1)
		s.box(x, floor+1.125, 1.75, 0.25)
		floor += 1.25
	}
}

// towers stands towers of five storeys in a row, and on shelves above when the row is full.
func towers(count int) site {
	const spacing = 2.5
	reach := min(spacing*float32(count/2), 80)
	s := newSite(reach, 6.25)
	x, floor := -reach, float32(0)
	for range count {
		if x > reach {
			x, floor = -reach, floor+shelfHeight
			s.shelves++
			s.box(0, floor-0.25, 2*reach+4, 0.5).Static = true
		}
		s.storeys(x, floor, 5)
		x += spacing
	}
	return s
}

func pyramid(rows int) site {
	s := newSite(0.25*float32(rows), 0.5*float32(rows))
	for row := range rows {
		for i := range rows - row {
			s.box(0.525*(float32(i)-float32(rows-row-1)/2), 0.25+0.5*float32(row), 0.5, 0.5)
		}
	}
	return s
}

// pit pours 500 balls of several sizes between two walls.
func pit() *physics.Description {
	s := newSite(0, 0)
	s.box(-7, 15, 1, 30).Static = true
	s.box(7, 15, 1, 30).Static = true
	for i := range 500 {
		s.ball(0.62*float32(i%20)-6+0.1*float32(i/20%2), 0.5+0.62*float32(i/20), 0.2+0.025*float32(i*7%5))
	}
	return s.Description
}

// tall is one tower of bricks, 30 m high, that is hit near its foot after three seconds.
func tall() *physics.Description {
	s := newSite(0, 0)
	for course := range 60 {
		bricks := 5 - course%2
		for i := range bricks {
			s.box(1.025*(float32(i)-float32(bricks-1)/2), 0.25+0.5*float32(course), 1, 0.5)
		}
	}
	ball := s.ball(-8, 3, 1)
	ball.Step, ball.Density, ball.Velocity.X = 180, 20, 20
	return s.Description
}

// chains lets twelve chains of twenty pinned links swing down from a beam, and into each other.
func chains() *physics.Description {
	s := newSite(0, 0)
	s.box(0, 30, 60, 0.5).Static = true
	for chain := range 12 {
		previous, end := physics.BodyID(1), physics.Vec{X: 2*float32(chain) - 12, Y: 29}
		const angle = -0.5
		half := physics.Vec{X: 0.3}.Rotate(physics.RotOf(angle))
		for range 20 {
			centre := end.Add(half)
			link := s.box(centre.X, centre.Y, 0.6, 0.25)
			link.Angle = angle
			s.Joints = append(s.Joints, physics.Joint{ID: physics.JointID(link.ID), A: previous, B: link.ID, AnchorA: end, AnchorB: end})
			previous, end = link.ID, centre.Add(half)
		}
	}
	return s.Description
}
