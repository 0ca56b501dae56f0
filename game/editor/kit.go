package editor

import (
	"topple/physics"
	"topple/scenes"
)

const plinthHeight = 1.5

// Materials lists what plain blocks are made of.
var Materials = []scenes.Material{scenes.Wood, scenes.Stone, scenes.Ice, scenes.Glass, scenes.Gold, scenes.Penalty}

// A Shelf is one row of the kit: the blocks of one of the Materials, or the extras.
type Shelf struct {
	Name   string
	Emblem Group // what stands for the shelf
	Parts  [ShelfLength]Part
}

// ShelfLength is how many parts each shelf has.
const ShelfLength = 8

// A Part is a piece that a maker can take any number of. Its left and bottom edges are on the grid.
type Part struct {
	Name  string
	Group Group
}

// Kit returns a shelf for each of the Materials, in their order, and then the extras.
func Kit() []Shelf {
	var kit []Shelf
	for i, name := range []string{"Wood", "Stone", "Ice", "Glass", "Gold", "Penalty"} {
		kit = append(kit, Shelf{name, single("", box(Materials[i], 0.5, 0.5)).Group, blocks(Materials[i])})
	}
	parts := extras()
	return append(kit, Shelf{"Extras", parts[0].Group, parts})
}

func blocks(m scenes.Material) [ShelfLength]Part {
	return [...]Part{
		single("Post", box(m, 0.25, 1)),
		single("Plank", box(m, 2, 0.25)),
		single("Beam", box(m, 3, 0.25)),
		single("Cube", box(m, 0.5, 0.5)),
		single("Brick", box(m, 1, 0.5)),
		single("Pillar", box(m, 0.5, 1.5)),
		single("Big cube", box(m, 1, 1)),
		single("Ball", ball(m, 0.5)),
	}
}

func extras() [ShelfLength]Part {
	ramp := box(scenes.Wall, 2.5, 0.25)
	ramp.Angle = 0.35
	return [...]Part{
		single("Crown", box(scenes.Crown, 0.5, 0.5)),
		single("Plinth", box(scenes.Plinth, 1.5, plinthHeight)),
		single("Wide plinth", box(scenes.Plinth, 4, plinthHeight)),
		part("Pendulum", pendulum()),
		part("Seesaw", seesaw()),
		single("Ledge", box(scenes.Wall, 2, 0.25)),
		single("Ramp", ramp),
		single("Bumper", ball(scenes.Bumper, 1)),
	}
}

func pendulum() *Piece {
	const rope = 3.125 // m, which brings the top of the mount to the grid
	mount, bob := box(scenes.Wall, 1, 0.25), ball(scenes.Steel, 1)
	mount.Y, bob.Density = rope, 2 // light enough for a wooden ball to swing
	return newPiece([]scenes.Body{mount, bob}, Tie{Kind: scenes.Distance, Ends: [2]physics.Vec{{Y: rope}, {}}, on: [2]end{{body: 0}, {body: 1}}})
}

func seesaw() *Piece {
	foot, board := box(scenes.Plinth, 0.5, 1), box(scenes.Steel, 3.5, 0.25)
	board.Y, board.Density = 0.625, 1
	pin := physics.Vec{Y: board.Y}
	return newPiece([]scenes.Body{foot, board}, Tie{Kind: scenes.Pin, Ends: [2]physics.Vec{pin, pin}, on: [2]end{{body: 0}, {body: 1}}})
}

func box(m scenes.Material, w, h float32) scenes.Body { return scenes.NewBody(m, 0, 0, w, h) }

func ball(m scenes.Material, diameter float32) scenes.Body {
	body := box(m, diameter, diameter)
	body.Shape = scenes.Ball
	return body
}

func single(name string, body scenes.Body) Part { return part(name, newPiece([]scenes.Body{body})) }

func part(name string, p *Piece) Part { return Part{name, Group{p}.aligned()} }
