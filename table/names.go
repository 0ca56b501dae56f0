package table

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// MaxNameBytes bounds a player's name: at least 16 letters of any script.
const MaxNameBytes = 64

// CleanName returns a name as a table holds it: on one line, trimmed and cut to MaxNameBytes.
func CleanName(name string) string {
	name = strings.Trim(strings.Map(func(r rune) rune {
		if unfitForName(r) {
			return -1
		}
		return r
	}, name), " ")
	for len(name) > MaxNameBytes {
		_, size := utf8.DecodeLastRuneInString(name)
		name = name[:len(name)-size]
	}
	return strings.TrimRight(name, " ")
}

// unfitForName picks out what would disturb the text around a name. It uses no Unicode table, since
// those grow with Go's version and the rules must not.
func unfitForName(r rune) bool {
	breaksOrReorders := r >= '\u2028' && r <= '\u202e' || r >= '\u2066' && r <= '\u2069'
	return unicode.IsControl(r) || breaksOrReorders || r == utf8.RuneError || r == '\ufeff'
}

func nameOr(name string, seat Seat) string {
	if name == "" {
		return fmt.Sprintf("Player %d", seat+1)
	}
	return name
}

var botNames = [MaxSeats]string{"Pip", "Bolt", "Mabel", "Cog", "Juno", "Rusty", "Dot", "Otto"}
