package assets

import "math"

// A Prop is a picture with a shape of its own: a part of a ball or launcher, a particle, or scenery.
// Those that are white or grey are meant to be tinted.
type Prop int

// The props.
const (
	WoodenBall Prop = iota
	IronBall
	RubberBall
	BombBall
	Gloss // a sphere's shading, laid over a ball without turning
	Barrel
	Muzzle // the brass on a Barrel
	Puff
	Shard
	Blast
	Leg
	Lamp
	Bulb
	Sky // what a window shows, with its frame
	Wallpaper
	propCount
)

// Sprite returns the prop at a size in pixels.
func (p Prop) Sprite(w, h float64) Sprite { return newSprite(artProp, w, h, int(p), 0, 0) }

// A prop's shader works in units of half its height, so y runs from −1 to 1.
func shadeProp(s Sprite) shader {
	w, h := s.half()
	f, draw := surface{w: w / h, h: 1, scale: h}, props[s.a]
	return func(x, y float64) rgba { return draw(&f, x/h, y/h) }
}

var props = [propCount]pattern{
	WoodenBall: woodenBall,
	IronBall:   ironBall,
	RubberBall: rubberBall,
	BombBall:   bombBall,
	Gloss:      gloss,
	Barrel:     barrel,
	Muzzle:     muzzle,
	Puff:       puff,
	Shard:      shard,
	Blast:      blast,
	Leg:        leg,
	Lamp:       lamp,
	Bulb:       bulb,
	Sky:        sky,
	Wallpaper:  wallpaper,
}

var brass = hex(0xe0aa55)

// The balls lie over a disc of the player's colour, which shows where they are clear.

func woodenBall(f *surface, x, y float64) rgba {
	wood := hex(0xecc68c).mix(hex(0xb47c40), grain(0.25*x, 0.25*y, 4*f.scale))
	return wood.times(f.ink(disc(x, y, 1)) * f.ink(0.7-math.Abs(y)))
}

func ironBall(f *surface, x, y float64) rgba {
	rx, ry := spoke(x, y, 6)
	c := hex(0x6a758b).mix(hex(0x2b3140), f.ink(disc(x, y, 0.66))).mix(hex(0xd5dcea), f.ink(disc(rx, ry+0.81, 0.085)))
	return c.times(f.ink(outline(disc(x, y, 0.79), 0.21)))
}

func rubberBall(f *surface, x, y float64) rgba {
	swirl := repeat(math.Atan2(y, x)+1.2*length(x, y), math.Pi/2)
	return white.times(f.ink(outline(disc(x, y, 0.84), 0.16)) * f.line(swirl, 0.36))
}

// BombMargin is how much larger than the ball a BombBall is, to hold its fuse.
const BombMargin = 1.6

func bombBall(f *surface, x, y float64) rgba {
	const radius = 1 / BombMargin
	c := hex(0xe9d3a4).times(f.line(path(x, y, 0, -0.7, 0.03, -0.85, 0.14, -0.93), 0.045))
	c = brass.times(f.ink(box(x, y+0.66, 0.17, 0.11, 0.04))).over(c)
	shell := hex(0x1b1c26).mix(hex(0x77809c), smooth(0.82*radius, radius, length(x, y)))
	return shell.times(f.ink(outline(disc(x, y, 0.78*radius), 0.22*radius))).over(c)
}

func gloss(f *surface, x, y float64) rgba {
	c := hex(0x140c20).times(0.5 * smooth(0.75, 1.55, length(x+0.25, y+0.38)))
	c = white.times(0.2 * smooth(0.9, 0, length(x+0.3, y+0.45))).over(c)
	hx, hy := turn(x+0.36, y+0.6, 0.55)
	c = white.times(0.75 * smooth(0.26, 0.1, length(hx, 1.8*hy))).over(c)
	return c.times(f.ink(disc(x, y, 1)))
}

// cylinder is the brightness across a round bar, from −1 at its lit side to 1.
func cylinder(across float64) float64 {
	return 0.86 - 0.2*across - 0.22*across*across + 0.2*smooth(0.3, 0, math.Abs(across+0.42))
}

// barrel tapers from a round breech at the left.
func barrel(f *surface, x, y float64) rgba {
	breech := 1.3 - f.w
	girth := 0.98 - 0.26*clamp((x-breech)/(f.w-breech))
	tube := min(disc(x-breech, y, 0.98), max(math.Abs(y)-girth, breech-x, x-f.w+0.1))
	return white.shade(cylinder(y / girth)).times(f.ink(tube))
}

func muzzle(f *surface, x, y float64) rgba {
	lip, band := box(x-f.w+0.24, y, 0.22, 0.92, 0.18), box(x-f.w+0.76, y, 0.07, 0.82, 0.06)
	knob := max(disc(x+f.w-0.24, y, 0.23), -disc(x+f.w-1.3, y, 0.96))
	return brass.shade(1.12 * cylinder(y)).times(f.ink(min(lip, band, knob)))
}

func puff(_ *surface, x, y float64) rgba {
	d := min(disc(x+0.3, y-0.15, 0.6), disc(x-0.35, y-0.2, 0.55), disc(x, y+0.3, 0.62))
	return white.shade(0.92 - 0.1*y).times(smooth(0.05, -0.4, d))
}

func shard(f *surface, x, y float64) rgba {
	d := polygon(x, y, -0.55, 0.7, -0.1, -0.92, 0.62, 0.25, 0.1, 0.9)
	return white.shade(0.8 + 0.2*f.ink(x-0.12*y)).times(f.ink(d))
}

func blast(f *surface, x, y float64) rgba {
	r, angle := length(x, y), math.Atan2(y, x)
	spike := math.Floor(angle*11/(2*math.Pi) + 0.5)
	edge := 0.55 + (0.22+0.2*chance(int(spike), 3))*(1-math.Abs(repeat(angle, 2*math.Pi/11))*11/math.Pi)
	c := hex(0xff7a45).mix(hex(0xffc83d), f.ink((r-0.76*edge)/2)).mix(hex(0xfffbea), smooth(0.55*edge, 0.4*edge, r))
	return c.times(f.ink((r - edge) / 2))
}
