package shell

import (
	"context"
	"errors"
	"log/slog"
	"os"
	"os/exec"
	"path/filepath"
	"runtime/debug"
	"strings"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"
	"go.uber.org/goleak"

	"topple/game/input/fake"
	"topple/game/library"
	"topple/game/sound"
	"topple/game/ui"
	"topple/table/replay"
	"topple/table/replay/replaytest"
)

// crashDir, if set, makes the test program a game that crashes.
const crashDir = "TOPPLE_TEST_CRASH_IN"

func TestMain(m *testing.M) {
	if dir := os.Getenv(crashDir); dir != "" {
		a, _ := newApp(dir)
		_ = a.WatchForCrashes()
		a.Go(func(context.Context) func() { panic("the tower fell the wrong way") })
		select {}
	}
	goleak.VerifyTestMain(m)
}

type blankScreen struct {
	Widgets
	closed int
}

func (*blankScreen) Draw(*App)        {}
func (*blankScreen) DrawScenery(*App) {}
func (s *blankScreen) Close(*App)     { s.closed++ }

func newApp(dir string) (*App, *fake.Hands) {
	hands := &fake.Hands{}
	a := New(Config{Dir: dir, Source: hands, Sound: sound.NewMixer(), Log: slog.New(slog.DiscardHandler)})
	a.Push(&blankScreen{})
	return a, hands
}

func frames(a *App, n int) {
	for range n {
		a.Frame(800, 600, 1, 1.0/60)
	}
}

func TestOnePressAnswersOneDialog(t *testing.T) {
	a, hands := newApp(t.TempDir())
	defer a.Close()
	a.Tell("First", errors.New("one"))
	a.Tell("Second", errors.New("two"))
	frames(a, 2)
	hands.Tap(ebiten.KeyEnter)
	frames(a, 3)
	if d, ok := a.Front().(*Dialog); !ok || d.Title != "First" {
		t.Errorf("in front is %+v", a.Front())
	}
}

func TestNoticesOverAMenuTakeTurns(t *testing.T) {
	a, _ := newApp(t.TempDir())
	defer a.Close()
	a.Tell("A menu", errors.New("in front"))
	frames(a, 1)
	a.Notify("Bo joined")
	a.Notify("Cy joined")
	if frames(a, 4*60); len(a.notices) != 1 || a.notices[0].text != "Bo joined" {
		t.Errorf("once the newer has had its time, there are %+v", a.notices)
	}
	if frames(a, 2*60); len(a.notices) != 0 {
		t.Errorf("in the end there are still %+v", a.notices)
	}
}

func TestANoticeStandsBelowAPlateForAsLongAsThatIsThere(t *testing.T) {
	a, _ := newApp(t.TempDir())
	defer a.Close()
	a.Notify("Invite copied. Send it to your friends.")
	for range 60 {
		a.KeepNoticesBelow(ui.Rect{Y: noticeTop, H: 72})
		frames(a, 1)
	}
	if y := a.notices[0].y; y < noticeTop+72 {
		t.Errorf("the notice lies on the plate, at %.0f", y)
	}
	if frames(a, 60); a.notices[0].y > noticeTop+1 {
		t.Errorf("with the plate gone, the notice stays at %.0f", a.notices[0].y)
	}
}

func TestClosingTheGameClosesEvenAScreenThatWasOnItsWay(t *testing.T) {
	a, _ := newApp(t.TempDir())
	popped, late := &blankScreen{}, &blankScreen{}
	a.Push(popped)
	a.Pop(popped)
	a.Pop(popped)
	a.Go(func(ctx context.Context) func() {
		<-ctx.Done()
		return func() { a.Push(late) }
	})
	frames(a, 1)
	if err := a.Close(); err != nil || popped.closed != 1 || late.closed != 1 {
		t.Errorf("closed %d and %d times, with %v", popped.closed, late.closed, err)
	}
}

func TestACrashOnAnyGoroutineLeavesAReportThatIsShownOnce(t *testing.T) {
	dir := t.TempDir()
	round := replaytest.Tower(t, 1, 1)
	if _, err := library.WriteNew(library.In(dir).Dir, "playing", replay.Extension, replay.EncodeFile(round)); err != nil {
		t.Fatal(err)
	}
	game := exec.Command(os.Args[0])
	game.Env = append(os.Environ(), crashDir+"="+dir)
	if game.Run() == nil {
		t.Fatal("the game did not crash")
	}
	for _, told := range []bool{true, false} {
		a, _ := newApp(dir)
		if err := a.WatchForCrashes(); err != nil {
			t.Fatal(err)
		}
		frames(a, 1)
		reports, _ := filepath.Glob(filepath.Join(dir, "reports", "crash-*.txt"))
		if len(reports) != 1 {
			t.Fatalf("the reports are %q", reports)
		}
		if text, _ := os.ReadFile(reports[0]); !strings.Contains(string(text), "the tower fell the wrong way") {
			t.Errorf("the report reads %q", text)
		}
		if file, err := library.Load(reports[0]); err != nil || file.Rounds[0].End() != round.End() {
			t.Errorf("the report does not hold the round that was being played: %v", err)
		}
		if d, ok := a.Front().(*Dialog); ok != told || ok && !strings.Contains(d.Text, reports[0]) {
			t.Errorf("in front is %+v", a.Front())
		}
		_ = a.Close()
	}
	_ = debug.SetCrashOutput(nil, debug.CrashOptions{}) // or Windows could not remove the folder
}

func TestSentence(t *testing.T) {
	for text, want := range map[string]string{
		"the host left":                "The host left.",
		"castle.json:3:1: w is -2":     "castle.json:3:1: w is -2.",
		"Élan. Try again.":             "Élan. Try again.",
		strings.Repeat("李", 1_000_000): strings.Repeat("李", 300) + "…" + strings.Repeat("李", 300) + ".",
	} {
		if got := Sentence(errors.New(text)); got != want {
			t.Errorf("got %.80q, want %.80q", got, want)
		}
	}
}
