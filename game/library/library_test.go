package library

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"go.uber.org/goleak"
	"golang.org/x/text/encoding/unicode"

	"topple/game/link"
	"topple/net/wire"
	"topple/physics"
	"topple/scenes"
	"topple/table/replay"
	"topple/table/replay/replaytest"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// A session gives a Recorder a script's record, as the real one gives the table's.
type session struct {
	*Recorder
	t       *testing.T
	library Library
	through wire.Step
}

func newSession(t *testing.T, library Library) *session {
	s := &session{Recorder: library.Record(), t: t, library: library}
	t.Cleanup(func() { _ = s.Close() })
	s.begin(wire.Start{})
	return s
}

func (s *session) begin(base wire.Start) {
	s.Begin(base)
	s.through = base.Step
}

// hears gives what is new, and waits for the Recorder to have dealt with it.
func (s *session) hears(script *replaytest.Script) {
	_, plays := wire.SplitPlays(script.Plays, s.through)
	s.through = script.Step()
	s.Extend(plays, s.through)
	_, _ = s.Current(s.t.Context())
}

// saved returns the lengths of the rounds that a crash at this moment would leave. Each must verify.
func (s *session) saved() (lengths []physics.Step) {
	s.t.Helper()
	list, err := s.library.List()
	if err != nil || len(list) > 1 {
		s.t.Fatalf("the library has %v: %v", list, err)
	}
	for _, saved := range list {
		file, err := Load(saved.Path)
		verdict, errVerify := replay.Verify(s.t.Context().Err, file.Rounds...)
		if err := errors.Join(err, errVerify, verdict.Mismatch); err != nil || file.Flaw != replay.Sound {
			s.t.Fatal(err, file.Flaw)
		}
		for _, round := range file.Rounds {
			lengths = append(lengths, round.End().Step)
		}
	}
	return lengths
}

func (s *session) wantSaved(lengths ...physics.Step) {
	s.t.Helper()
	if got := s.saved(); !slices.Equal(got, lengths) {
		s.t.Errorf("the saved rounds last %v steps, want %v", got, lengths)
	}
}

func TestTheFileIsNeverHalfASecondBehindAndOnlyGrows(t *testing.T) {
	s, script := newSession(t, In(t.TempDir())), replaytest.NewScript(1)
	s.hears(script.Until(600))
	s.wantSaved()
	var before []byte
	for script.Throw().Until(630); script.Step() < 800; script.Until(script.Step() + wire.StepsPerTurn) {
		s.hears(script)
		if behind := script.Table.Step() - s.saved()[0]; behind >= 30 {
			t.Fatalf("at step %d the file is %d steps behind", script.Step(), behind)
		}
		list, _ := s.library.List()
		now, _ := os.ReadFile(list[0].Path)
		if !strings.HasPrefix(string(now), string(before)) {
			t.Fatalf("at step %d the file was rewritten", script.Step())
		}
		before = now
	}
	if err := s.Close(); err != nil {
		t.Fatal(err)
	}
	s.wantSaved(798)
	if round, err := s.Latest(t.Context()); err != nil || round.End().Step != 798 {
		t.Errorf("after Close, the latest round gives: %v", err)
	}
}

func TestLeavingATableOfGreatAgeDoesNotWaitForItsWholeHistory(t *testing.T) {
	s, script := newSession(t, In(t.TempDir())), replaytest.NewScript(1).Until(10).Throw().Until(60)
	s.begin(script.Start())
	s.hears(script.Until(99).Rebuild().Throw().Until(160))
	s.wantSaved(60)

	s.begin(wire.Start{})
	s.Extend(script.Plays, wire.MaxStep)
	s.patience = 50 * time.Millisecond
	if err := s.Close(); !errors.Is(err, errBehind) {
		t.Errorf("Close gave %v", err)
	}
	s.wantSaved(60)
	if _, err := s.Current(t.Context()); !errors.Is(err, ErrNoReplay) {
		t.Errorf("asked for a round that it never reached, it gave %v", err)
	}
}

func TestPlaysThatOutrunTheRecorderEndTheReplayAndNotTheMemory(t *testing.T) {
	s, script := newSession(t, In(t.TempDir())), replaytest.NewScript(1).Until(10).Throw().Until(60)
	s.hears(script)
	s.Extend(nil, wire.MaxStep) // days of work
	heavy := slices.Repeat([]wire.Play{{Step: wire.MaxStep, Body: make([]byte, wire.MaxPlayBytes)}}, 1000)
	for range 100 {
		s.Extend(heavy, wire.MaxStep)
	}
	if err := s.Problem(); !errors.Is(err, errSwamped) {
		t.Errorf("100 MB behind, the player is told: %v", err)
	}
	s.patience = 0
	_ = s.Close()
	if saved := s.saved(); len(saved) != 1 || saved[0] < 60 {
		t.Errorf("the saved rounds last %v steps", saved)
	}
}

