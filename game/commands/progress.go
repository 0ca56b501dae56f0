package commands

import (
	"fmt"
	"io"
	"os"
	"strings"
)

// terminalOf returns out if a person watches it, and otherwise a writer that keeps a bar out of the log.
func terminalOf(out io.Writer) io.Writer {
	if file, isFile := out.(*os.File); isFile {
		if info, err := file.Stat(); err == nil && info.Mode()&os.ModeCharDevice != 0 {
			return out
		}
	}
	return io.Discard
}

type progressBar struct{ terminal io.Writer }

const progressWidth = 40

func (p progressBar) show(share float64) {
	fmt.Fprintf(p.terminal, "\r[%-*s] %3.0f%%", progressWidth, strings.Repeat("#", int(share*progressWidth)), 100*share)
}

func (p progressBar) erase() { fmt.Fprintf(p.terminal, "\r%*s\r", progressWidth+len("[] 100%"), "") }
