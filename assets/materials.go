package assets

import "math"

// A Material is a pattern for the face of a piece. Each has a texture or a mark of its own, so colour
// is never the only sign of what a piece is.
type Material int

// The materials.
const (
	Maple Material = iota
	Stone
	Ice
	Glass
	Gold
	Penalty
	Crown
	Steel
	Plinth
	Oak
	Brick
	Bumper
	materialCount
)

// A pattern gives a material's colour at a point of a surface.
type pattern func(f *surface, x, y float64) rgba

var patterns = [materialCount]pattern{
	Maple:   timber(hex(0xe3b778), hex(0xb47c40)),
	Oak:     timber(hex(0xb57a43), hex(0x7a4822)),
	Stone:   stone,
	Ice:     ice,
	Glass:   glass,
	Gold:    gold,
	Penalty: penalty,
	Crown:   crown,
	Steel:   steel,
	Plinth:  plinth,
	Brick:   brick,
	Bumper:  bumper,
}

// edged darkens the last sliver of a face, which parts it from its neighbours in a stack.
func (f *surface) edged(c rgba, x, y float64) rgba {
	return c.shade(1 - 0.3*smooth(0.012+1/f.scale, 0, f.depth(x, y)))
}

// grain is the share of dark late wood at a point: growth rings cut at a slant, and fine fibres.
func grain(along, across, scale float64) float64 {
	rings := 8*across + 1.5*noise(0.7*along, 2.2*across) + 0.2*noise(2.9*along, 7*across)
	saw := rings - math.Floor(rings)
	late := smooth(0.35, 0.9, saw) * smooth(1, 0.9-4/scale, saw)
	fibres := noise(2.5*along, 46*across) * smooth(24, 64, scale)
	return 0.1 + 0.36*late + 0.1*fibres
}

func timber(early, late rgba) pattern {
	return func(f *surface, x, y float64) rgba {
		along, across := f.lengthwise(x, y)
		return f.edged(early.shade(1.04).mix(late, grain(along+f.seed, across+f.seed, f.scale)), x, y)
	}
}

func stone(f *surface, x, y float64) rgba {
	u, v := x+f.seed, y-f.seed
	c := hex(0x8d96a5).shade(1 + 0.07*noise(3*u, 3*v) + 0.04*noise(11*u, 11*v))
	// Pits lie on a jittered grid. Each has a lit lower lip.
	const cell = 0.17
	i, j := int(math.Floor(u/cell+0.5)), int(math.Floor(v/cell+0.5))
	if size := chance(i, j); size > 0.45 {
		px, py := repeat(u, cell)+0.09*(chance(i+91, j)-0.5), repeat(v, cell)+0.09*(chance(i, j+57)-0.5)
		radius := 0.03 * size * size
		c = c.mix(hex(0xb9c1cd), 0.7*f.ink(disc(px, py-0.011, radius))).mix(hex(0x5d6577), 0.85*f.ink(disc(px, py, radius)))
	}
	return f.edged(c, x, y)
}

func ice(f *surface, x, y float64) rgba {
	u, v, depth := x+f.seed, y-f.seed, f.depth(x, y)
	c := hex(0xbfe6f2).mix(hex(0x86c3e6), 0.6*smooth(0, 0.2, depth)*(0.75+0.5*noise(2.5*u, 2.5*v)))
	c = c.mix(white, 0.55*smooth(0.09+0.04*noise(14*u, 14*v), 0, depth))
	flake := min(0.16, 0.62*f.short())
	if math.Abs(x) < 2*flake && math.Abs(y) < 2*flake {
		sx, sy := spoke(x/flake, y/flake, 6)
		arm := min(path(sx, sy, 0, 0, 0, -1), path(math.Abs(sx), sy, 0, -0.52, 0.26, -0.78))
		c = c.mix(white, 0.9*f.line(arm*flake, 0.075*flake))
	}
	return c.shade(1 - 0.15*smooth(1.5/f.scale, 0, depth)).times(0.95)
}

func glass(f *surface, x, y float64) rgba {
	depth := f.depth(x, y)
	c := hex(0x7fe8d8).times(0.2 + 0.22*smooth(0.14, 0, depth))
	slant := repeat(x+y+0.12, 1.1)
	c = white.times(0.42 * max(f.line(slant, 0.06), f.line(slant-0.15, 0.02))).over(c)
	return hex(0xd2fff6).times(0.9 * f.ink(depth-0.024)).over(c)
}

// stamped presses a shape into a face: its floor has another colour, and its lower lip catches the light.
func (f *surface) stamped(c, floor rgba, icon Icon, x, y, size float64) rgba {
	c = c.mix(white, 0.6*f.ink(mark(icon, x, y-0.016, size)))
	return c.mix(floor, f.ink(mark(icon, x, y, size)))
}

