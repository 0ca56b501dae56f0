package screens

import (
	"fmt"
	"os"
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"topple/game/library"
	"topple/table/replay"
	"topple/table/replay/replaytest"
)

func (p *player) savedReplays() []library.Saved {
	p.t.Helper()
	saved, err := p.library().List()
	if err != nil {
		p.t.Fatal(err)
	}
	return saved
}

func (p *player) saveInLibrary(name string, data []byte) string {
	p.t.Helper()
	path, err := library.WriteNew(p.library().Dir, name, replay.Extension, data)
	if err != nil {
		p.t.Fatal(err)
	}
	return path
}

func TestOnlyATableWithAThrowLeavesAFile(t *testing.T) {
	alone(t, func(t *testing.T, p *player) {
		p.wait(4 * time.Second) // the title's demo throws
		p.click("Replays")
		p.sees("replays")
		p.looks("replays-empty")
		p.tap(ebiten.KeyEscape)
		p.playFreely()
		p.click("Rebuild")
		p.wait(time.Second)
		if saved := p.savedReplays(); len(saved) != 0 {
			t.Fatalf("with no throw there is %v", saved)
		}

		p.clickTable(0, 4)
		p.wait(time.Second)
		file, err := library.Load(p.savedReplays()[0].Path)
		if err != nil || len(file.Rounds) != 1 || file.Rounds[0].Throws() != 1 {
			t.Fatalf("a second after the throw, the file has %d rounds: %v", len(file.Rounds), err)
		}

		p.click("Menu")
		p.sees("pause")
		p.looks("pause-replay")
		p.click("Watch the replay")
		if v := p.viewer(); v.guide.Err != nil || v.round.End().Step < file.Rounds[0].End().Step {
			t.Errorf("the round so far ends at step %d: %v", v.round.End().Step, v.guide.Err)
		}
	})
}

func TestTheListReadsOnlyWhatItShowsAndDeletesOnlyWhenAsked(t *testing.T) {
	const files = 2000
	rounds := []replay.Round{replaytest.Tower(t, 3, 60), replaytest.Rush(t, 4), replaytest.Rush(t, 8)}
	alone(t, func(t *testing.T, p *player) {
		for i := range files {
			data := replay.EncodeFile(rounds[0])
			switch {
			case i == 3:
				data = []byte("not a replay")
			case i < 16:
				data = replay.EncodeFile(rounds[i%3:]...)
			}
			at := time.Now().Add(-time.Duration(i) * 7 * time.Hour)
			if err := os.Chtimes(p.saveInLibrary(fmt.Sprint(i), data), at, at); err != nil {
				t.Fatal(err)
			}
		}
		p.click("Replays")
		p.sees("replays")
		s := p.Front().(*replaysScreen)
		p.until("the thumbnails", func() bool { p.frames(3); return !p.Busy() })
		if len(s.saved) != files || len(s.previews) == 0 || len(s.previews) > 20 || p.posters.Get(p.App, s.previews[s.saved[0].Path].round, 0, 0) == nil {
			t.Fatalf("it lists %d files and has read %d", len(s.saved), len(s.previews))
		}
		p.looks("replays")

		p.tap(ebiten.KeyEnter) // the focus starts on the newest
		p.sees("rounds")
		p.looks("rounds")
		p.click("2. " + sceneOf(&rounds[1]))
		if v := p.viewer(); v.round.End() != rounds[1].End() {
			t.Error("the second tile is not the second round")
		}
		p.tap(ebiten.KeyEscape)
		p.tap(ebiten.KeyEscape)

		p.click("Delete…")
		p.looks("replays-deleting")
		doomed := s.saved[1].Path
		p.click(s.labels[1])
		p.click("Keep it")
		if len(p.savedReplays()) != files {
			t.Fatal("a replay went without being asked to")
		}
		p.click(s.labels[1])
		p.click("Delete")
		p.until("the list to shorten", func() bool { return len(s.saved) == files-1 })
		if _, err := os.Stat(doomed); err == nil {
			t.Error("another file was deleted")
		}
	})
}

func TestAReplayThatLoadsAfterThePlayerWentBackStaysShut(t *testing.T) {
	round := replaytest.Tower(t, 1, 60)
	alone(t, func(t *testing.T, p *player) {
		p.saveInLibrary("one", replay.EncodeFile(round))
		p.click("Replays")
		p.sees("replays")
		p.hands.Tap(ebiten.KeyEnter, ebiten.KeyEscape) // the file cannot be read sooner than this
		if p.wait(time.Second); p.screen() != "title" {
			t.Errorf("the player went back to the title, and is on the %s screen", p.screen())
		}
	})
}
