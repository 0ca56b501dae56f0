package link

import (
	"bytes"
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"topple/net/invite"
)

func payload(size int) []byte {
	data := make([]byte, size)
	_, _ = rand.NewChaCha8([32]byte{byte(size)}).Read(data)
	return data
}

var table = invite.Invite{
	Addresses: []string{"192.168.1.20:4777", "[2001:db8::7]:4777", "my-home.example.org:4777"},
	Code:      "7K3M9QX2AB",
	TLS:       true,
}

// samples maps the text of links to what they hold.
func samples() map[string]Link {
	plain := invite.Invite{Addresses: table.Addresses[:1], Code: table.Code}
	all := map[string]Link{table.String(): {Kind: Invite, Invite: table}, plain.String(): {Kind: Invite, Invite: plain}}
	for _, size := range []int{1, 2, 3, 4, 5, 127, 128, 1200} {
		all[Format(Replay, payload(size))] = Link{Kind: Replay, Data: payload(size)}
		all[Format(Scene, payload(size))] = Link{Kind: Scene, Data: payload(size)}
	}
	return all
}

func wrap(text string, width int, lineBreak string) string {
	var lines []string
	for ; len(text) > width; text = text[width:] {
		lines = append(lines, text[:width])
	}
	return strings.Join(append(lines, text), lineBreak)
}

func wantLink(t *testing.T, text string, want Link) {
	t.Helper()
	got, err := Find(text)
	if diff := cmp.Diff(want, got); err != nil || diff != "" {
		t.Fatalf("in %.300q: %v\n%s", text, err, diff)
	}
}

func TestFormatIsFrozen(t *testing.T) {
	if got, want := Format(Scene, []byte("tower")), "topple://scene/av2g653fol2gt3ud"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestLinkIsFoundInAnySentence(t *testing.T) {
	for _, sentence := range []string{
		"%s", "  %s\r\n", "\ufeff%s", "<%s>", "<URL:%s>", "(%s)", "[%s]", `"%s"`, "'%s'", "`%s`", "“%s”", "**%s**",
		"%s/", "%s.", "%s/.", "%s!", "%s?", "%s, see", "%s…", "[my shot](%s)", "> %s",
		"look at %s and tell me what you think", "%s 5 minutes", "%s\nsee you there\n\n-- \nAnn", "İ見て%s見て",
		"not topple://replay/abc… but %s",
	} {
		for text, want := range samples() {
			wantLink(t, fmt.Sprintf(sentence, text), want)
			wantLink(t, strings.ToUpper(fmt.Sprintf(sentence, text)), want)
			wantLink(t, Sentence(want.Kind, text), want)
		}
	}
}

func TestLinkIsFoundHoweverItIsWrapped(t *testing.T) {
	for _, lineBreak := range []string{"\n", "\r\n", "\r", " \r\n", "\n> ", "\r\n> > ", "\n>>", "\n\t", "\n| ", "\u200b", "\u00ad"} {
		for _, width := range []int{2, 3, 7, 20, 33, 41, 64, 72, 76} {
			for text, want := range samples() {
				wantLink(t, "> Try <"+wrap(text, width, lineBreak)+"> tonight", want)
				wantLink(t, wrap(text, width, lineBreak)+lineBreak+"thanks", want)
			}
		}
	}
}

func TestDataMayBeBrokenBySpacesAndBreakMarks(t *testing.T) {
	for _, lineBreak := range []string{" ", "\u00a0", "=\r\n", "-\n", "\\\n"} {
		wantLink(t, wrap(Format(Replay, payload(300)), 72, lineBreak), Link{Kind: Replay, Data: payload(300)})
	}
}

func TestLinkCutAnywhereSaysSo(t *testing.T) {
	whole := Format(Replay, payload(200))
	for end := len(scheme); end < len(whole); end++ {
		if _, err := Find(whole[:end]); !errors.Is(err, ErrCutShort) {
			t.Fatalf("cut at %d: %v", end, err)
		}
		_, err := Find(whole[:end] + " but then a few more words")
		if err == nil || !strings.Contains(err.Error(), "cut short") {
			t.Fatalf("cut at %d, in a sentence: %v", end, err)
		}
	}
}

func TestEveryChangeOfOneCharacterIsCaught(t *testing.T) {
	whole := Format(Scene, payload(61))
	for at := len("topple://scene/"); at < len(whole); at++ {
		changed := []string{whole[:at] + whole[at+1:]}
		for _, other := range "abcdefghijklmnopqrstuvwxyz0123456789" {
			changed = append(changed, whole[:at]+string(other)+whole[at+1:], whole[:at]+string(other)+whole[at:])
		}
		for _, text := range changed {
			_, err := Find(text)
			if !strings.HasPrefix(text, whole) && !errors.Is(err, ErrChanged) && !errors.Is(err, ErrCutShort) {
				t.Fatalf("%s: %v", text, err)
			}
		}
	}
}

func TestFailuresNameTheirCause(t *testing.T) {
	for text, want := range map[string]string{
		"":                      "no Topple link",
		"shall we play topple?": "no Topple link",
		"topple://league/abcd":  "update the game",
		"topple://join/host:1/": "ends before the table's code",
		"topple://join/host:4777/7K3M9QX and more":                 "code",
		"topple://replay/777777777777777777":                       "changed",
		strings.Replace(Format(Scene, nil), "scene", "replay", 1):  "changed",
		Format(Scene, nil) + strings.Repeat(" ", MaxText):          "limit of 8 MB",
		strings.Repeat("topple://join/a\n", MaxText/16):            "invite",
		"topple://join/" + strings.Repeat("a", MaxText/2) + ":1/x": "invite",
	} {
		if _, err := Find(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.60q: got %v, want %q", text, err, want)
		}
	}
}

func TestAnHourOfPlayCanBePasted(t *testing.T) {
	data := payload(1 << 20)
	got, err := Find(wrap(Format(Replay, data), 72, "\r\n> "))
	if err != nil || !bytes.Equal(got.Data, data) {
		t.Errorf("got %d bytes and %v", len(got.Data), err)
	}
}

func TestIsTellsLinksFromFiles(t *testing.T) {
	for argument, want := range map[string]bool{
		"castle.json": false, "topple/last.topple": false,
		"TOPPLE://scene/abc": true, "topple:/scene": true, "see <" + table.String() + ">": true,
	} {
		if Is(argument) != want {
			t.Errorf("Is(%q) is %v", argument, !want)
		}
	}
}

func FuzzFind(f *testing.F) {
	for text := range samples() {
		f.Add("> " + wrap(text, 30, "\n> ") + ".")
	}
	f.Fuzz(func(t *testing.T, text string) {
		found, err := Find(text)
		switch {
		case err != nil:
		case found.Kind == Invite:
			if len(found.Invite.Addresses) == 0 {
				t.Fatal("an invite with no address")
			}
		default:
			wantLink(t, Format(found.Kind, found.Data), found)
		}
	})
}
