package assets

import "math"

// Board is a long plank of oak, 8 m by 1, with hard edges. Mirror it to go on without a seam.
func Board(pixelsPerMetre float64) Sprite {
	scale := min(pixelsPerMetre, MaxSide/8)
	return newSprite(artBoard, 8*scale, scale, 0, 0, 0)
}

func shadeBoard(s Sprite) shader {
	scale := float64(s.h)
	return func(x, y float64) rgba {
		x, y = x/scale, y/scale
		late := grain(0.55*x+3, 0.9*y+0.12*noise(0.5*x, 7), scale) + 0.12*noise(0.4*x, 3*y+9)
		return hex(0xcd9355).mix(hex(0x85502a), 1.25*late)
	}
}

// leg is turned on a lathe: a square block, a bead and a long taper.
func leg(f *surface, x, y float64) rgba {
	bump := func(at, reach float64) float64 { return math.Sqrt(max(0, 1-(y-at)*(y-at)/(reach*reach))) }
	girth := max(0.5, 0.86*bump(-0.55, 0.035), 0.94*bump(-0.36, 0.17), (0.8-0.3*(y+0.36))*smooth(-0.45, -0.36, y), 0.62*bump(0.9, 0.04))
	light := cylinder(x / (girth * f.w))
	if y > 0.6 {
		girth = max(0.8-0.3*(y+0.36), 0.62*bump(0.9, 0.04))
	}
	if y < -0.6 {
		girth, light = 0.98, 0.84-0.2*smooth(0.7, 0.9, x/f.w)+0.14*smooth(-0.7, -0.9, x/f.w)
	}
	wood := hex(0xa86c3a).mix(hex(0x6d401f), grain(2.5*y, 2.5*x, f.scale/2.5))
	return wood.shade(light).times(f.ink(math.Abs(x) - girth*f.w))
}

// lamp is an enamel pendant shade, seen from just below, with its bulb alight.
func lamp(f *surface, x, y float64) rgba {
	const rim = 0.55
	reach := f.w - 0.05
	c := brass.shade(cylinder(x / 0.24)).times(f.ink(min(box(x, y+0.72, 0.22, 0.2, 0.06), box(x, y+0.9, 0.1, 0.1, 0.03))))
	dome := max((length(x/reach, (y-rim)/1.18)-1)*1.18, y-rim)
	enamel := hex(0xe8683c).shade(0.95*cylinder(x/reach) - 0.16*(rim-y))
	c = enamel.times(f.ink(dome)).over(c)
	mouth := length(x/reach, (y-rim)/0.2)
	inside := hex(0xfff1c9).mix(hex(0xf2b264), smooth(0.2, 1, mouth))
	c = inside.times(f.ink((mouth - 1) * 0.3)).over(c)
	return hex(0xfffdf2).times(f.ink(max(disc(x, y-rim+0.02, 0.38), rim-0.17-y))).over(c)
}

// bulb is one of a string of lights, hanging from its socket.
func bulb(f *surface, x, y float64) rgba {
	c := white.shade(1 - 0.14*smooth(0.1, 0.6, length(x, y-0.35))).times(f.ink(min(disc(x, y-0.35, 0.58), box(x, y+0.1, 0.3, 0.4, 0.1))))
	return hex(0x1a1d2c).times(f.ink(box(x, y+0.66, 0.32, 0.3, 0.08))).over(c)
}

// sky is an arched window on the dusk, with a moon, stars and rooftops.
func sky(f *surface, x, y float64) rgba {
	w := f.w - 0.06
	opening := max(box(x, y-0.5, w, 1.48, w), y-0.94)
	c := hex(0x1f2850).mix(hex(0x4b4a86), smooth(-0.7, 0.55, y)).mix(hex(0xb5718a), 0.8*smooth(0.25, 0.95, y))
	c = c.mix(hex(0xe9e6ff), starlight(f, x, y)*smooth(0.5, -0.2, y))
	mx, my := x-0.42*w, y+0.5
	c = c.mix(hex(0xaab0e6), 0.22*smooth(0.4, 0.05, length(mx, my)))
	c = c.mix(hex(0xf5edd2), 0.9*f.ink(mark(IconMoon, mx, my, 0.15)))
	c = rooftops(f, c, x, y)
	bars := min(math.Abs(x), math.Abs(y+0.2), math.Abs(y-0.36)) - 0.013
	c = c.mix(black, 0.3*smooth(-0.13, -0.05, opening))
	c = c.mix(hex(0x454d73), f.ink(min(bars, -opening-0.05))).mix(hex(0x545d88), f.line(opening+0.012, 0.012))
	sill := hex(0x5a6390).shade(1 - 0.4*smooth(0.93, 1, y))
	return sill.times(f.ink(box(x, y-0.955, f.w-0.005, 0.04, 0.015))).over(c.times(f.ink(opening)))
}

func starlight(f *surface, x, y float64) float64 {
	const cell = 0.16
	i, j := int(math.Floor(x/cell+0.5)), int(math.Floor(y/cell+0.5))
	x, y = repeat(x, cell)+0.12*(chance(i+31, j)-0.5), repeat(y, cell)+0.12*(chance(i, j+17)-0.5)
	return f.ink(disc(x, y, 0.006)) * clamp(2.2*chance(i, j)-1.1)
}

func rooftops(f *surface, c rgba, x, y float64) rgba {
	const wide = 0.24
	c = c.mix(hex(0x4a3f6e), f.ink(0.62+0.07*noise(2.5*x, 4)-y))
	house := int(math.Floor(x/wide + 0.5))
	hx, ridge := repeat(x, wide), 0.6+0.14*chance(house, 8)
	c = c.mix(hex(0x262746), f.ink(0.8*(ridge+0.7*math.Abs(hx)-y)))
	lit := f.ink(box(math.Abs(hx)-0.042, y-ridge-0.13, 0.015, 0.02, 0.004))
	return c.mix(hex(0xffc873), lit*clamp(3*chance(int(math.Floor(2*x/wide)), 5)-0.9))
}

// wallpaper is one opaque tile of a faint pattern, nearly white, for the light to colour.
func wallpaper(f *surface, x, y float64) rgba {
	stripe := f.ink(math.Abs(x) - 0.5)
	sprig := f.ink(star(x, repeat(y, 2), 4, 0.17, 0.06) - 0.01)
	dot := f.ink(disc(x, repeat(y+1, 2), 0.04))
	return white.shade(0.92 + 0.025*stripe + 0.055*max(sprig, dot))
}
