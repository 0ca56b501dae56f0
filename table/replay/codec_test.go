package replay_test

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"topple/game/link"
	"topple/physics"
	"topple/scenes"
	"topple/table"
	"topple/table/replay"
	"topple/table/replay/replaytest"
)

const second = physics.StepsPerSecond

var sameEntries = cmp.Comparer(func(a, b replay.Entry) bool { return a.Step == b.Step && a.Input() == b.Input() })

func linkOf(round replay.Round) string { return link.Format(link.Replay, round.Pack()) }

func anyPlayer(t *rapid.T) table.Player {
	if !rapid.Bool().Draw(t, "seated") {
		return table.Player{}
	}
	return table.Player{
		Seated: true, Name: table.CleanName(rapid.String().Draw(t, "name")),
		Lane: table.Lane(rapid.IntRange(0, 7).Draw(t, "lane")), Level: table.Level(rapid.IntRange(0, 3).Draw(t, "level")),
		Away: rapid.Bool().Draw(t, "away"), Trailing: rapid.Bool().Draw(t, "trailing"),
	}
}

// anyRound need not be playable. Its gaps lie on both sides of each width that the format has.
func anyRound(t *rapid.T) replay.Round {
	round := replay.Round{Setup: table.Setup{Mode: scenes.Mode(rapid.IntRange(0, 3).Draw(t, "mode")), Scene: "tower"}}
	if packed := rapid.SliceOfN(rapid.Byte(), 0, 300).Draw(t, "scene"); len(packed) > 0 {
		round.Setup.Scene, round.Setup.Custom = "", string(packed)
	}
	for seat := range round.Setup.Players {
		round.Setup.Players[seat] = anyPlayer(t)
	}
	step, gaps := physics.Step(0), rapid.SampledFrom([]physics.Step{0, 1, 127, 128, 8190, 8191, 8192})
	for range rapid.IntRange(1, 5).Draw(t, "checks") {
		for range rapid.IntRange(0, 8).Draw(t, "entries") {
			input := table.Input{Seat: table.Seat(rapid.IntRange(0, 7).Draw(t, "seat"))}
			if rapid.Bool().Draw(t, "throw") {
				input.Aim, input.Ball = table.UnpackShot(rapid.Uint32().Draw(t, "shot"))
			} else {
				input.Kind, input.Player = table.InputPlayer, anyPlayer(t)
			}
			step += gaps.Draw(t, "gap")
			round.Entries = append(round.Entries, replay.EntryOf(step, input))
		}
		step += 1 + gaps.Draw(t, "gap")
		round.Checks = append(round.Checks, replay.Check{Step: step, Sum: rapid.Uint64().Draw(t, "sum")})
	}
	return round
}

func TestAnyRoundComesBackFromItsLinkAndItsFile(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		rounds := []replay.Round{anyRound(t), anyRound(t)}
		file, err := replay.DecodeFile(replay.EncodeFile(rounds...))
		if diff := cmp.Diff(replay.File{Rounds: rounds}, file, sameEntries); err != nil || diff != "" {
			t.Fatal(err, diff)
		}
		got, err := replay.Unpack(rounds[0].Pack())
		rounds[0].Checks = []replay.Check{rounds[0].End()}
		if diff := cmp.Diff(rounds[0], got, sameEntries); err != nil || diff != "" {
			t.Fatal(err, diff)
		}
	})
}

func TestAThrowCostsAtMostNineCharacters(t *testing.T) {
	const throws = 100
	for _, gap := range []physics.Step{0, second / 4, 2 * second, 10 * second, 136 * second} {
		round := replay.Round{Setup: table.SetupFor(scenes.Free, scenes.Default(), 8), Checks: []replay.Check{{Step: replay.MaxSteps}}}
		empty := len(round.Pack())
		for i := range physics.Step(throws) {
			aim, ball := table.UnpackShot(uint32(i) * 2654435761)
			round.Entries = append(round.Entries, replay.EntryOf((i+1)*gap, table.Input{Seat: table.Seat(i % 8), Aim: aim, Ball: ball}))
		}
		// A character holds five bits. The last byte may be part full.
		each := float64(8*(len(round.Pack())-empty-1)) / 5 / throws
		if t.Logf("%.1f characters a throw, %d steps apart", each, gap); each > 9 {
			t.Errorf("throws %d steps apart cost too much", gap)
		}
	}
}

func TestARushOfEightWithEveryBallAndTheLongestNamesFitsAClickableLink(t *testing.T) {
	round := replaytest.Rush(t, 8)
	rules := scenes.DefaultRules().Rush
	// A wave that is cleared early leaves balls over, so the rest are put where they cost most.
	for every := table.MaxSeats * rules.Waves * (rules.Balls + 1); round.Throws() < every; {
		round.Entries = append(round.Entries, replay.EntryOf(round.End().Step+3*second, table.Input{}))
		round.Checks = []replay.Check{{Step: round.End().Step + 3*second + 1}}
	}
	usual := len(linkOf(round))
	for seat := range round.Setup.Players {
		round.Setup.Players[seat].Name = strings.Repeat("塔", table.MaxNameBytes/3) + "x"
	}
	if t.Logf("%d throws: %d characters, and %d with the longest names", round.Throws(), usual, len(linkOf(round))); len(linkOf(round)) > link.MaxClickable {
		t.Error("that is too long to click")
	}
}

