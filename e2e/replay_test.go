package e2e

import (
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"

	"topple/game/library"
	"topple/game/link"
	"topple/table/replay"
	"topple/table/replay/replaytest"
)

func sumOf(round replay.Round) string { return fmt.Sprintf("%016x", round.End().Sum) }

func TestReplayCommands(t *testing.T) {
	round := replaytest.Tower(t, 3, 30)
	wrong := round
	wrong.Checks = []replay.Check{{Step: round.End().Step}}
	two := replay.EncodeFile(replaytest.Tower(t, 1, 1), round)
	damaged := slices.Clone(two)
	damaged[len(two)-6]++
	testscript.Run(t, testscript.Params{
		Dir: "testdata/replay",
		Setup: func(env *testscript.Env) (err error) {
			env.Vars = append(env.Vars,
				"PATH="+filepath.Dir(topple), "STEPS="+fmt.Sprint(round.End().Step), "SUM="+sumOf(round),
				"LINK="+library.Link(round), "WRONG_LINK="+library.Link(wrong), "CUT_LINK="+library.Link(round)[:60],
				"NEWER_LINK="+link.Format(link.Replay, []byte{200, 1}))
			for name, data := range map[string][]byte{"two": two, "torn": two[:len(two)-2], "damaged": damaged} {
				err = errors.Join(err, os.WriteFile(filepath.Join(env.WorkDir, name+replay.Extension), data, 0o600))
			}
			return err
		},
	})
}

type verifyReport struct {
	Steps, Throws int
	Matches       bool
}

func verify(t *testing.T, linkOrFile string) (report verifyReport) {
	t.Helper()
	p := start(t, nil, topple, "replay", linkOrFile, "--verify", "--json")
	if err := errors.Join(p.wait(patience), json.Unmarshal([]byte(p.stdout.String()), &report)); err != nil || !report.Matches {
		t.Fatalf("%s does not verify: %v", linkOrFile, err)
	}
	return report
}

func TestALateBotsLinkHoldsTheWholeRoundAndNothingOfTheTable(t *testing.T) {
	relay := startRelay(t)
	to := relay.newInvite()
	first := startBot(t, to, "--open", "--throws-per-second=3")
	relay.awaitMembers(1)
	time.Sleep(2 * time.Second)
	late := startBot(t, to, "--seconds=3")
	made := late.report().ThrowsMade
	var report struct{ Replay string }
	if err := json.Unmarshal([]byte(late.stdout.String()), &report); err != nil {
		t.Fatal(err)
	}
	finish(first)
	if got := verify(t, report.Replay); got.Steps < 4*60 || got.Throws < made+5 {
		t.Errorf("its link has %+v, and the late bot alone threw %d", got, made)
	}
	found, _ := link.Find(report.Replay)
	if payload := string(found.Data); strings.Contains(payload, string(to.Code)) || strings.Contains(payload, "127.0.0.1") {
		t.Errorf("the link holds %q", payload)
	}
	for _, b := range []*bot{first, late} {
		if left, _ := os.ReadDir(homeOf(b.cmd.Env)); len(left) > 0 {
			t.Errorf("a bot left %v", left)
		}
	}
}

// homeOf returns the HOME that counts in an environment, which is the last.
func homeOf(env []string) (home string) {
	for _, variable := range env {
		if value, is := strings.CutPrefix(variable, "HOME="); is {
			home = value
		}
	}
	return home
}

func TestAWindowThatIsKilledLosesAtMostASecondOfItsReplay(t *testing.T) {
	w := openWindow(t)
	w.click("Play")
	w.sees("table")
	w.await("check", func(l logLine) bool { return l.Step >= 120 })
	w.pull(-0.5, 0.5) // a miss, so that the round goes on
	thrownBy := w.latest("check").Step
	w.await("check", func(l logLine) bool { return l.Step >= thrownBy+180 })
	w.game.kill()

	saved, err := library.In(filepath.Join(homeOf(w.env), ".config", "topple")).List()
	if err != nil || len(saved) != 1 {
		t.Fatalf("it saved %v: %v", saved, err)
	}
	// The level began a few steps after the table did, which only counts against the replay.
	if got, last := verify(t, saved[0].Path), w.latest("check").Step; got.Throws != 1 || got.Steps < last-60 {
		t.Errorf("the replay has %+v, and the table had passed step %d", got, last)
	}
}

