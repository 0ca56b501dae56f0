//go:build !darwin && !windows

package register

import (
	"slices"
	"strings"
)

// defaultsGroup is the part of mimeapps.list that gives each type's programs, the preferred one first.
const defaultsGroup = "[Default Applications]"

// withClaim puts the game first for its types, before any program that had them. All else stays as it is.
func withClaim(list string) string {
	lines := strings.Split(list, "\n")
	if groupAt(lines) < 0 {
		// It goes before the first group, so that it takes in none of the comments above that.
		lines = slices.Insert(lines, max(slices.IndexFunc(lines, isGroup), 0), defaultsGroup)
	}
	for _, kind := range []string{fileType, linkType} {
		at, programs := programsFor(lines, kind)
		switch {
		case at < 0:
			lines = slices.Insert(lines, groupAt(lines)+1, kind+"="+entryName)
		case programs[0] != entryName:
			lines[at] = kind + "=" + strings.Join(slices.Insert(withoutGame(programs), 0, entryName), ";")
		}
	}
	return strings.Join(lines, "\n")
}

// withoutClaim takes the game out, which leaves each type to the program that had it.
func withoutClaim(list string) string {
	lines := strings.Split(list, "\n")
	for _, kind := range []string{fileType, linkType} {
		at, programs := programsFor(lines, kind)
		if !slices.Contains(programs, entryName) {
			continue
		}
		if others := strings.Join(withoutGame(programs), ";"); others != "" {
			lines[at] = kind + "=" + others
		} else {
			lines = withoutEmptyGroup(slices.Delete(lines, at, at+1))
		}
	}
	return strings.Join(lines, "\n")
}

// withoutEmptyGroup takes away the group that withClaim made, unless others have used it since.
func withoutEmptyGroup(lines []string) []string {
	at := groupAt(lines)
	if rest := lines[at+1:]; strings.Join(rest, "") == "" || isGroup(rest[0]) {
		return slices.Delete(lines, at, at+1)
	}
	return lines
}

func withoutGame(programs []string) []string {
	return slices.DeleteFunc(programs, func(program string) bool { return program == entryName })
}

func isGroup(line string) bool { return strings.HasPrefix(strings.TrimSpace(line), "[") }

func groupAt(lines []string) int {
	return slices.IndexFunc(lines, func(line string) bool { return strings.TrimSpace(line) == defaultsGroup })
}

// programsFor returns the line that gives a type's defaults, or -1, and what it lists.
func programsFor(lines []string, kind string) (at int, programs []string) {
	inDefaults := false
	for i, line := range lines {
		if isGroup(line) {
			inDefaults = strings.TrimSpace(line) == defaultsGroup
		} else if key, value, _ := strings.Cut(line, "="); inDefaults && strings.TrimSpace(key) == kind {
			return i, strings.Split(strings.TrimSpace(value), ";")
		}
	}
	return -1, nil
}
