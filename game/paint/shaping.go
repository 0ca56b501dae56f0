package paint

import (
	"strings"
	"sync"

	"github.com/hajimehoshi/bitmapfont/v4"
	"golang.org/x/text/language"
)

// maxShapedLines bounds the memory of lines already shaped.
const maxShapedLines = 256

// shapedLines spares each frame the cost of shaping the same few names.
var shapedLines = struct {
	sync.Mutex
	forms map[string]string
}{forms: map[string]string{}}

// shaped returns text in the order in which it is drawn, with Arabic letters joined.
func shaped(text string) string {
	if !strings.ContainsFunc(text, rightToLeft) {
		return text
	}
	shapedLines.Lock()
	defer shapedLines.Unlock()
	form, ok := shapedLines.forms[text]
	if !ok {
		if len(shapedLines.forms) >= maxShapedLines {
			clear(shapedLines.forms)
		}
		form = bitmapfont.PresentationForms(text, bitmapfont.DirectionLeftToRight, language.Und)
		shapedLines.forms[strings.Clone(text)] = form
	}
	return form
}

// rightToLeft covers the Hebrew and Arabic blocks.
func rightToLeft(r rune) bool { return r >= 0x0590 && r <= 0x06ff }
