package register

import (
	"strings"

	"topple/table/replay"
)

// The media types of a link and of a file, on Linux.
const (
	linkType = "x-scheme-handler/" + Scheme
	fileType = "application/x-topple-replay"
)

// MIMEPackage tells a Linux desktop what a replay file is.
const MIMEPackage = `<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="` + fileType + `">
    <comment>Topple replay</comment>
    <icon name="topple"/>
    <glob pattern="*` + replay.Extension + `"/>
    <magic><match type="string" offset="0" value="\x89topple\r\n"/></magic>
  </mime-type>
</mime-info>
`

// DesktopEntry returns the .desktop file that runs a program for links and replay files.
func DesktopEntry(program string) string {
	return `[Desktop Entry]
Type=Application
Name=Topple
Comment=Throw balls at block towers with your friends
Exec=` + execWord(program) + ` %u
Icon=topple
Terminal=false
Categories=Game;ArcadeGame;
StartupWMClass=Topple
MimeType=` + linkType + ";" + fileType + ";\n"
}

// needsQuotes follows the Desktop Entry Specification's list of reserved characters.
func needsQuotes(word string) bool { return strings.ContainsAny(word, " \t\n\r\"'\\><~|&;$*?#()`") }

// execWord quotes only where it must, since xdg-open takes quotes for part of the name. The file's own
// escapes are undone before the quoting is, so each backslash of the quoting is doubled.
func execWord(word string) string {
	if word = strings.ReplaceAll(word, "%", "%%"); !needsQuotes(word) {
		return word
	}
	return `"` + strings.NewReplacer(`\`, `\\\\`, `"`, `\\"`, "`", "\\\\`", "$", `\\$`, "\n", `\n`, "\t", `\t`, "\r", `\r`).Replace(word) + `"`
}
