package assets

import "math"

// A Form is the outline of a piece, and the scale at which it is rendered. Its sprites all cover the
// piece exactly, except for its Shadow.
type Form struct {
	w, h  int16 // in pixels
	scale int16 // pixels in a metre
	round bool
}

// NewForm returns the form of a box, or of a disc if round, with a size in metres. A piece too large
// for one sprite gets a coarser scale.
func NewForm(w, h float64, round bool, pixelsPerMetre float64) Form {
	scale := float64(max(1, int(min(pixelsPerMetre, MaxSide/w, MaxSide/h))))
	return Form{w: side(w * scale), h: side(h * scale), scale: int16(scale), round: round}
}

func (f Form) sprite(art art, detail int) Sprite {
	s := Sprite{art: art, w: f.w, h: f.h, a: f.scale, b: int16(detail)}
	if f.round {
		s.c = 1
	}
	return s
}

// A surface is a Form as its shaders see it: in metres from its centre, with y down.
type surface struct {
	w, h   float64 // half its size
	corner float64 // the radius
	scale  float64
	seed   float64 // moves patterns, so that pieces differ
}

func (s Sprite) surface() surface {
	scale := float64(s.a)
	w, h := s.half()
	f := surface{w: w / scale, h: h / scale, scale: scale}
	if f.corner = min(0.06, f.short()/3); s.c == 1 {
		f.corner = f.short()
	}
	return f
}

// short is half the shorter side.
func (f surface) short() float64 { return min(f.w, f.h) }

// depth is how far a point lies inside the outline.
func (f surface) depth(x, y float64) float64 { return -box(x, y, f.w, f.h, f.corner) }

// ink is how much of a pixel a shape covers, given its distance in metres.
func (f surface) ink(distance float64) float64 { return cover(distance * f.scale) }

// line is the ink of a line that reaches so far to each side. One thinner than a pixel is paler.
func (f surface) line(distance, reach float64) float64 {
	return min(f.ink(outline(distance, reach)), 2*reach*f.scale)
}

// lengthwise swaps x and y on an upright piece, so that the first runs along its longer side.
func (f surface) lengthwise(x, y float64) (along, across float64) {
	if f.h > f.w {
		return y, x
	}
	return x, y
}

// shader cuts a pattern, given in metres, to the outline.
func (f surface) shader(pattern func(x, y float64) rgba) shader {
	return func(x, y float64) rgba {
		x, y = x/f.scale, y/f.scale
		return pattern(x, y).times(f.ink(-f.depth(x, y)))
	}
}

// Variants is how many different faces a piece of one form and material has.
const Variants = 2

// Face is the piece itself, evenly lit.
func (f Form) Face(m Material, variant int) Sprite {
	return f.sprite(artFace, int(m)*Variants+variant%Variants)
}

func shadeFace(s Sprite) shader {
	f, pattern := s.surface(), patterns[s.b/Variants]
	f.seed = 100 * chance(int(s.b)+int(f.w*8+0.5)<<8, int(f.h*8+0.5))
	return f.shader(func(x, y float64) rgba { return pattern(&f, x, y) })
}

// Bevels are the highlight and shade on a piece's edges when it is lit from above, and from the left.
// Mirrored and weighted, the two give light from any side, so the lamp stays put while a piece tumbles.
func (f Form) Bevels() (fromAbove, fromLeft Sprite) {
	return f.sprite(artBevel, 0), f.sprite(artBevel, 1)
}

func shadeBevel(s Sprite) shader {
	f := s.surface()
	width, nudge := min(0.055, f.short()/2.5), 0.5/f.scale
	dx, dy := nudge*float64(s.b), nudge*float64(1-s.b)
	return f.shader(func(x, y float64) rgba {
		light := -0.07 * (x*dx/f.w + y*dy/f.h) / nudge // the face is very slightly domed
		if depth := f.depth(x, y); depth < width+nudge {
			facing := (f.depth(x+dx, y+dy) - f.depth(x-dx, y-dy)) / (2 * nudge)
			light += 0.5 * facing * smooth(width+nudge, width*0.55, depth)
		}
		if light > 0 {
			return hex(0xfff6e2).times(light)
		}
		return hex(0x1c1018).times(-light)
	})
}

// Coat is a white layer to tint a piece with: solid at the rim, and as opaque as wash within.
func (f Form) Coat(wash float64) Sprite { return f.sprite(artCoat, int(100*wash)) }

// Piping is a thin white line round the edge of a piece.
func (f Form) Piping() Sprite { return f.sprite(artSash, 0) }

func shadeCoat(s Sprite) shader {
	f, wash := s.surface(), float64(s.b)/100
	return f.shader(func(x, y float64) rgba {
		return white.times(max(wash, f.ink(f.depth(x, y)-0.055)))
	})
}

// Sash is a white layer to tint a piece with: Piping, and a band round its middle. The ends stay
// bare, so the material still shows.
func (f Form) Sash() Sprite { return f.sprite(artSash, 1) }

func shadeSash(s Sprite) shader {
	f := s.surface()
	return f.shader(func(x, y float64) rgba {
		along, _ := f.lengthwise(x, y)
		band := f.ink(math.Abs(along) - (0.05 + 0.34*max(f.w, f.h)))
		return white.times(max(float64(s.b)*max(0.12, 0.92*band), f.ink(f.depth(x, y)-0.026)))
	})
}

// ShadowBlur is how far a Shadow reaches beyond its piece on every side, in metres.
const ShadowBlur = 0.16

// Shadow is the white, blurred shape of a piece with a size in metres. It needs few pixels,
// however fine the scale.
func Shadow(w, h float64, round bool, pixelsPerMetre float64) Sprite {
	return NewForm(w+2*ShadowBlur, h+2*ShadowBlur, round, min(pixelsPerMetre/2, 24)).sprite(artShadow, 0)
}

func shadeShadow(s Sprite) shader {
	f := s.surface()
	f.corner = min(f.short(), f.corner+1.5*ShadowBlur)
	return f.shader(func(x, y float64) rgba { return white.times(smooth(0, 2*ShadowBlur, f.depth(x, y))) })
}

// mark is the distance to an icon of the given half size at the middle of a piece.
func mark(icon Icon, x, y, size float64) float64 {
	if math.Abs(x) > 1.3*size || math.Abs(y) > 1.3*size {
		return size
	}
	return iconShapes[icon](x/size, y/size) * size
}
