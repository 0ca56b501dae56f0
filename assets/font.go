package assets

import (
	"image"
	"image/color"
	"image/draw"
	"math"
	"slices"
	"sync"
	"unicode"

	"github.com/go-fonts/dejavu/dejavusanscondensed"
	"github.com/go-fonts/dejavu/dejavusanscondensedbold"
	"github.com/hajimehoshi/bitmapfont/v4"
	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/gomedium"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
)

// CapHeight is the height of a capital letter, as a share of the type's size.
const CapHeight = 0.723

const (
	// outlined is past the last rune of the Go fonts' Latin, Greek, Cyrillic and symbols.
	outlined = 0x2670
	// bitmapSize is the size in pixels of the bitmap font, which has Chinese, Japanese and Korean.
	bitmapSize = 12
	// lastBitmap is the last rune that it has a cell for. Most emoji come later.
	lastBitmap = 0xffff
	emptyBox   = '□'
)

// A Typeface is one weight of the game's type. A rune comes from the Go fonts, or else from DejaVu
// Sans, or else from the bitmap font. One that all three lack is an empty box.
type Typeface struct {
	main     *outlines
	spare    func() *outlines
	advances [outlined]float32 // of main, in sizes; zero where it lacks the rune
	stem     float64           // the thickness of an upright stroke, in sizes
}

// The two weights, each loaded when first used.
var (
	Regular = sync.OnceValue(func() *Typeface { return loadTypeface(gomedium.TTF, dejavusanscondensed.TTF, 0.118) })
	Bold    = sync.OnceValue(func() *Typeface { return loadTypeface(gobold.TTF, dejavusanscondensedbold.TTF, 0.145) })
)

func loadTypeface(main, spare []byte, stem float64) *Typeface {
	t := &Typeface{main: parseOutlines(main), spare: sync.OnceValue(func() *outlines { return parseOutlines(spare) }), stem: stem}
	for r := ' '; r < outlined; r++ {
		advance, _ := t.main.advance(r)
		t.advances[r] = float32(advance)
	}
	return t
}

// outlines is a TrueType font that any goroutine may use.
type outlines struct {
	font   *sfnt.Font
	mu     sync.Mutex
	buffer sfnt.Buffer // spares an allocation for each rune that is measured
}

func parseOutlines(ttf []byte) *outlines {
	parsed, err := sfnt.Parse(ttf)
	if err != nil {
		panic(err) // the font is part of the program
	}
	return &outlines{font: parsed}
}

// advance is in sizes.
func (o *outlines) advance(r rune) (advance float64, has bool) {
	o.mu.Lock()
	defer o.mu.Unlock()
	index, _ := o.font.GlyphIndex(&o.buffer, r)
	if index == 0 {
		return 0, false
	}
	units := fixed.Int26_6(o.font.UnitsPerEm())
	width, _ := o.font.GlyphAdvance(&o.buffer, index, units, font.HintingNone)
	return float64(width) / float64(units), true
}

func (o *outlines) glyph(r rune, size int, shift float64) *image.Alpha {
	face, _ := opentype.NewFace(o.font, &opentype.FaceOptions{Size: float64(size), DPI: 72}) // it cannot fail
	pen := fixed.Point26_6{X: fixed.Int26_6(shift * 64)}
	if ink, advance, _ := face.GlyphBounds(r); advance == 0 {
		pen.X -= (ink.Min.X + ink.Max.X) / 2
	}
	bounds, mask, _, _, _ := face.Glyph(pen, r)
	alpha, ok := mask.(*image.Alpha)
	if !ok {
		return &image.Alpha{}
	}
	return &image.Alpha{Pix: alpha.Pix, Stride: alpha.Stride, Rect: bounds}
}

func (t *Typeface) inMain(r rune) bool { return r < outlined && t.advances[r] > 0 }

// invisible runes steer the text around them, and have no shape of their own.
func invisible(r rune) bool {
	const firstSkinTone, lastSkinTone = 0x1f3fb, 0x1f3ff
	return unicode.In(r, unicode.Cc, unicode.Cf, unicode.Variation_Selector) || r >= firstSkinTone && r <= lastSkinTone
}

// Advance returns how far a rune moves the pen, as a share of the type's size. A mark does not move it.
func (t *Typeface) Advance(r rune) float64 {
	if t.inMain(r) {
		return float64(t.advances[r])
	}
	if invisible(r) {
		return 0
	}
	if advance, has := t.spare().advance(r); has {
		return advance
	}
	if r > lastBitmap {
		return t.Advance(emptyBox)
	}
	advance, _ := bitmapfont.Face.GlyphAdvance(r)
	return float64(advance) / 64 / bitmapSize
}

