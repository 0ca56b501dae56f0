package invite

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

const link = "topple://join/203.0.113.7:28677/01ABCDEFGH?tls=1&also=%5B2001:db8::7%5D:28677&also=pc.local:9"

var parsed = Invite{
	Addresses: []string{"203.0.113.7:28677", "[2001:db8::7]:28677", "pc.local:9"},
	Code:      "01ABCDEFGH",
	TLS:       true,
}

func TestInviteIsWrittenInItsReleasedForm(t *testing.T) {
	if got := parsed.String(); got != link {
		t.Errorf("got %s, want %s", got, link)
	}
}

func TestInviteIsReadHoweverItWasCopied(t *testing.T) {
	for _, text := range []string{
		link,
		" " + link + "\r\n",
		link + "/",
		link + "&later=option",
		strings.ToUpper(link),
		strings.ToLower(link),
		strings.ReplaceAll(link, "&", "&amp;"),
		"topple://join/203.0.113.7/olabc-defgh/?also=[2001:DB8:0::7],pc.local%3A9,203.0.113.7&tls=1",
	} {
		got, err := Parse(text)
		if diff := cmp.Diff(parsed, got); err != nil || diff != "" {
			t.Errorf("%q: %v\n%s", text, err, diff)
		}
	}
}

func TestBadInviteNamesItsFault(t *testing.T) {
	crowded := "topple://join/a:1/01ABCDEFGH?"
	for port := range MaxAddresses {
		crowded += fmt.Sprintf("&also=b:%d", port+1)
	}
	for text, want := range map[string]string{
		"https://example.org":                      "not an invite",
		"topple://join/a:1":                        "ends before the table's code",
		"topple://join/a:1/01ABC":                  "has 5 characters",
		"topple://join/a:1/01ABCDEFGU":             "holds 'U'",
		"topple://join//01ABCDEFGH":                "address is missing",
		"topple://join/a:70000/01ABCDEFGH":         "ports run from",
		"topple://join/me@a:1/01ABCDEFGH":          "is not an address",
		"topple://join/a%0d%0aX:1/01ABCDEFGH":      "is not an address",
		"topple://join/a:1/01ABCDEFGH?tls=maybe":   "can be 1 or 0",
		"topple://join/a:1/01ABCDEFGH?also=%5":     "damaged",
		crowded:                                    "more than 8 addresses",
		link + strings.Repeat("&also=a:1", 100000): "characters long",
	} {
		if _, err := Parse(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.60q: got %v, want %q", text, err, want)
		}
	}
}

func TestRelayIsReadAsPeopleGiveIt(t *testing.T) {
	for text, want := range map[string]string{
		"Example.org":                  "example.org:28677 false",
		" example.org:9000 ":           "example.org:9000 false",
		"example.org:443":              "example.org:443 true",
		"2001:db8::7":                  "[2001:db8::7]:28677 false",
		"[2001:db8::7]:9":              "[2001:db8::7]:9 false",
		"https://a-b.tunnel.example/":  "a-b.tunnel.example:443 true",
		"WSS://example.org:8443":       "example.org:8443 true",
		"http://example.org":           "example.org:80 false",
		"ws://example.org:443":         "example.org:443 false",
		"":                             "address is missing",
		"ftp://example.org":            "cannot start with",
		"https://example.org/my/relay": "ends in the path",
		"two words":                    "is not an address",
	} {
		relay, err := ParseRelay(text)
		got := fmt.Sprint(err)
		if err == nil {
			got = fmt.Sprint(relay.Addresses[0], " ", relay.TLS)
		}
		if !strings.Contains(got, want) {
			t.Errorf("%q: got %s, want %s", text, got, want)
		}
	}
}

func TestNewCodesDifferAndUseTheWholeAlphabet(t *testing.T) {
	codes, last := map[Code]bool{}, map[byte]bool{}
	for range 2000 {
		code := NewCode()
		if again, err := ParseCode(string(code)); again != code || codes[code] {
			t.Fatalf("%s reads as %s (%v), or came twice", code, again, err)
		}
		codes[code], last[code[codeLength-1]] = true, true
	}
	if len(last) != len(alphabet) {
		t.Errorf("codes end in only %d different characters", len(last))
	}
}

// Players and relays of different releases must agree on a table's path.
func TestPathIsPinned(t *testing.T) {
	if got, want := parsed.Code.Path(), "/table/dd0eb4"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func FuzzParse(f *testing.F) {
	f.Add(link)
	f.Add("topple://join/[::1]:80/oooooiiiii/")
	f.Add("https://example.org:8443/")
	f.Fuzz(func(t *testing.T, text string) {
		first, err := Parse(text)
		if err != nil {
			if first, err = ParseRelay(text); err != nil {
				return
			}
			first.Code = parsed.Code
		}
		second, err := Parse(first.String())
		if diff := cmp.Diff(first, second); err != nil || diff != "" {
			t.Errorf("%s does not read back: %v\n%s", first, err, diff)
		}
	})
}