func TestATableWithNoThrowLeavesNothing(t *testing.T) {
	dir := t.TempDir()
	s := newSession(t, In(dir))
	s.hears(replaytest.NewScript(1).Until(100).Rebuild().Until(200))
	_, err := s.Latest(t.Context())
	if left, _ := os.ReadDir(dir); s.Close() != nil || len(left) > 0 || !errors.Is(err, ErrNoReplay) {
		t.Errorf("it left %v, and its latest round gives: %v", left, err)
	}
}

func TestLateHistoryAndRevokedStepsNeitherLoseNorDoubleASavedRound(t *testing.T) {
	opening := func() *replaytest.Script { return replaytest.NewScript(1).Until(10).Throw().Until(60) }
	s, script := newSession(t, In(t.TempDir())), opening()
	s.begin(script.Start())
	s.hears(script.Until(99).Rebuild().Throw().Until(199).Rebuild().Throw().Until(260))
	s.wantSaved(100, 60)

	s.begin(wire.Start{})
	s.hears(script)
	s.wantSaved(100, 100, 60)

	s.begin(wire.Start{})
	script = opening().Until(99).Rebuild().Throw().Until(190)
	s.hears(script)
	s.wantSaved(100, 90)
	s.hears(script.Until(219).Rebuild().Throw().Until(250))
	s.wantSaved(100, 120, 30)
}

func TestADiskThatFailsIsToldOfOnceAndNothingIsLostWhenItRecovers(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		library := In(t.TempDir())
		if err := os.WriteFile(library.Dir, nil, 0o600); err != nil {
			t.Fatal(err)
		}
		s, script := newSession(t, library), replaytest.NewScript(1).Until(10).Throw()
		s.hears(script.Until(60))
		if problem := s.Problem(); !strings.Contains(fmt.Sprint(problem), "could not be saved in "+library.Dir) {
			t.Errorf("the problem is: %v", problem)
		}
		time.Sleep(retryAfter)
		if s.hears(script.Until(120)); s.Problem() != nil {
			t.Error("it was told twice")
		}
		_ = os.Remove(library.Dir)
		time.Sleep(retryAfter)
		s.hears(script.Until(180))
		s.wantSaved(180)
	})
}

func TestTwoGamesThatStartInOneSecondKeepTheirOwnFiles(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		library := In(t.TempDir())
		for range 2 {
			newSession(t, library).hears(replaytest.NewScript(1).Until(10).Throw().Until(60))
		}
		if list, _ := library.List(); len(list) != 2 {
			t.Errorf("the library has %v", list)
		}
	})
}

func TestOpenTakesALinkAFileOrALinkSavedAsText(t *testing.T) {
	round, dir := replaytest.Tower(t, 2, 10), t.TempDir()
	file := func(content string) string {
		path, err := WriteNew(dir, "replay", ".txt", []byte(content))
		if err != nil {
			t.Fatal(err)
		}
		return path
	}
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(Link(round) + "\r\n")
	for name, source := range map[string]string{
		"a link":              Link(round),
		"a file":              file(string(replay.EncodeFile(round))),
		"a link from Notepad": file("\ufeff" + link.Sentence(link.Replay, Link(round)) + "\r\n"),
		"a link in UTF-16":    file(wide),
	} {
		if got, err := Open(source); err != nil || got.Rounds[0].End() != round.End() {
			t.Errorf("%s: %v", name, err)
		}
	}
	for cause, source := range map[string]string{
		"is not a Topple replay": file("Dear Ann,"),
		"cut short":              file(Link(round)[:40]),
		"not a replay; open it":  link.Format(link.Scene, scenes.Default().Pack()),
		"missing.topple":         filepath.Join(dir, "missing.topple"),
	} {
		if _, err := Open(source); !strings.Contains(fmt.Sprint(err), cause) {
			t.Errorf("want %q, got: %v", cause, err)
		}
	}
}

func TestOnlyARoundFromJustBeforeACrashIsTakenForItsRound(t *testing.T) {
	library, round := In(t.TempDir()), replaytest.Tower(t, 1, 1)
	if _, err := WriteNew(library.Dir, "a", replay.Extension, replay.EncodeFile(round)); err != nil {
		t.Fatal(err)
	}
	for after, want := range map[time.Duration]bool{-time.Minute: false, time.Second: true, time.Hour: false} {
		if _, found := library.RoundAt(time.Now().Add(after)); found != want {
			t.Errorf("for a crash %v after the file was written, found is %v", after, found)
		}
	}
}

// BenchmarkList has reading the folder's names alone for its baseline.
func BenchmarkList(b *testing.B) {
	library := In(b.TempDir())
	for i := range 10_000 {
		if _, err := WriteNew(library.Dir, fmt.Sprint(i), replay.Extension, nil); err != nil {
			b.Fatal(err)
		}
	}
	b.Run("names", func(b *testing.B) {
		for b.Loop() {
			_, _ = os.ReadDir(library.Dir)
		}
	})
	b.Run("list", func(b *testing.B) {
		for b.Loop() {
			_, _ = library.List()
		}
	})
}