// Glyph renders a rune at a size in pixels, with the pen a fraction of a pixel to the right of the
// origin. The bounds of the mask place it against the pen and the baseline. A mark is centred on the pen.
func (t *Typeface) Glyph(r rune, size int, shift float64) *image.Alpha {
	switch {
	case invisible(r):
		return &image.Alpha{}
	case r == '0':
		return t.zero(float64(size), shift)
	case t.inMain(r):
		return t.main.glyph(r, size, shift)
	}
	if _, has := t.spare().advance(r); has {
		return t.spare().glyph(r, size, shift)
	}
	if r > lastBitmap {
		return t.Glyph(emptyBox, size, shift)
	}
	return bitmapGlyph(r, float64(size)/bitmapSize)
}

// zero is a plain oval. The Go fonts slash theirs for programmers, which on a scoreboard reads as a letter.
func (t *Typeface) zero(size, shift float64) *image.Alpha {
	middle, w, h := size*t.Advance('0')/2, size*(t.Advance('0')/2-0.035), size*(CapHeight/2+0.018)
	bounds := image.Rect(0, -int(size*CapHeight)-2-int(size/50), int(2*middle)+2, 1+int(size/50))
	return trace(bounds, func(x, y float64) float64 {
		x, y = x-shift-middle, y+size*CapHeight/2
		return max(oval(x, y, w, h), -oval(x, y, w-size*t.stem, h-0.72*size*t.stem))
	})
}

// oval is about the distance to a shape between an ellipse and a box, with half sizes w and h.
func oval(x, y, w, h float64) float64 {
	const squareness = 2.3
	u, v := math.Pow(math.Abs(x)/w, squareness-1), math.Pow(math.Abs(y)/h, squareness-1)
	return (u*math.Abs(x)/w + v*math.Abs(y)/h - 1) / (squareness*length(u/w, v/h) + 1e-9)
}

// trace renders a shape, given as a distance in pixels.
func trace(bounds image.Rectangle, distance func(x, y float64) float64) *image.Alpha {
	mask := image.NewAlpha(bounds)
	for y := bounds.Min.Y; y < bounds.Max.Y; y++ {
		for x := bounds.Min.X; x < bounds.Max.X; x++ {
			mask.SetAlpha(x, y, color.Alpha{A: byte(255 * cover(distance(float64(x)+0.5, float64(y)+0.5)))})
		}
	}
	return mask
}

// bitmapGlyph enlarges a glyph of the bitmap font. It joins neighbouring dots with round strokes,
// which stay sharp at any size and sit better beside the outlines than square pixels do.
func bitmapGlyph(r rune, scale float64) *image.Alpha {
	bounds, set := bitmapDots(r)
	scaled := func(v int) int { return int(math.Round(float64(v) * scale)) }
	bounds = image.Rect(scaled(bounds.Min.X), scaled(bounds.Min.Y), scaled(bounds.Max.X), scaled(bounds.Max.Y))
	return trace(bounds.Inset(-1), func(x, y float64) float64 {
		return (strokeDistance(set, x/scale-0.5, y/scale-0.5) - 0.54) * scale
	})
}

// bitmapDots returns a glyph's cell and its dots. A letter that the font lacks gets an empty box, so
// that a name in its script is not invisible.
func bitmapDots(r rune) (cell image.Rectangle, set func(x, y int) bool) {
	cell, mask, origin, _, _ := bitmapfont.Face.Glyph(fixed.Point26_6{}, r)
	dots := image.NewAlpha(cell)
	draw.Draw(dots, cell, mask, origin, draw.Src)
	if slices.Max(dots.Pix) == 0 && !unicode.IsSpace(r) {
		frame := image.Rect(1, -8, cell.Max.X-1, 0)
		draw.Draw(dots, frame, image.Opaque, image.Point{}, draw.Src)
		draw.Draw(dots, frame.Inset(1), image.Transparent, image.Point{}, draw.Src)
	}
	return cell, func(x, y int) bool { return dots.AlphaAt(x, y).A > 0 }
}

// strokeDistance is the distance to the strokes between the four dots around a point.
func strokeDistance(set func(x, y int) bool, x, y float64) float64 {
	left, top := math.Floor(x), math.Floor(y)
	x, y = x-left, y-top
	var dots []float64
	for _, corner := range [...]image.Point{{0, 0}, {1, 0}, {1, 1}, {0, 1}} {
		if set(int(left)+corner.X, int(top)+corner.Y) {
			dots = append(dots, float64(corner.X), float64(corner.Y))
		}
	}
	switch len(dots) / 2 {
	case 0:
		return math.Inf(1)
	case 1:
		return length(x-dots[0], y-dots[1])
	case 2:
		return path(x, y, dots...)
	}
	// With three dots or four, the strokes run along the sides and not across.
	nearest := math.Inf(1)
	for i := 0; i < len(dots); i += 2 {
		if j := (i + 2) % len(dots); dots[i] == dots[j] || dots[i+1] == dots[j+1] {
			nearest = min(nearest, path(x, y, dots[i], dots[i+1], dots[j], dots[j+1]))
		}
	}
	return nearest
}
