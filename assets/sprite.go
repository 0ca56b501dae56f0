// Package assets makes the game's pictures and sounds, as plain images and samples.
//
// Nothing is stored. Each picture is a formula that gives the colour at any point, so it is rendered
// at the very size at which it is shown, and is sharp on every display. The same request always gives
// the same pixels or samples, and every function is safe to call from any goroutine.
package assets

import (
	"image"
	"math"
)

// MaxSide is the greatest width or height of a sprite, in pixels. A larger picture is stretched.
const MaxSide = 1024

// A Sprite names one picture at one size in pixels. It is small and comparable, so it can key a cache.
type Sprite struct {
	art     art
	w, h    int16
	a, b, c int16 // what these mean is up to the art
}

// art is a family of sprites that share a formula.
type art int16

const (
	artRounded art = iota
	artBar
	artIcon
	artFace
	artBevel
	artCoat
	artSash
	artShadow
	artProp
	artBoard
	artAppIcon
	artLetter
)

// A shader gives the colour at a point, in pixels from the sprite's centre with y down.
type shader func(x, y float64) rgba

func newSprite(art art, w, h float64, a, b, c int) Sprite {
	return Sprite{art: art, w: side(w), h: side(h), a: int16(a), b: int16(b), c: int16(c)}
}

func side(pixels float64) int16 { return int16(max(1, min(MaxSide, int(math.Round(pixels))))) }

// Size returns the sprite's width and height in pixels.
func (s Sprite) Size() (w, h int) { return int(s.w), int(s.h) }

// Render writes the sprite into dst with its top left corner at the given point.
func (s Sprite) Render(dst *image.RGBA, at image.Point) {
	w, h := s.Size()
	shade := s.shader()
	for y := range h {
		row := dst.Pix[dst.PixOffset(at.X, at.Y+y):]
		for x := range w {
			shade(float64(x)+0.5-float64(w)/2, float64(y)+0.5-float64(h)/2).store(row[4*x:])
		}
	}
}

// Image renders the sprite on its own.
func (s Sprite) Image() *image.RGBA {
	img := image.NewRGBA(image.Rect(0, 0, int(s.w), int(s.h)))
	s.Render(img, image.Point{})
	return img
}

func (s Sprite) shader() shader {
	return [...]func(Sprite) shader{
		artRounded: shadeRounded,
		artBar:     shadeBar,
		artIcon:    shadeIcon,
		artFace:    shadeFace,
		artBevel:   shadeBevel,
		artCoat:    shadeCoat,
		artSash:    shadeSash,
		artShadow:  shadeShadow,
		artProp:    shadeProp,
		artBoard:   shadeBoard,
		artAppIcon: shadeAppIcon,
		artLetter:  shadeLetter,
	}[s.art](s)
}

// half returns half the sprite's width and height.
func (s Sprite) half() (w, h float64) { return float64(s.w) / 2, float64(s.h) / 2 }

// Lengths that need not be whole pixels are kept in quarters of one.
func toQuarters(pixels float64) int { return int(math.Round(4 * min(pixels, MaxSide))) }
func fromQuarters(q int16) float64  { return float64(q) / 4 }

// Rounded is a white square with rounded corners: a disc when the radius is half the side. A stroke
// above zero leaves only an outline that thick. A blur above zero fades the edge over that many
// pixels, all of them inside the square.
func Rounded(side, radius, stroke, blur float64) Sprite {
	return newSprite(artRounded, side, side, toQuarters(radius), toQuarters(stroke), toQuarters(blur))
}

func shadeRounded(s Sprite) shader {
	half, _ := s.half()
	radius, stroke, blur := min(half, fromQuarters(s.a)), fromQuarters(s.b), fromQuarters(s.c)
	return func(x, y float64) rgba {
		d := box(x, y, half, half, radius)
		if stroke > 0 {
			d = math.Abs(d+stroke/2) - stroke/2
		}
		if blur > 0 {
			return white.times(smooth(0, -blur, d))
		}
		return white.times(cover(d))
	}
}

// Bar is a slice across a white line of the given thickness, with a clear margin above and below.
func Bar(thickness float64) Sprite {
	return newSprite(artBar, 3, math.Ceil(thickness)+2, toQuarters(thickness), 0, 0)
}

func shadeBar(s Sprite) shader {
	thickness := fromQuarters(s.a)
	return func(_, y float64) rgba {
		return white.times(min(thickness, cover(math.Abs(y)-thickness/2)))
	}
}
