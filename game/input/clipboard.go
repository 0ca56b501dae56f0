package input

import (
	"fmt"

	"github.com/atotto/clipboard"
)

// An outcome is pasted text, or a failure, on its way to the next Reading.
type outcome struct {
	text string
	err  error
}

// Paste implements Source.
func (d *Desktop) Paste() { d.useClipboard("nothing could be pasted", clipboard.ReadAll) }

// Copy implements Source.
func (d *Desktop) Copy(text string) {
	d.useClipboard("nothing was copied", func() (string, error) { return "", clipboard.WriteAll(text) })
}

// useClipboard works on a goroutine that nobody waits for: on Linux the clipboard belongs to another
// program, which may never answer, and neither a frame nor quitting should hang on that.
func (d *Desktop) useClipboard(failure string, use func() (string, error)) {
	go func() {
		text, err := use()
		if clipboard.Unsupported {
			err = fmt.Errorf("%s: the clipboard needs xclip, xsel or wl-clipboard to be installed", failure)
		} else if err != nil {
			err = fmt.Errorf("%s: the clipboard holds no text or cannot be reached (%w)", failure, err)
		}
		select {
		case d.later <- outcome{text, err}:
		default:
		}
	}()
}
