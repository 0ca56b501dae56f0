package screens

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"topple/game/towers"
	"topple/scenes"
)

// saved waits for the disk, and returns the towers on it.
func (p *player) saved() []towers.Entry {
	p.t.Helper()
	p.until("the background work", func() bool { p.frames(1); return !p.Busy() })
	entries, err := towers.In(p.Dir).List()
	if err != nil {
		p.t.Fatal(err)
	}
	return entries
}

func (p *player) openTower(file towers.File) {
	p.t.Helper()
	p.sees("towers")
	p.saved()
	p.click(file.Name())
}

func TestATowerIsSavedSharedAndKeptByAFriend(t *testing.T) {
	alone(t, func(t *testing.T, ann *player) {
		ann.startBuilding()
		ann.click("Back")
		if ann.sees("towers"); len(ann.saved()) != 0 {
			t.Error("a tower was saved before its first edit")
		}
		ann.looks("towers-empty")
		ann.click("New tower")
		ann.sees("build")
		ann.buildGate()
		ann.clearInTest()
		ann.tap(ebiten.KeyT)
		ann.sees("build")
		built := ann.tower().Scene()
		ann.click("Back")
		ann.openTower(ann.saved()[0].File)
		ann.sees("tower")
		ann.looks("tower-mine")
		ann.click("Copy link")

		bo := newPlayer(t, t.TempDir(), "Bo")
		bo.pastes(ann.hands.Clipboard)
		bo.sees("tower")
		bo.looks("tower-link")
		save, _ := bo.control("Save to My towers")
		bo.click("Save to My towers")
		bo.isTold("Saved to My towers")
		bo.hands.Click(save.Center().Mul(bo.UI.Scale))
		if bo.frames(3); bo.screen() != "tower" {
			t.Errorf("a double click on Save leads to the %s screen", bo.screen())
		}
		if kept, err := bo.saved()[0].File.Load(); err != nil || kept.Hash() != built.Hash() {
			t.Errorf("Bo kept another tower (%v)", err)
		}

		ann.click("Edit")
		ann.sees("build")
		ann.clickPlan(5, 5)
		ann.click("Back")
		if edited, err := ann.saved()[0].File.Load(); err != nil || len(ann.saved()) != 1 || len(edited.Bodies) != len(built.Bodies)+1 || edited.Par != 0 {
			t.Errorf("want the one tower with one more block and no par (%v)", err)
		}
	})
}

func TestStartingFromASceneMakesATowerOfOnesOwn(t *testing.T) {
	alone(t, func(t *testing.T, p *player) {
		castle := scenes.All()[1]
		before := castle.Hash()
		p.click("Build")
		p.click("Start from a scene")
		p.sees("starts")
		p.looks("starts")
		p.click(castle.Label())
		p.sees("build")
		p.clickPlan(7, 6)
		p.looks("build-castle")
		p.click("Back")
		if mine, err := p.saved()[0].File.Load(); err != nil || len(mine.Bodies) != len(castle.Bodies)+1 || castle.Hash() != before {
			t.Errorf("want a copy with one more block, and the castle as it was (%v)", err)
		}
	})
}

func TestDeletingAsksFirstAndDamageIsLeftAlone(t *testing.T) {
	alone(t, func(t *testing.T, p *player) {
		folder := towers.In(p.Dir)
		good, bad := folder.NewFile(), towers.File(filepath.Join(string(folder), "broken.json"))
		half := scenes.Default().Encode()[:300]
		if good.Save(scenes.Default()) != nil || os.WriteFile(string(bad), half, 0o600) != nil {
			t.Fatal("the towers could not be written")
		}
		p.click("Build")
		p.sees("towers")
		p.saved()
		p.looks("towers-damaged")
		p.openTower(bad)
		p.sees("dialog")
		p.looks("tower-damaged")
		p.tap(ebiten.KeyEnter)

		p.openTower(good)
		for _, key := range []ebiten.Key{ebiten.KeyEnter, ebiten.KeyEscape} {
			p.click("Delete")
			p.sees("dialog")
			p.tap(key)
			if p.sees("tower"); len(p.saved()) != 2 {
				t.Fatalf("%v at the question deleted the tower", key)
			}
		}
		p.click("Delete")
		p.sees("dialog")
		p.looks("tower-delete")
		p.click("Delete")
		p.sees("towers")
		if left, _ := os.ReadFile(string(bad)); len(p.saved()) != 1 || !slices.Equal(left, half) {
			t.Errorf("want only the damaged file left, as it was; there are %v", p.saved())
		}
	})
}