func gold(f *surface, x, y float64) rgba {
	slant := (x + y) / (f.w + f.h)
	c := hex(0xffc83d).mix(hex(0xf09a1a), smooth(-0.1, 1, slant))
	c = c.mix(hex(0xfff3b8), 0.75*smooth(0.26, 0, math.Abs(slant+0.42)))
	if f.short() > 0.2 {
		c = c.mix(hex(0xc47a10), 0.4*f.line(f.depth(x, y)-0.068, 0.007))
	}
	return f.edged(f.stamped(c, hex(0xc06f0c), IconStar, x, y, min(0.26, 0.6*f.short())), x, y)
}

func penalty(f *surface, x, y float64) rgba {
	size := min(0.26, 0.64*f.short())
	stripes := f.line(repeat(x+y, 0.26), 0.062) * f.ink(-disc(x, y, 1.3*size))
	c := hex(0x35203f).mix(hex(0xc2305e), stripes)
	c = c.mix(hex(0xe0457b), f.ink(f.depth(x, y)-0.035))
	return f.edged(c.mix(hex(0xfff4e0), f.ink(mark(IconSkull, x, y, size))), x, y)
}

func crown(f *surface, x, y float64) rgba {
	size := 0.66 * f.short()
	c := hex(0x8a3fd0).mix(hex(0x4d1f8c), smooth(0, 1.2*f.short(), length(x, y)))
	metal := hex(0xffe68a).mix(hex(0xf5a623), smooth(-size, size, y))
	c = c.mix(black, 0.4*f.ink(mark(IconCrown, x, y-0.02, size)))
	c = c.mix(metal, max(f.ink(mark(IconCrown, x, y, size)), f.ink(f.depth(x, y)-0.04)))
	return f.edged(c, x, y)
}

func steel(f *surface, x, y float64) rgba {
	along, across := f.lengthwise(x, y)
	c := hex(0x74839e).shade(1 + 0.06*noise(1.5*along+f.seed, 40*across))
	inset := min(0.125, f.short())
	rx, ry := math.Abs(x)-f.w+inset, math.Abs(y)-f.h+inset
	if f.corner == f.short() {
		rx, ry = spoke(x, y, 8)
		ry += 0.68 * f.w
	}
	c = c.mix(hex(0x2b3140), f.ink(disc(rx, ry, 0.046))).mix(hex(0xb4bfd1), f.ink(disc(rx, ry, 0.032)))
	return f.edged(c, x, y)
}

// plinth is lacquered wood with a pale cap, a foot, and sunken panels between them.
func plinth(f *surface, x, y float64) rgba {
	c := hex(0x9c3f3a).shade(1 + 0.1*(0.2-grain(y+f.seed, x, f.scale)) - 0.1*y/f.h)
	trim := min(0.17, 0.45*f.h)
	if w, h := f.w-0.08, f.h-trim-0.17; w > 0.25 && h > 0.1 {
		pitch := 2 * w / max(1, math.Round(w/0.75))
		px := repeat(max(-w, min(w, x))+w-pitch/2, pitch)
		panel := func(dy float64) float64 { return box(px, y+dy, pitch/2-0.09, h, 0.07) }
		c = c.shade(1 + 0.22*f.ink(panel(-0.022)))
		c = c.mix(hex(0x7d2f31).shade(1-0.1*y/f.h-0.3*smooth(-0.07, 0.02, panel(-0.03))), f.ink(panel(0)))
		c = c.mix(hex(0xe8b565), 0.8*f.ink(polygon(px, y, 0, -0.085, 0.06, 0, 0, 0.085, -0.06, 0)-0.01))
	}
	below := y + f.h - trim
	c = c.shade(1 - 0.4*smooth(0.11, 0, below))
	c = c.mix(hex(0xf0dfc0).shade(1-0.14*smooth(-trim, 0, below)), f.ink(below))
	c = c.mix(hex(0x55252a), f.ink(f.h-0.8*trim-y))
	return f.edged(c, x, y)
}

func brick(f *surface, x, y float64) rgba {
	const long, high = 0.5, 0.25
	row := math.Floor((y + f.h) / high)
	u := x + f.w + row*long/2
	c := hex(0xa3866f).shade(0.9 + 0.2*chance(int(u/long), int(row)) + 0.03*noise(9*x, 9*y))
	joint := -box(repeat(u-long/2, long), repeat(y+f.h-high/2, high), long/2, high/2, 0.04)
	return f.edged(c.mix(hex(0x5a4640), f.ink(joint-0.014)), x, y)
}

func bumper(f *surface, x, y float64) rgba {
	along, across := f.lengthwise(x, y)
	spring := f.line(across-1.6*min(0.12, f.short())*(math.Abs(repeat(along, 0.25))/0.25-0.25), 0.026)
	if f.corner == f.short() {
		spring = max(f.line(disc(x, y, 0.62*f.w), 0.1*f.w), f.ink(disc(x, y, 0.26*f.w)))
	}
	return f.edged(hex(0x3fb864).mix(hex(0xf2ffe0), spring*f.ink(0.04-f.depth(x, y))), x, y)
}