func TestALinkStillPlaysAfterChatAndMailHaveHadIt(t *testing.T) {
	round := replaytest.Rush(t, 2)
	text := linkOf(round)
	wrapped := func(text, between string) string {
		var lines []string
		for line := range slices.Chunk([]byte(text), 72) {
			lines = append(lines, string(line))
		}
		return strings.Join(lines, between)
	}
	for name, dressed := range map[string]string{
		"wrapped":       wrapped(text, "\r\n"),
		"quoted":        "On Monday, Ann wrote:\n> > " + wrapped(link.Sentence(link.Replay, text), "\n> > ") + "\n> nice one",
		"in brackets":   "<" + text + ">",
		"in capitals":   strings.ToUpper(text),
		"in a sentence": `She said "` + text + `" and then we lost`,
		"with a slash":  text + "/",
		"with a stop":   text + ".",
	} {
		found, err := link.Find(dressed)
		if err != nil || !bytes.Equal(found.Data, round.Pack()) {
			t.Errorf("%s: %v", name, err)
		}
	}
	for at := len("topple://replay/"); at < len(text); at++ {
		changed := text[:at] + map[bool]string{true: "b", false: "a"}[text[at] == 'a'] + text[at+1:]
		for _, spoilt := range []string{text[:at], changed, text[:at] + text[at+1:]} {
			if _, err := link.Find(spoilt); !errors.Is(err, link.ErrCutShort) && !errors.Is(err, link.ErrChanged) {
				t.Fatalf("spoilt at character %d, it gives: %v", at, err)
			}
		}
	}
}

func TestANewerFormatOrNewerRulesSayToUpdate(t *testing.T) {
	round := replaytest.Tower(t, 1, 1)
	for version := range 2 {
		payload, file := round.Pack(), replay.EncodeFile(round)
		payload[version]++
		file[bytes.IndexByte(file, '\n')+1+version]++
		_, errLink := replay.Unpack(payload)
		_, errFile := replay.DecodeFile(file)
		if !errors.Is(errLink, replay.ErrNewer) || !errors.Is(errFile, replay.ErrNewer) {
			t.Errorf("version %d: %v; %v", version, errLink, errFile)
		}
	}
	round.Setup.Scene = "tower-of-next-year"
	if _, err := replay.Verify(t.Context().Err, round); !strings.Contains(fmt.Sprint(err), "newer Topple") {
		t.Errorf("a scene that is not built in gives: %v", err)
	}
}

// startsLike reports whether rounds are the first part of whole, up to one of its checks.
func startsLike(rounds, whole []replay.Round) bool {
	last := len(rounds) - 1
	want := slices.Clone(whole[:last+1])
	want[last].Checks = want[last].Checks[:len(rounds[last].Checks)]
	want[last].Entries = append([]replay.Entry(nil), want[last].Between(0, want[last].End().Step)...)
	return cmp.Equal(rounds, want, sameEntries)
}

func TestAFileThatIsCutOrChangedAnywhereKeepsWhatCameBeforeAndSaysSo(t *testing.T) {
	rounds := []replay.Round{replaytest.Tower(t, 3, 20), replaytest.Tower(t, 2, 70)}
	data := replay.EncodeFile(rounds...)
	first := rounds[0]
	first.Checks = first.Checks[:1]
	wholeChunks := 0
	for at := len(replay.EncodeFile(first)); at < len(data); at++ {
		cut, errCut := replay.DecodeFile(data[:at])
		zeroed, errZeroed := replay.DecodeFile(append(slices.Clone(data[:at]), make([]byte, 4096)...))
		if errCut != nil || errZeroed != nil || !startsLike(cut.Rounds, rounds) || !startsLike(zeroed.Rounds, rounds) || zeroed.Flaw != replay.Torn {
			t.Fatalf("cut at byte %d: %v, %v", at, errCut, errZeroed)
		}
		if cut.Flaw == replay.Sound {
			wholeChunks++
		}
		changed := slices.Clone(data)
		changed[at] ^= 0x10
		if file, err := replay.DecodeFile(changed); err != nil || file.Flaw == replay.Sound || !startsLike(file.Rounds, rounds) {
			t.Fatalf("changed at byte %d: %v", at, err)
		}
	}
	if want := len(rounds[0].Checks) + len(rounds[1].Checks) - 1; wholeChunks != want {
		t.Errorf("%d cuts went unnoticed, and only %d lie between chunks", wholeChunks, want)
	}
}

func TestFilesPastTheLimitsAreRefused(t *testing.T) {
	round := replay.Round{Setup: table.Setup{Scene: "tower"}, Checks: []replay.Check{{Step: 1}}}
	long := round
	long.Checks = []replay.Check{{Step: replay.MaxSteps + 1}}
	for cause, data := range map[string][]byte{
		"limit of 100000 rounds": replay.EncodeFile(slices.Repeat([]replay.Round{round}, replay.MaxRounds+1)...),
		"limit of 64 MB":         append(replay.EncodeFile(round), make([]byte, replay.MaxFileBytes)...),
		"damaged":                replay.EncodeFile(long),
		"not a Topple replay":    nil,
	} {
		if _, err := replay.DecodeFile(data); !strings.Contains(fmt.Sprint(err), cause) {
			t.Errorf("want %q, got: %v", cause, err)
		}
	}
}
