package invite

import (
	"crypto/rand"
	"crypto/sha256"
	"encoding/base32"
	"encoding/hex"
	"fmt"
	"strings"
	"unicode/utf8"
)

// A Code is a table's key: ten characters of Crockford base32, which hold 50 random bits.
// Whoever knows it may enter, so it never goes into a log or the URL of a request.
type Code string

const (
	codeLength = 10
	alphabet   = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
)

// PathPrefix starts the URL path of every table.
const PathPrefix = "/table/"

// lookalikes undoes the slips of someone who reads a code aloud or copies it by hand.
var lookalikes = strings.NewReplacer("O", "0", "I", "1", "L", "1", "-", "", " ", "")

// NewCode returns a random code.
func NewCode() Code {
	var random [codeLength]byte
	rand.Read(random[:])
	return Code(base32.NewEncoding(alphabet).EncodeToString(random[:])[:codeLength])
}

// ParseCode reads a code in any letter case, with O for 0, I or L for 1, and hyphens or spaces anywhere.
func ParseCode(text string) (Code, error) {
	code := lookalikes.Replace(strings.ToUpper(strings.TrimSpace(text)))
	for _, r := range code {
		if !strings.ContainsRune(alphabet, r) {
			return "", fmt.Errorf("the table's code holds %q; a code has only digits and the letters A to Z without U", r)
		}
	}
	if n := utf8.RuneCountInString(code); n != codeLength {
		return "", fmt.Errorf("the table's code has %d characters instead of %d; copy the whole invite again", n, codeLength)
	}
	return Code(code), nil
}

// Path returns the URL path at which a relay serves the table. It holds 24 bits of a hash of the code:
// enough for a proxy to spread tables over relays, and too few for its log to give the code away.
func (c Code) Path() string {
	hash := sha256.Sum256([]byte(c))
	return PathPrefix + hex.EncodeToString(hash[:3])
}
