package paint

import (
	"image"
	"iter"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/image/draw"

	"topple/assets"
)

// Align says which part of a line of text lies at the given place.
type Align int

// The alignments.
const (
	Left Align = iota
	Center
	Right
)

// A Style is how text is set.
type Style struct {
	Size  float64 // in pixels, rounded to a whole number; capitals are about 0.72 of it
	Bold  bool
	Color Color
	Align Align
	// Shadow, if it has a colour, is drawn just below the text to lift it off a busy background.
	Shadow Color
	// Zoom, if not zero, scales the text as drawn. Animate this and not Size, which renders new glyphs.
	Zoom float64
}

const (
	ellipsis = "…"
	// Below fineSize, glyphs are rendered at several fractions of a pixel, to keep their spacing even.
	fineSize     = 40
	finePhases   = 3
	maxGlyphSize = 512
)

func (s Style) typeface() *assets.Typeface {
	if s.Bold {
		return assets.Bold()
	}
	return assets.Regular()
}

func (s Style) pixels() float64 { return max(1, min(math.Round(s.Size), maxGlyphSize)) }

// LineHeight returns the distance from one line to the next.
func (s Style) LineHeight() float64 { return math.Round(s.pixels() * 1.35) }

// Width measures a line of text, before any Zoom.
func (s Style) Width(text string) float64 { return s.advance(drawn(text)) }

func (s Style) advance(drawn string) (width float64) {
	face := s.typeface()
	for _, r := range drawn {
		width += face.Advance(r)
	}
	return width * s.pixels()
}

// fit returns the longest start of text that is no wider than width.
func (s Style) fit(text string, width float64) string {
	if width += 1e-6; !plain(text) {
		return s.fitShaped(text, width)
	}
	face, room := s.typeface(), width/s.pixels()
	for i, r := range text {
		if room -= face.Advance(r); room < 0 {
			return text[:i]
		}
	}
	return text
}

func (s Style) fitShaped(text string, width float64) string {
	clusters, count := shapeOf(text).clusters, 0
	for room := width; count < len(clusters); count++ {
		if room -= s.advance(clusters[count].drawn); room < 0 {
			break
		}
	}
	// An Arabic letter can be wider at the end of a word than it was within one.
	for _, last := range slices.Backward(clusters[:count]) {
		if s.Width(text[:last.to]) <= width {
			return text[:last.to]
		}
	}
	return ""
}

// A Character is where some bytes of a line are drawn, in pixels from the line's left. Where it
// runs right to left, its Start is to the right of its End.
type Character struct {
	From, To   int
	Start, End float64
}

// AppendCharacters appends each character of a line, from the left.
func (s Style) AppendCharacters(list []Character, text string) []Character {
	shape, left := shapeOf(text), 0.0
	for _, i := range shape.order {
		c := shape.clusters[i]
		right := left + s.advance(c.drawn)
		if c.reversed {
			list = append(list, Character{c.from, c.to, right, left})
		} else {
			list = append(list, Character{c.from, c.to, left, right})
		}
		left = right
	}
	return list
}

// Lines breaks text at newlines, and to fit the width: between words where it can, else anywhere.
func (s Style) Lines(text string, width float64) iter.Seq[string] {
	return func(yield func(string) bool) {
		for rest, more := text, true; more; {
			var line string
			if line, rest, more = s.cutLine(rest, width); !yield(line) {
				return
			}
		}
	}
}

func (s Style) cutLine(text string, width float64) (line, rest string, more bool) {
	line = s.fit(text, width)
	if line == "" {
		_, size := utf8.DecodeRuneInString(text)
		line = text[:size]
	}
	if end := strings.IndexByte(line, '\n'); end >= 0 {
		return text[:end], text[end+1:], true
	}
	if len(line) == len(text) {
		return line, "", false
	}
	if space := strings.LastIndexByte(text[:len(line)+1], ' '); space > 0 {
		return text[:space], text[space+1:], true
	}
	return line, text[len(line):], true
}

