package paint

import (
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"golang.org/x/text/unicode/bidi"
	"golang.org/x/text/unicode/norm"
)

// A shape is a line of text made ready to be drawn rune by rune from the left: accents are composed,
// Arabic letters are joined, and what runs right to left is reversed.
type shape struct {
	drawn       string
	clusters    []cluster // in the order of the text
	order       []int     // of the clusters, from the left
	rightToLeft bool      // all its letters are
}

// A cluster is a letter with its marks, or two letters that are drawn as one.
type cluster struct {
	from, to int // bytes of the text
	drawn    string
	class    bidi.Class
	reversed bool
}

func (c cluster) rightToLeft() bool { return c.class == bidi.R || c.class == bidi.AL }
func (c cluster) digit() bool       { return c.class == bidi.EN || c.class == bidi.AN }

// plain reports whether text is drawn just as it is written, as all of the interface's own is.
func plain(text string) bool {
	const firstMark, punctuation, cjk = 0x0300, 0x2010, 0x3000
	return !strings.ContainsFunc(text, func(r rune) bool { return r >= firstMark && (r < punctuation || r >= cjk) })
}

func drawn(text string) string {
	if plain(text) {
		return text
	}
	return shapeOf(text).drawn
}

// RightToLeft reports whether a line has letters that run right to left, and no others.
func RightToLeft(text string) bool { return !plain(text) && shapeOf(text).rightToLeft }

// maxShapes bounds the memory of lines already shaped.
const maxShapes = 256

// shapes spares each frame the cost of shaping the same few names.
var shapes = struct {
	sync.Mutex
	of map[string]*shape
}{of: map[string]*shape{}}

func shapeOf(text string) *shape {
	shapes.Lock()
	defer shapes.Unlock()
	s, ok := shapes.of[text]
	if !ok {
		if len(shapes.of) >= maxShapes {
			clear(shapes.of)
		}
		text := strings.Clone(text) // so that the caller's may stay on the stack
		s = newShape(text)
		shapes.of[text] = s
	}
	return s
}

func newShape(text string) *shape {
	s := &shape{clusters: joined(clustersOf(text))}
	s.arrange()
	var drawn strings.Builder
	for _, i := range s.order {
		drawn.WriteString(s.clusters[i].drawn)
	}
	s.drawn = drawn.String()
	return s
}

func clustersOf(text string) (clusters []cluster) {
	for from := 0; from < len(text); {
		to := from + norm.NFC.NextBoundaryInString(text[from:], true)
		first, _ := utf8.DecodeRuneInString(text[from:])
		properties, _ := bidi.LookupRune(first)
		clusters = append(clusters, cluster{from: from, to: to, drawn: norm.NFC.String(text[from:to]), class: properties.Class()})
		from = to
	}
	return clusters
}

// arrange puts the clusters in order. It is the part of Unicode's bidirectional algorithm that a name
// in an English line needs; the libraries give runs without the levels that place a number among them.
func (s *shape) arrange() {
	for i := range s.clusters {
		s.order = append(s.order, i)
	}
	s.rightToLeft = slices.ContainsFunc(s.clusters, cluster.rightToLeft) &&
		!slices.ContainsFunc(s.clusters, func(c cluster) bool { return c.class == bidi.L })
	if s.rightToLeft {
		s.reverse(0, len(s.clusters))
		return
	}
	for from := 0; from < len(s.clusters); from++ {
		if s.clusters[from].rightToLeft() {
			to := from + phraseLength(s.clusters[from:])
			s.reverse(from, to)
			from = to - 1
		}
	}
}

// phraseLength measures a right-to-left phrase: up to its last letter or digit, and the brackets that it opened.
func phraseLength(clusters []cluster) (length int) {
	open := 0
	for i, c := range clusters {
		switch properties, _ := bidi.LookupString(c.drawn); {
		case c.class == bidi.L:
			return length
		case c.rightToLeft() || c.digit():
			length = i + 1
		case properties.IsOpeningBracket():
			open++
		case properties.IsBracket() && open > 0:
			open, length = open-1, i+1
		}
	}
	return length
}

// reverse turns a phrase round, with its brackets, but not the numbers in it.
func (s *shape) reverse(from, to int) {
	for i := from; i < to; i++ {
		if c := &s.clusters[i]; c.digit() {
			end := i + numberLength(s.clusters[i:to])
			slices.Reverse(s.order[i:end])
			i = end - 1
		} else if c.reversed = true; c.class == bidi.ON && utf8.RuneCountInString(c.drawn) == 1 {
			c.drawn = bidi.ReverseString(c.drawn)
		}
	}
	slices.Reverse(s.order[from:to])
}

// numberLength takes in a point or a colon between two digits.
func numberLength(clusters []cluster) (length int) {
	for i, c := range clusters {
		if c.digit() {
			length = i + 1
		} else if i > length || c.class != bidi.CS {
			break
		}
	}
	return length
}
