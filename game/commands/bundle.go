package commands

import (
	"os"
	"strings"
)

// leaveBundle goes back to the shell's folder. Inside Topple.app, Ebiten moves to the bundle's resources
// before main runs, so relative paths would read nothing, and write where they break its signature.
func leaveBundle() {
	if here, _ := os.Getwd(); strings.HasSuffix(here, ".app/Contents/Resources") {
		_ = os.Chdir(os.Getenv("PWD")) // there is none after a double-click, whose paths are absolute
	}
}
