package screens

import (
	"bytes"
	"image/gif"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"topple/game/clip"
	"topple/game/input"
	"topple/game/library"
	"topple/game/link"
	"topple/game/register"
	"topple/scenes"
	"topple/table"
	"topple/table/bot"
	"topple/table/replay"
	"topple/table/replay/replaytest"
)

func (p *player) viewer() *viewerScreen {
	p.t.Helper()
	p.sees("viewer")
	v := p.Front().(*viewerScreen)
	p.until("the survey", func() bool { return v.guide.Done && v.seeking == noSeek })
	return v
}

// exported waits for the one file that the player has saved to send.
func (p *player) exported(pattern string) []byte {
	p.t.Helper()
	p.sees("dialog")
	paths, _ := filepath.Glob(filepath.Join(p.Dir, "exports", pattern))
	if len(paths) != 1 {
		p.t.Fatalf("the exports are %v", paths)
	}
	data, _ := os.ReadFile(paths[0])
	return data
}

func (p *player) playFreely() {
	p.startSolo("Free play", scenes.Default().Label())
	p.wait(time.Second)
}

func TestAPastedLinkPlaysAndObeysItsControls(t *testing.T) {
	round := replaytest.Rush(t, 4)
	alone(t, func(t *testing.T, p *player) {
		p.pastes("look at this: <" + library.Link(round) + ">.")
		v := p.viewer()
		moves := func(what string, want int, do func()) {
			t.Helper()
			from := v.step()
			if do(); int(v.reel.View.Step-from) < want-max(want, 0)/20 || int(v.reel.View.Step-from) > want+max(want, 0)/20 {
				t.Errorf("%s moved %d steps, want %d", what, v.reel.View.Step-from, want)
			}
		}
		for speed, steps := range []int{30, 60, 120, 240, 480} {
			p.clickPart("Speed", speed, len(speeds))
			moves("two seconds at "+speedLabels[speed], steps, func() { p.wait(2 * time.Second) })
		}
		p.clickPart("Speed", usualSpeed, len(speeds))
		p.click("Pause")
		moves("a pause", 0, func() { p.wait(time.Second) })
		moves("Step forward", 1, func() { p.click("Step forward") })
		moves("the comma", -1, func() { p.tap(ebiten.KeyComma) })
		moves("the right arrow", 300, func() { p.tap(ebiten.KeyArrowRight) })
		p.looks("viewer-keys")
		moves("a gamepad's shoulder", 1, func() { p.tapPad(0, input.PadRB) })
		p.looks("viewer-pad")

		p.clickPart("Seek", 0, 1)
		if got, half := v.reel.View.Step, round.End().Step/2; got < half-10 || got > half+10 {
			t.Errorf("the middle of the bar is step %d of %d", got, round.End().Step)
		}
		p.click("Best shot")
		best, _ := v.guide.Best()
		p.until("the best shot's first block", func() bool { return v.step() > best.First })
		p.looks("viewer")
		p.tap(ebiten.KeyEnd)
		if v.playing || v.reel.Player.Table.RoundChecksum() != round.End().Sum {
			t.Error("the end is not the round's")
		}
		p.click("Copy link")
		if !strings.HasSuffix(p.hands.Clipboard, " "+library.Link(round)) {
			t.Errorf("the clipboard holds %q", p.hands.Clipboard)
		}
	})
}

func TestAReplayThatIsWrongNewerOrCutShortSaysSo(t *testing.T) {
	round := replaytest.Tower(t, 5, 40)
	whole := replay.EncodeFile(round)
	round.Checks = []replay.Check{{Step: round.End().Step, Sum: round.End().Sum + 1}}
	alone(t, func(t *testing.T, p *player) {
		p.pastes(library.Link(round))
		p.viewer()
		p.isTold("does not match its checksum")
		p.looks("viewer-wrong")

		p.drops(p.saveInLibrary("torn", whole[:len(whole)-3]))
		p.isTold("stops short")
		if v := p.viewer(); v.guide.Err != nil {
			t.Errorf("what is left of a torn file gives: %v", v.guide.Err)
		}

		p.pastes(link.Format(link.Replay, []byte{200, 1}))
		p.isTold("update the game")
		p.drops(p.saveInLibrary("letter", []byte("Dear Ann,")))
		p.isTold("is not a Topple replay")
	})
}

func TestTryThisShotHandsOverTheLauncherAndKeepsScore(t *testing.T) {
	round := replaytest.Tower(t, 1, 240)
	alone(t, func(t *testing.T, p *player) {
		p.pastes(library.Link(round))
		best, _ := p.viewer().guide.Best()
		p.click("Try this shot")
		p.sees("attempt")
		p.wait(time.Second)
		p.looks("attempt-aiming")
		s := p.Front().(*attemptScreen)
		if s.reel.View.Step != best.Step {
			t.Fatalf("the table is at step %d, and the shot was made at %d", s.reel.View.Step, best.Step)
		}

		p.tap(ebiten.KeySpace) // the very same throw
		p.until("the verdict", func() bool { return s.attempt.Over })
		if s.verdict() != "A tie" || best.Points == 0 {
			t.Errorf("the same throw won %d, and at first %d", s.attempt.Points, best.Points)
		}
		p.wait(time.Second)
		p.looks("attempt-over")

		p.click("Try again")
		p.pull(-1, 0) // off the back of the table
		p.release()
		p.until("the second verdict", func() bool { return s.attempt.Over })
		if s.attempt.Points != 0 || s.best != best.Points {
			t.Errorf("a miss won %d, and the best is %d", s.attempt.Points, s.best)
		}
		p.tap(ebiten.KeyEscape)
		if v := p.viewer(); v.round.Throws() != 1 || v.round.Entries[best.Entry] != round.Entries[best.Entry] {
			t.Error("trying changed the replay")
		}
	})
}

