package scenes

import (
	"fmt"
	"strings"
)

// suggest offers the choice that a slip of the finger is nearest to, or else all of them.
func suggest(slip string, choices []string) string {
	slip = strings.ToLower(fmt.Sprintf("%.40s", strings.TrimSpace(slip)))
	best, fewest := "", 1+min(2, len(slip)/2)
	for _, choice := range choices {
		if edits := editsBetween(slip, strings.ToLower(choice)); edits < fewest {
			best, fewest = choice, edits
		}
	}
	if best != "" {
		return fmt.Sprintf("did you mean %q?", best)
	}
	return "the choices are " + strings.Join(choices, ", ")
}

// editsBetween is the Levenshtein distance.
func editsBetween(a, b string) int {
	row := make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range len(a) {
		diagonal := row[0]
		row[0]++
		for j := range len(b) {
			if a[i] != b[j] {
				diagonal++
			}
			diagonal, row[j+1] = row[j+1], min(diagonal, row[j]+1, row[j+1]+1)
		}
	}
	return row[len(b)]
}
