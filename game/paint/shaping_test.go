package paint

import (
	"bytes"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestLinesAreShapedAsTheyAreRead(t *testing.T) {
	const alef, bet, gimel = "\u05d0", "\u05d1", "\u05d2"
	for _, c := range []struct{ story, text, fromTheLeft string }{
		{"Hebrew", alef + bet + " " + gimel, gimel + " " + bet + alef},
		{"a number between two words", alef + " 12.5 " + bet, bet + " 12.5 " + alef},
		{"a name in an English line", "Hi " + alef + bet + " 23 to throw", "Hi 23 " + bet + alef + " to throw"},
		{"brackets", alef + " (" + bet + gimel + ") wins", "(" + gimel + bet + ") " + alef + " wins"},
		{"a closing mark", alef + bet + "!", "!" + bet + alef},
		{"a vowel point", alef + "\u05b8" + bet, bet + alef + "\u05b8"},
		{"Arabic: Muhammad", "\u0645\u062d\u0645\u062f", "\ufeaa\ufee4\ufea4\ufee3"},
		{"lam with alef: Salam", "\u0633\u0644\u0627\u0645", "\ufee1\ufefc\ufeb3"},
		{"a vowel within a join", "\u0645\u064f\u062f", "\ufeaa\ufee3\u064f"},
		{"Persian: Pari", "\u067e\u0631\u06cc", "\ufbfc\ufeae\ufb58"},
		{"a non-joiner", "\u0645\u200c\u062f", "\ufea9\u200c\ufee1"},
		{"Vietnamese with its accents apart", "Nguye\u0302\u0303n", "Nguyễn"},
		{"Korean in jamo", "\u1112\u1161\u11ab", "한"},
	} {
		if got := drawn(c.text); got != c.fromTheLeft {
			t.Errorf("%s: got %+q; want %+q", c.story, got, c.fromTheLeft)
		}
	}
}

func TestEachLetterOfAScriptHasAPictureOfItsOwn(t *testing.T) {
	for script, letters := range map[string]string{
		"Arabic": "محدعبلاهى", "Persian": "پچژگکی", "Hebrew": "שרהכן", "Greek": "ἙλέΩς", "Cyrillic": "ДҐӘўқ",
		"Vietnamese": "ễịươĐặ", "Chinese": "张伟陳鑫", "Japanese": "さタ藤", "Korean": "김민준", "faces": "😀😎😺",
	} {
		for _, bold := range []bool{false, true} {
			var seen [][]byte
			for _, letter := range letters {
				thrice := strings.Repeat(string(letter), 3) // which shows an Arabic letter in its joined forms
				img := picture(90, 40, func(b *Batch) { b.Text(thrice, Pt(4, 20), Style{Size: 24, Bold: bold, Color: White}) })
				if area, _ := ink(img); area == 0 || slices.ContainsFunc(seen, func(p []byte) bool { return bytes.Equal(p, img.Pix) }) {
					t.Errorf("%s: %q is blank, or a box like another", script, letter)
				}
				seen = append(seen, img.Pix)
			}
		}
	}
}

func TestAMarkStandsOnItsLetter(t *testing.T) {
	style := Style{Size: 40, Color: White}
	_, bare := ink(picture(80, 80, func(b *Batch) { b.Text("x", Pt(20, 40), style) }))
	_, marked := ink(picture(80, 80, func(b *Batch) { b.Text("x\u0304", Pt(20, 40), style) }))
	if marked.Min.X != bare.Min.X || marked.Max.X != bare.Max.X || marked.Min.Y >= bare.Min.Y {
		t.Errorf("the letter fills %v, and with a bar over it %v", bare, marked)
	}
}

func TestAnyTextIsCutToFitAndPlacedWhole(t *testing.T) {
	pieces := []string{"a", " ", "1", ".", "(", ")", "\n", "\xff", "\u0301", "\u05d0", "\u0644", "\u0627", "\u0633", "\u0640", "\u064f", "\u0661", "\u200d", "東", "😀"}
	style := Style{Size: 16}
	rapid.Check(t, func(t *rapid.T) {
		text := strings.Join(rapid.SliceOf(rapid.SampledFrom(pieces)).Draw(t, "text"), "")
		width := rapid.Float64Range(0, 100).Draw(t, "width")
		if start := style.fit(text, width); style.Width(start) > width+0.01 {
			t.Fatalf("%+q is %v wide", start, style.Width(start))
		}
		characters, next := style.AppendCharacters(nil, text), 0
		slices.SortFunc(characters, func(a, b Character) int { return a.From - b.From })
		for _, c := range characters {
			if c.From != next || max(c.Start, c.End) > style.Width(text)+0.01 {
				t.Fatalf("after byte %d comes %+v", next, c)
			}
			next = c.To
		}
		if next != len(text) {
			t.Fatalf("%d bytes of %d are placed", next, len(text))
		}
	})
}