func TestALinkThatIsTooLongToClickIsOfferedAsAFile(t *testing.T) {
	round := replaytest.Tower(t, 300, 2)
	alone(t, func(t *testing.T, p *player) {
		p.pastes(library.Link(round))
		p.viewer()
		p.hands.Clipboard = ""
		p.click("Copy link")
		p.sees("dialog")
		p.looks("too-long")
		p.click("Save file")
		p.isTold("exports")
		file, err := replay.DecodeFile(p.exported("*.topple"))
		if err != nil || file.Rounds[0].End() != round.End() || p.hands.Clipboard != "" {
			t.Errorf("the file does not hold the round: %v", err)
		}
		p.looks("saved")
	})
}

func TestResultsPlayTheBestShotAndShareIt(t *testing.T) {
	alone(t, func(t *testing.T, p *player) {
		p.click("Play")
		p.sees("table")
		for think := bot.New(0, table.Hard, 1); p.screen() != "results"; p.wait(3 * time.Second) {
			// A copy of the table to think on comes from the replay.
			if round, err := p.currentTable().recorder.Current(t.Context()); err == nil {
				p.currentTable().session.Play(throwFor(t, think, round, p.view().Round))
			}
		}
		shot := &p.Front().(*resultsScreen).shot
		p.until("the best shot", func() bool { return shot.highlight != nil })
		p.until("its first block", func() bool { return shot.highlight.View.Step > shot.highlight.Shot.First })
		p.looks("results-shot")

		p.click("Copy link")
		file, err := library.Open(p.hands.Clipboard)
		if result := p.view().Result; err != nil || file.Rounds[0].End() != (replay.Check{Step: result.Steps, Sum: result.Checksum}) {
			t.Errorf("the link does not end as the round did: %v", err)
		}
		p.click("Save GIF")
		p.isTold("exports")
		if config, err := gif.DecodeConfig(bytes.NewReader(p.exported("*.gif"))); err != nil || config.Width != clip.Width {
			t.Errorf("the GIF is %d wide: %v", config.Width, err)
		}
		p.click("Close")
		p.click("Watch the replay")
		p.viewer()
	})
}

func throwFor(t *testing.T, b bot.Bot, round replay.Round, id table.RoundID) table.Move {
	player, err := replay.NewPlayer(round)
	if err != nil {
		t.Fatal(err)
	}
	for player.Step() < round.End().Step {
		player.Advance()
	}
	move := b.Think(player.Table)
	move.Round = id
	return move
}

func TestASettingClaimsLinksAndGivesThemUp(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("only on Linux can a claim be kept to a temporary folder")
	}
	for _, name := range []string{"HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME"} {
		t.Setenv(name, t.TempDir())
	}
	alone(t, func(t *testing.T, p *player) {
		p.click("Settings")
		p.sees("settings")
		p.looks("settings-links")
		for _, want := range []bool{true, false} {
			p.click("Open links in Topple")
			p.until("the desktop", func() bool { return !p.Busy() })
			if register.Claimed() != want {
				t.Errorf("claimed is not %v", want)
			}
		}
	})
}

func TestALinkThatTheDesktopHandsToTheRunningGameOpens(t *testing.T) {
	round := replaytest.Tower(t, 1, 60)
	alone(t, func(t *testing.T, p *player) {
		opened := make(chan string, 1)
		p.options.Opened = opened
		p.playFreely()
		opened <- library.Link(round)
		p.viewer()
		p.click("Back")
		p.sees("table")
	})
}

func TestAReplayPlaysWhileItLoadsAndASeekWaitsForIt(t *testing.T) {
	round := replaytest.Tower(t, 10, 60)
	alone(t, func(t *testing.T, p *player) {
		v, err := newViewer(round)
		if err != nil {
			t.Fatal(err)
		}
		v.surveying = true // as if the first slice took for ever
		p.showViewer(v)
		if p.wait(2 * time.Second); v.reel.View.Step < 110 {
			t.Errorf("after two seconds it is at step %d", v.reel.View.Step)
		}
		p.tap(ebiten.KeyEnd)
		p.looks("viewer-loading")
		if v.reel.View.Step > 130 {
			t.Error("the window's goroutine ran the round through by itself")
		}
		v.surveying = false
		if p.viewer(); v.reel.View.Step != round.End().Step {
			t.Errorf("once loaded, it is at step %d", v.reel.View.Step)
		}
	})
}

func TestAReplayThatIsPastedAtATableLeavesTheTableAlone(t *testing.T) {
	text := library.Link(replaytest.Tower(t, 1, 60))
	alone(t, func(t *testing.T, p *player) {
		p.pastes(text)
		p.viewer()
		p.play(choice{mode: scenes.Free})
		p.sees("table")
		p.pastes(text)
		if p.viewer(); p.currentTable() == nil {
			t.Error("the table was closed")
		}
	})
}
