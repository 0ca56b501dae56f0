package assets

import (
	"image"
	"math"
)

// AppIcon renders the game's icon, a ball knocking over three blocks, with a side from 1 to MaxSide.
func AppIcon(side int) *image.RGBA {
	return newSprite(artAppIcon, float64(side), float64(side), 0, 0, 0).Image()
}

// iconBlocks are placed on a tile that runs from −1 to 1.
var iconBlocks = []struct {
	material          Material
	x, y, w, h, angle float64
}{
	{Maple, 0.2, 0.4, 0.44, 0.17, 0},
	{Maple, 0.27, -0.005, 0.2, 0.2, 0.25},
	{Gold, 0.43, -0.47, 0.22, 0.22, 0.55},
}

func shadeAppIcon(s Sprite) shader {
	half, _ := s.half()
	f := &surface{w: 1, h: 1, scale: half}
	return func(x, y float64) rgba {
		x, y = x/half, y/half
		c := hex(0x232a3d).mix(hex(0x56598a), smooth(1.4, 0, length(x-0.1, y+0.15)))
		oak := hex(0xb57a43).mix(hex(0x7a4822), grain(x, y, half)).shade(1 + 0.3*f.ink(y-0.63) - smooth(0.65, 2, y))
		c = c.mix(oak, f.ink(0.57-y))
		for _, b := range iconBlocks {
			block := &surface{w: b.w, h: b.h, corner: 0.05, scale: half, seed: b.y}
			bx, by := turn(x-b.x, y-b.y, -b.angle)
			c = c.mix(black, 0.3*smooth(-0.06, 0.04, block.depth(bx-0.02, by-0.04)))
			if depth := block.depth(bx, by); depth > -1/half {
				bevel := smooth(0.05, 0.025, depth) * math.Copysign(0.16, -bx/b.w-1.3*by/b.h)
				c = c.mix(patterns[b.material](block, bx, by).shade(1+bevel), f.ink(-depth))
			}
		}
		return iconBall(f, x, y).over(c).times(f.ink(box(x, y, 0.94, 0.94, 0.42)))
	}
}

func iconBall(f *surface, x, y float64) rgba {
	const radius = 0.27
	x, y = turn((x+0.3)/radius, (y+0.14)/radius, 0.3)
	ball := &surface{scale: f.scale * radius}
	streak := hex(0xffb089).times(0.7 * smooth(-3, 0, x) * ball.ink(max(x, math.Abs(y)-0.92-0.2*x)))
	x, y = turn(x, y, -0.3)
	return gloss(ball, x, y).over(hex(0xff7a45).times(ball.ink(disc(x, y, 1)))).over(streak)
}