// registered returns a desktop on which a copy of the game, in a folder of some name, has claimed its links.
func registered(t *testing.T, folder string) *desktop {
	if runtime.GOOS != "linux" {
		t.Skip("xdg-open is Linux's")
	}
	need(t, "xdg-open", "xdg-mime", "gio", "update-mime-database", "desktop-file-validate", "setsid")
	d := newDesktop(t, image.Pt(800, 560))
	// With no desktop named, xdg-open looks for the program itself. It has no browser to fall back on.
	d.env = append(d.env, "TOPPLE_LOG=1", "XDG_CURRENT_DESKTOP=X-Generic", "DBUS_SESSION_BUS_ADDRESS=disabled:", "BROWSER=false")
	program := filepath.Join(t.TempDir(), folder, "topple")
	if err := errors.Join(os.Mkdir(filepath.Dir(program), 0o700), os.Link(topple, program)); err != nil {
		t.Fatal(err)
	}
	d.run(program, "register")
	d.run("desktop-file-validate", filepath.Join(homeOf(d.env), ".local/share/applications/topple.desktop"))
	return d
}

// opens has the desktop open something, and returns the game's window. The opener and all that it starts
// are a process group, which ends with the test.
func (d *desktop) opens(opener ...string) *window {
	w := &window{desktop: d, game: start(d.t, d.env, "setsid", append([]string{"sh", "-c", `"$@"; sleep 600`, "sh"}, opener...)...)}
	d.t.Cleanup(func() {
		_ = start(d.t, nil, "sh", "-c", fmt.Sprint("kill -KILL -", w.game.cmd.Process.Pid)).wait(patience)
	})
	return w
}

// wantPlaying waits for the viewer to play a round by itself, from its start to its end.
func (w *window) wantPlaying(round replay.Round) {
	w.t.Helper()
	w.await("controls", func(l logLine) bool { _, playing := l.At["Pause"]; return l.Screen == "viewer" && playing })
	w.await("replay", func(l logLine) bool { return l.Sum == sumOf(round) })
	w.screenshot("viewer")
	w.await("controls", func(l logLine) bool { _, ended := l.At["Play"]; return l.Screen == "viewer" && ended })
}

func TestXDGOpenOfAReplayLinkPlaysItInAWindow(t *testing.T) {
	d, round := registered(t, "My Games"), replaytest.Tower(t, 1, 30)
	w := d.opens("xdg-open", library.Link(round))
	w.wantPlaying(round)
	w.click("Copy link")
	eventually(t, windowPatience, "the link on the clipboard", func() bool { return strings.HasSuffix(d.clipboard(), library.Link(round)) })

	d.run(topple, "register", "--undo")
	if handler := d.run("xdg-mime", "query", "default", "x-scheme-handler/topple"); handler != "" {
		t.Errorf("after the undo, links go to %s", handler)
	}
}

func TestXDGOpenOfAnInviteAsksInAWindowAndThenReachesTheTable(t *testing.T) {
	d, relay := registered(t, "games"), startRelay(t)
	to := relay.newInvite()
	startBot(t, to, "--open")
	relay.awaitMembers(1)
	w := d.opens("xdg-open", to.String())
	if w.sees("dialog"); relay.metric("topple_members") != 1 {
		t.Error("it connected without asking")
	}
	w.click("Join")
	w.sees("table")
	relay.awaitMembers(2)
}

func TestADoubleClickOnAReplayFilePlaysItInAWindow(t *testing.T) {
	d, round := registered(t, "games"), replaytest.Tower(t, 1, 30)
	path, err := library.WriteNew(t.TempDir(), "Ann's best shot", replay.Extension, replay.EncodeFile(round))
	if err != nil {
		t.Fatal(err)
	}
	d.opens("gio", "open", path).wantPlaying(round) // as GNOME's file manager does
}
