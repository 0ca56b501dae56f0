package link

import (
	"cmp"
	"fmt"
	"strings"
	"unicode"

	"topple/net/invite"
)

// maxTries bounds the work on a text that is full of broken links.
const maxTries = 8

// maxInviteLines lets the longest invite be wrapped at 20 columns.
const maxInviteLines = 200

// Find returns the first sound link in a text, as chat and mail programs leave it: wrapped, quoted,
// bracketed, in any letter case, and with any words around it. If there are only broken links, the
// error is about the first.
func Find(text string) (Link, error) {
	if len(text) > MaxText {
		return Link{}, fmt.Errorf("that text is over the limit of %d MB; copy just the link, or send the replay as a file", MaxText>>20)
	}
	var first error
	for range maxTries {
		var found bool
		if text, found = afterScheme(text); !found {
			break
		}
		link, err := read(text)
		if err == nil {
			return link, nil
		}
		first = cmp.Or(first, err)
	}
	return Link{}, cmp.Or(first, ErrNone)
}

func afterScheme(text string) (string, bool) {
	for i := range len(text) {
		if lower(rune(text[i])) != rune(scheme[0]) {
			continue
		}
		if rest, ok := cutWrapped(text[i:], scheme); ok {
			return rest, true
		}
	}
	return "", false
}

// read reads the link whose scheme has just been passed.
func read(text string) (Link, error) {
	for _, kind := range []Kind{Invite, Replay, Scene} {
		rest, ok := cutWrapped(text, string(kind)+"/")
		if !ok {
			continue
		}
		if kind == Invite {
			table, err := readInvite(rest)
			return Link{Kind: Invite, Invite: table}, err
		}
		data, err := decode(kind, digitRun(rest))
		if err != nil {
			return Link{}, fmt.Errorf("the %s link %w", kind, err)
		}
		return Link{Kind: kind, Data: data}, nil
	}
	if kind, ok := strings.CutSuffix(firstWord(text), "/"); ok {
		return Link{}, fmt.Errorf("the link %s%.20s/ %w", scheme, kind, ErrNewer)
	}
	return Link{}, fmt.Errorf("the link %w", ErrCutShort)
}

// firstWord returns the letters that start a text, and the slash after them if there is one.
func firstWord(text string) string {
	rest := strings.TrimPrefix(strings.TrimLeftFunc(text, isDigit), "/")
	return text[:len(text)-len(rest)]
}

// cutWrapped cuts a lower-case prefix from a text, whatever its case and line breaks there.
func cutWrapped(text, prefix string) (string, bool) {
	for _, want := range prefix {
		text = strings.TrimLeftFunc(text, isFiller)
		if text == "" || lower(rune(text[0])) != want {
			return "", false
		}
		text = text[1:]
	}
	return text, true
}

// digitRun gathers base32 digits up to the first character that cannot be within a wrapped link.
func digitRun(text string) string {
	var run strings.Builder
	for _, r := range text {
		if isDigit(r) {
			run.WriteRune(lower(r))
		} else if !isFiller(r) && !strings.ContainsRune(`-=\`, r) { // some programs mark their breaks
			break
		}
	}
	return run.String()
}

// readInvite has no length to go by. It joins line after line, and takes the most that parses.
func readInvite(text string) (invite.Invite, error) {
	var best invite.Invite
	var first error
	joined := invite.Prefix
	for range maxInviteLines {
		var piece string
		piece, text = cutInvitePiece(text)
		joined += piece
		table, err := invite.Parse(strings.TrimRight(joined, ".,;:?]"))
		if err == nil {
			best = table
		}
		first = cmp.Or(first, err)
		if text == "" {
			break
		}
	}
	if best.Code == "" {
		return best, first
	}
	return best, nil
}

// cutInvitePiece returns the characters of a link that start a text and, if nothing but a line break
// or an invisible mark follows them, the text after that.
func cutInvitePiece(text string) (piece, more string) {
	const longest = 512 // of a piece: with maxInviteLines, this bounds the work
	head := text[:min(len(text), longest)]
	end := strings.IndexFunc(head, func(r rune) bool {
		return r > unicode.MaxASCII || !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("./:?=&%[]-_,;", r)
	})
	if end < 0 {
		return head, text[len(head):]
	}
	more = strings.TrimLeftFunc(text[end:], isFiller)
	gap := text[end : len(text)-len(more)]
	invisible := gap != "" && strings.TrimFunc(gap, isInvisible) == ""
	if !invisible && !strings.ContainsAny(gap, "\r\n") {
		more = ""
	}
	return text[:end], more
}

// isFiller reports whether wrapping or quoting may have put a character inside a link.
func isFiller(r rune) bool { return unicode.IsSpace(r) || r == '>' || r == '|' || isInvisible(r) }

// isInvisible covers zero-width spaces and soft hyphens, which let a long word break.
func isInvisible(r rune) bool { return r > unicode.MaxASCII && unicode.Is(unicode.Cf, r) }

func isDigit(r rune) bool { return lower(r) >= 'a' && lower(r) <= 'z' || r >= '2' && r <= '7' }

// lower folds ASCII only, since no other letter may pass for one of a link's.
func lower(r rune) rune {
	if r >= 'A' && r <= 'Z' {
		return r + 'a' - 'A'
	}
	return r
}
