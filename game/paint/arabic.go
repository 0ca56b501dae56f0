package paint

import (
	"sync"
	"unicode/utf8"

	"golang.org/x/text/unicode/bidi"
	"golang.org/x/text/unicode/norm"
)

// An Arabic letter has a form for each way that it joins its neighbours. One with only the first two
// never joins the next letter.
const (
	joinsPrevious = 1 << iota
	joinsNext
	allForms = 1 << iota
)

const lam = "\u0644"

// arabicForms gives the forms of each letter, and of lam with alef. Unicode lists them in that same
// order, and normalising one gives its letter back.
var arabicForms = sync.OnceValue(func() map[string][]rune {
	const tatweel = '\u0640' // a stroke that only lengthens a join
	forms := map[string][]rune{string(tatweel): {tatweel, tatweel, tatweel, tatweel}}
	for _, block := range [...][2]rune{{0xfe80, 0xfefc}, {0xfb50, 0xfbff}} {
		for form := block[0]; form <= block[1]; form++ {
			letter := norm.NFKC.String(string(form))
			forms[letter] = append(forms[letter], form)
		}
	}
	return forms
})

// joined gives Arabic letters the forms that their neighbours call for.
func joined(clusters []cluster) []cluster {
	out, reaching := clusters[:0], false // the previous letter joins the next if it can
	for i := 0; i < len(clusters); i++ {
		c := clusters[i]
		letter, marks, forms := arabicAt(clusters, i)
		next, nextMarks, nextForms := arabicAt(clusters, i+1)
		if letter == lam && next != "" && arabicForms()[letter+next] != nil {
			i++
			c.to, marks, forms = clusters[i].to, marks+nextMarks, arabicForms()[letter+next]
		}
		form := 0
		if reaching && len(forms) > joinsPrevious {
			form |= joinsPrevious
		}
		if reaching = len(forms) == allForms && len(nextForms) > joinsPrevious; reaching {
			form |= joinsNext
		}
		if forms != nil {
			c.drawn = string(forms[form]) + marks
		}
		out = append(out, c)
	}
	return out
}

// arabicAt returns nothing unless there is an Arabic letter at i.
func arabicAt(clusters []cluster, i int) (letter, marks string, forms []rune) {
	if i >= len(clusters) || clusters[i].class != bidi.AL {
		return "", "", nil
	}
	_, size := utf8.DecodeRuneInString(clusters[i].drawn)
	letter, marks = clusters[i].drawn[:size], clusters[i].drawn[size:]
	return letter, marks, arabicForms()[letter]
}