// blockTowers puts a file where the towers' folder should be, and returns its path.
func blockTowers(t *testing.T, p *player) string {
	blocker := string(towers.In(p.Dir))
	if err := os.WriteFile(blocker, nil, 0o600); err != nil {
		t.Fatal(err)
	}
	return blocker
}

func TestAFolderThatCannotBeWrittenIsReportedOnce(t *testing.T) {
	alone(t, func(t *testing.T, p *player) {
		p.startBuilding()
		blocker := blockTowers(t, p)
		p.clickPlan(0, 5)
		p.isTold("not being saved")
		p.looks("build-not-saved")
		p.click("OK")
		p.sees("build")
		p.clickPlan(1, 5)
		p.wantPieces(3)
		p.sees("build")
		_ = os.Remove(blocker)
		p.click("Back")
		if tower, err := p.saved()[0].File.Load(); err != nil || len(tower.Bodies) != 4 {
			t.Errorf("leaving did not save the tower (%v)", err)
		}
	})
}

// keepMany fills My towers with built-in scenes, all under the same few names.
func keepMany(t testing.TB, dir string, count int) {
	folder := towers.In(dir)
	_ = os.MkdirAll(string(folder), 0o700)
	files := make([][]byte, len(scenes.All()))
	for i, scene := range scenes.All() {
		files[i] = scene.Encode()
	}
	for i := range count {
		if err := os.WriteFile(filepath.Join(string(folder), fmt.Sprint(i, ".json")), files[i%len(files)], 0o600); err != nil {
			t.Fatal(err)
		}
	}
}

func TestHundredsOfTowersAreReadOnlyAsTheyComeIntoView(t *testing.T) {
	alone(t, func(t *testing.T, p *player) {
		keepMany(t, p.Dir, 500)
		p.click("Build")
		p.sees("towers")
		entries, list := p.saved(), p.Front().(*towersScreen)
		if len(list.entries) != 500 || len(list.cards) > 30 {
			t.Errorf("%d towers are listed, and %d were read", len(list.entries), len(list.cards))
		}
		p.looks("towers-many")
		const rows, columns = 12, 4
		p.taps(rows, ebiten.KeyArrowDown)
		p.wait(time.Second)
		if want := entries[rows*columns-len(list.starts)].File.Name(); p.UI.Focused() != want {
			t.Errorf("%d rows down the focus is on %s; want %s", rows, p.UI.Focused(), want)
		}
	})
}

func TestEditingNeverStripsAFileThatWasWrittenByHand(t *testing.T) {
	alone(t, func(t *testing.T, p *player) {
		scene, file := scenes.Default().Clone(), towers.In(p.Dir).NewFile()
		scene.Hint, scene.Bodies[2].ID = "Aim low.", "keystone"
		if err := file.Save(scene); err != nil {
			t.Fatal(err)
		}
		p.click("Build")
		p.openTower(file)
		p.sees("tower")
		p.looks("tower-by-hand")
		if _, offered := p.control("Edit"); offered {
			t.Error("the file is offered for editing in place")
		}
		p.click("Edit a copy")
		p.sees("build")
		p.clickPlan(7, 6)
		p.click("Back")
		if left, err := file.Load(); len(p.saved()) != 2 || err != nil || left.Hash() != scene.Hash() {
			t.Errorf("want the file as it was, and a copy beside it (%v)", err)
		}
	})
}

func TestATowerThatCannotBeSavedOnLeavingIsNotLost(t *testing.T) {
	alone(t, func(t *testing.T, p *player) {
		p.startBuilding()
		blocker := blockTowers(t, p)
		p.clickPlan(0, 5)
		p.click("OK")
		p.sees("build")
		built := p.tower().Scene()
		p.click("Back")
		p.click("OK")
		p.sees("tower")
		_ = os.Remove(blocker)
		p.click("Save to My towers")
		if kept, err := p.saved()[0].File.Load(); err != nil || kept.Hash() != built.Hash() {
			t.Errorf("another tower was kept (%v)", err)
		}
	})
}

func TestTheWheelScrollsAwayFromTheTowerLastOpened(t *testing.T) {
	alone(t, func(t *testing.T, p *player) {
		keepMany(t, p.Dir, 100)
		p.click("Build")
		p.sees("towers")
		entries := p.saved()
		p.openTower(entries[0].File)
		p.sees("tower")
		p.click("Back")
		p.sees("towers")
		p.hands.Next.Cursor = p.UI.Px(p.UI.Bounds).Center()
		for range 80 {
			p.hands.Next.Wheel = -1
			p.frames(2)
		}
		p.wait(time.Second)
		if _, seen := p.control(entries[len(entries)-1].File.Name()); !seen {
			t.Error("the wheel does not get to the end of the list")
		}
	})
}
