package stage

import (
	"math"

	"topple/assets"
	"topple/game/paint"
)

// LogoShape is the logo's width over its height.
const LogoShape = 4.6

// logoBlocks lean further and further, like dominoes. Places are in blocks from the logo's left end
// and from its middle.
var logoBlocks = [...]struct {
	letter     assets.Letter
	color      paint.Color
	x, y, lean float64
}{
	{'T', paint.Hex(0xe8553a), 0.55, 0.2, 0},
	{'O', paint.Hex(0xe9a018), 1.6, 0.2, 0},
	{'P', paint.Hex(0x1f9d7f), 2.66, 0.17, 0.06},
	{'P', paint.Hex(0x2f8fe0), 3.77, 0.11, 0.15},
	{'L', paint.Hex(0x7a5dff), 4.93, 0.01, 0.29},
	{'E', paint.Hex(0xe8553a), 6.17, -0.03, 0.48},
}

// Logo draws the game's name in alphabet blocks, as large as fits in r. They rock gently as the
// seconds pass; a constant keeps them still.
func Logo(b *paint.Batch, r paint.Rect, seconds float64) {
	const length = 6.9
	side := min(r.W, r.H*LogoShape) / length
	pixels := min(paint.Step(1.1*side), assets.MaxSide)
	// As a half-metre piece, a block gets the bevel and grain that it would have on the table.
	form := assets.NewForm(0.5, 0.5, false, 2*pixels)
	fromAbove, _ := form.Bevels()
	for i, block := range logoBlocks {
		lean := block.lean * (1 + 0.16*math.Sin(1.7*seconds-0.6*float64(i)))
		center := r.Center().Add(paint.Pt(block.x-length/2, block.y).Mul(side))
		shadowSide := side * (1 + 4*assets.ShadowBlur)
		b.Turned(assets.Shadow(0.5, 0.5, false, pixels), center.Add(paint.Pt(0.03, 0.12).Mul(side)), shadowSide, shadowSide, lean, shadowColor)
		b.Turned(form.Face(assets.Maple, i), center, side, side, lean, paint.White.Shade(1.06))
		b.Turned(fromAbove, center, side, side, lean, paint.White)
		b.Turned(assets.Rounded(pixels, pixels/9, 0, 0), center, 0.78*side, 0.78*side, lean, block.color)
		letter := block.letter.Sprite(pixels * 0.6)
		b.Turned(letter, center.Add(paint.Pt(0, 0.025*side)), 0.6*side, 0.6*side, lean, paint.Ink.Fade(0.4))
		b.Turned(letter, center, 0.6*side, 0.6*side, lean, paint.Cream)
	}
}