// Text draws one line. The middle of its capitals lies at at.Y, and the alignment places it at at.X.
func (b *Batch) Text(text string, at Point, s Style) { b.line(text, "", at, s) }

// Label draws one line in r, centred from top to bottom, and ends it in "…" if it is too wide.
func (b *Batch) Label(text string, r Rect, s Style) {
	suffix := ""
	if s.Width(text) > r.W+0.5 {
		text, suffix = strings.TrimRight(s.fit(text, r.W-s.Width(ellipsis)), " "), ellipsis
		if RightToLeft(text) {
			text, suffix = suffix, text
		}
	}
	b.line(text, suffix, Pt(r.X+r.W*float64(s.Align)/2, r.Center().Y), s)
}

// Paragraph draws text wrapped to the width of r, from its top, and returns the height that it took.
func (b *Batch) Paragraph(text string, r Rect, s Style) float64 {
	height := 0.0
	for line := range s.Lines(text, r.W) {
		b.Text(line, Pt(r.X+r.W*float64(s.Align)/2, r.Y+height+s.LineHeight()/2), s)
		height += s.LineHeight()
	}
	return height
}

func (b *Batch) line(text, suffix string, at Point, s Style) {
	zoom := s.Zoom
	if zoom == 0 {
		zoom = 1
	}
	at.X -= (s.Width(text) + s.Width(suffix)) * zoom * float64(s.Align) / 2
	at.Y += s.pixels() * zoom * assets.CapHeight / 2
	if s.Shadow != (Color{}) {
		below := at.Add(Pt(0, math.Ceil(s.pixels()*zoom/16)))
		b.glyphs(suffix, b.glyphs(text, below, s, zoom, s.Shadow), s, zoom, s.Shadow)
	}
	b.glyphs(suffix, b.glyphs(text, at, s, zoom, s.Color), s, zoom, s.Color)
}

// glyphs draws text from a pen on the baseline, and returns where the pen ends.
func (b *Batch) glyphs(text string, pen Point, s Style, zoom float64, c Color) Point {
	face, size, phases := s.typeface(), s.pixels(), 1.0
	if size < fineSize {
		phases = finePhases
	}
	letterWidth := 0.0
	for _, r := range drawn(text) {
		at, key, advance := pen, glyphKey{r: r, size: int16(size), bold: s.Bold}, face.Advance(r)*size*zoom
		if advance > 0 {
			letterWidth = advance
		} else {
			at.X -= letterWidth / 2 // a mark goes in the middle of its letter
		}
		if s.Zoom == 0 {
			x := math.Round(at.X*phases) / phases
			at = Pt(math.Floor(x), math.Round(pen.Y))
			key.phase = uint8(math.Round((x - at.X) * finePhases))
		}
		if g := b.atlas.glyph(face, key); !g.source.Empty() {
			at = at.Add(g.offset.Mul(zoom))
			b.quad(Rect{at.X, at.Y, g.source.W * zoom, g.source.H * zoom}.corners(), g.source, all(c))
		}
		pen.X += advance
	}
	return pen
}

type glyphKey struct {
	r     rune
	size  int16
	phase uint8
	bold  bool
}

// A glyph is a rune's place in the atlas, a pixel of gutter included, and its offset from the pen.
type glyph struct {
	source Rect
	offset Point
}

func (a *Atlas) glyph(face *assets.Typeface, key glyphKey) glyph {
	g, ok := a.glyphs[key]
	if ok {
		return g
	}
	if mask := face.Glyph(key.r, int(key.size), float64(key.phase)/finePhases); !mask.Rect.Empty() {
		if area := a.reserve(mask.Rect.Dx(), mask.Rect.Dy()); !area.Empty() {
			draw.DrawMask(a.pixels, area, image.White, image.Point{}, mask, mask.Rect.Min, draw.Over)
			g = glyph{rectOf(area).Inset(-1), Pt(float64(mask.Rect.Min.X-1), float64(mask.Rect.Min.Y-1))}
		}
	}
	a.glyphs[key] = g
	return g
}
