package screens

import (
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/hajimehoshi/ebiten/v2"

	"topple/game/input"
	"topple/game/link"
	"topple/game/settings"
	"topple/predict"
	"topple/scenes"
	"topple/table"
)

func TestMenusFitEveryWindow(t *testing.T) {
	alone(t, func(t *testing.T, p *player) {
		p.sees("title")
		p.looks("title")
		for _, page := range []string{"Host", "Join", "Settings"} {
			p.click(page)
			p.sees(strings.ToLower(page))
			p.looks(p.screen())
			p.click("Back")
		}
		p.click("Settings")
		p.click("Controls")
		p.sees("controls")
		p.looks("controls")
		p.tap(ebiten.KeyEscape)
		p.tapPad(0, input.PadDown, input.PadA)
		p.looks("keyboard")
		p.tapPad(0, input.PadB, input.PadB)
		p.click("Solo")
		for _, mode := range []string{"Demolition", "Rush"} {
			p.chooseMode(mode)
			p.wait(time.Second / 2)
			p.looks("choose-" + mode)
		}
	})
}

// wantAllReachable wanders with the D-pad until the focus has been on every control in view, but for
// those whose work a gamepad does with B or by moving the focus.
func (p *player) wantAllReachable() {
	p.t.Helper()
	missing := maps.Collect(p.UI.Controls())
	delete(missing, "Back")
	delete(missing, "Scroll")
	ways := []input.PadButton{input.PadUp, input.PadDown, input.PadLeft, input.PadRight}
	random := rand.New(rand.NewPCG(1, 2))
	for step := 0; len(missing) > 0; step++ {
		if step == 5000 {
			p.t.Fatalf("on the %s screen a gamepad does not reach %q", p.screen(), slices.Sorted(maps.Keys(missing)))
		}
		delete(missing, p.UI.Focused())
		if way := random.IntN(len(ways)); way < 2 || p.UI.Focused() != "Mode" { // sideways there lists other scenes
			p.hands.TapPad(0, ways[way])
			p.frames(1)
		}
	}
}

func TestAGamepadReachesEveryControl(t *testing.T) {
	alone(t, func(t *testing.T, p *player) {
		p.wantAllReachable()
		for _, page := range []string{"Host", "Join", "Settings", "Solo"} {
			p.click(page)
			p.wantAllReachable()
			p.tapPad(0, input.PadB)
			p.sees("title")
		}
		p.click("Solo")
		p.chooseMode("Rush")
		p.wantAllReachable()
		p.chooseMode("Free play")
		p.click(scenes.Default().Label())
		p.sees("table")
		p.tapPad(0, input.PadStart)
		p.wantAllReachable()
		p.click("Players")
		p.click("Add bot")
		p.click("Add bot")
		p.wantAllReachable()
	})
}

func TestThreeLevelsAreOpenAtATime(t *testing.T) {
	l := ladder{bests: map[string]settings.Best{"b": {Stars: 1}, "g": {Stars: 3}}}
	for _, name := range "abcdefg" {
		l.levels = append(l.levels, &scenes.Scene{Name: string(name)})
	}
	open := ""
	for level, scene := range l.levels {
		if l.open(level) {
			open += scene.Name
		}
	}
	next, _ := l.next()
	if after, _ := l.after(3); open != "abcdg" || next != 0 || after != 6 || l.totalStars() != 4 {
		t.Errorf("open: %s; next: %d; after the fourth: %d; stars: %d", open, next, after, l.totalStars())
	}
}

// clearLevel throws at the gold until the level ends.
func (p *player) clearLevel() {
	p.t.Helper()
	p.within(time.Minute, "the level to end", func() bool {
		view := p.view()
		gold := slices.IndexFunc(view.Bodies, func(b table.BodyView) bool { return !b.Thrown && b.Material == scenes.Gold && !b.Fallen })
		if seat := &view.Seats[0]; gold >= 0 && seat.Refusal == nil {
			p.throwAim(0, seat.Launcher.AimAt(p.aim().Height, view.Queue[0], view.Bodies[gold].Position))
			p.wait(3 * time.Second)
		}
		return p.screen() == "results"
	})
}

func TestPlayStartsTheLadderAndAClearIsSaved(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		dir, first := t.TempDir(), scenes.Ladder()[0]
		p := newPlayer(t, dir, "Ann")
		p.click("Play")
		p.sees("table")
		if view := p.view(); view.Mode != scenes.Demolition || view.Scene != first {
			t.Fatalf("Play starts %v on %s", view.Mode, view.Scene.Name)
		}
		p.looks("demolition")
		for range first.Stock {
			p.until("the reload", func() bool { return p.view().Seats[0].Refusal == nil })
			p.pull(-0.1, 0) // backwards, off the table
			p.release()
		}
		p.sees("results")
		if p.looks("level-failed"); len(p.Settings.Get().Bests) != 0 {
			t.Errorf("a failure was saved: %v", p.Settings.Get().Bests)
		}
		p.tap(ebiten.KeyR)
		p.sees("table")
		p.clearLevel()
		p.wait(2 * time.Second)
		p.looks("level-cleared")
		p.tap(ebiten.KeyEnter)
		p.until("the next level", func() bool { return p.view().Scene == scenes.Ladder()[1] })
		p.quit()

		p = newPlayer(t, dir, "Ann")
		p.tap(ebiten.KeyEnter)
		if p.sees("table"); p.view().Scene != scenes.Ladder()[1] {
			t.Errorf("the next day Play starts %s", p.view().Scene.Name)
		}
	})
}

func TestPauseStopsASoloMatch(t *testing.T) {
	alone(t, func(t *testing.T, p *player) {
		p.startSolo("Rush", "Mixed cup")
		if seated := p.currentTable().seated().Count(); seated != 4 {
			t.Errorf("%d are seated, want the player and three bots", seated)
		}
		p.looks("countdown")
		for _, pause := range []func(){func() { p.tap(ebiten.KeyEscape) }, func() { p.hands.Next.Unfocused = true }} {
			pause()
			p.sees("pause")
			step := p.view().Step
			if p.wait(2 * time.Second); p.view().Step != step {
				t.Errorf("the paused table ran %d steps", p.view().Step-step)
			}
			p.looks("pause")
			p.click("Resume")
			p.until("play to go on", func() bool { return p.view().Step > step })
		}
	})
}

// briefCup returns a scene file whose Rush rounds take a few seconds.
func briefCup(t *testing.T) string {
	scene := scenes.Default().Clone()
	scene.Name, scene.Title, scene.Modes = "brief", "Brief Encounter", []scenes.Mode{scenes.Rush}
	scene.Rules.Rush.Waves, scene.Rules.Rush.Wave = 1, 5
	path := filepath.Join(t.TempDir(), "brief.json")
	if err := os.WriteFile(path, scene.Encode(), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestACupOnADroppedSceneEndsOnThePodium(t *testing.T) {
	inFreePlay(t, func(t *testing.T, p *player) {
		p.click("Players")
		p.clickPart("Bot's level", 0, len(botLevels))
		p.click("Add bot")
		p.drops(briefCup(t))
		p.sees("tower")
		p.looks("dropped-scene")
		p.click("Rush")
		p.dt = time.Second / 10
		for round := 1; round <= 5; round++ {
			p.until("a throw to be allowed", func() bool { return p.screen() == "table" && p.view().Seats[0].Refusal == nil })
			p.throwAim(0, table.AimOf(10, 1, 0))
			p.until("the results", func() bool { return p.screen() == "results" })
			if certain := &p.currentTable().frame.Certain; certain.Cup.Played != round {
				t.Fatalf("round %d's results are up when %d are certain", round, certain.Cup.Played)
			}
			p.wait(time.Second)
		}
		p.sees("podium")
		p.click("Rematch")
		if p.sees("table"); p.view().Cup.Played != 0 || p.view().Scene.Label() != "Brief Encounter" {
			t.Errorf("the rematch is round %d on %s", p.view().Cup.Played, p.view().Scene.Label())
		}
	})
}

func TestAFullTableFitsEveryWindow(t *testing.T) {
	if *picturesDir == "" {
		t.Skip("seven bots take long to play two cups; give -pictures")
	}
	for _, mode := range []string{"Rush", "Siege"} {
		alone(t, func(t *testing.T, p *player) {
			p.options.Name = "Maximiliana Wolkenstein-Ōkubo 李"
			p.click("Solo")
			p.chooseMode(mode)
			p.clickPart("Bots", map[string]int{"Rush": 3, "Siege": 1}[mode], len(botCounts))
			p.click("Mixed cup")
			p.sees("table")
			p.wait(9 * time.Second)
			p.pull(0.7, 0.3)
			p.looks(mode)
			p.release()
			p.dt = time.Second / 10
			for _, screen := range []string{"results", "podium"} {
				p.within(10*time.Minute, screen, func() bool { return p.screen() == screen && p.Age() > 2 })
				p.looks(mode + "-" + screen)
			}
		})
	}
}

func TestWhatDoesNotOpenSaysWhy(t *testing.T) {
	alone(t, func(t *testing.T, p *player) {
		p.pastes("hello")
		p.isTold("no Topple link")
		tower := link.Format(link.Scene, scenes.Default().Pack())
		p.pastes(tower[:len(tower)/2])
		p.isTold("cut short")
		p.sees("dialog")
		p.looks("failure")
		p.click("OK")
		p.drops(filepath.Join(t.TempDir(), "gone.json"))
		p.isTold("gone.json")
		p.click("OK")
		p.click("Settings") // a link opens even from a field
		p.pastes("Look at this: <" + tower + ">.")
		if p.sees("table"); !p.view().Custom || p.Name() != "Ann" {
			t.Errorf("custom: %v; the name is %q", p.view().Custom, p.Name())
		}
	})
}

func TestSettingsTakeEffectAndLast(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		dir := t.TempDir()
		if err := os.WriteFile(filepath.Join(dir, settings.FileName), []byte("{oops"), 0o600); err != nil {
			t.Fatal(err)
		}
		p := newPlayer(t, dir, "")
		p.isTold("settings-damaged-1.json")
		p.click("OK")
		p.startSolo("Free play", scenes.Default().Label())
		p.click("Menu")
		p.click("Settings")
		p.click("Your name")
		p.write("Zoë ")
		p.pastes("李")
		p.clickPart("Volume", 0, 100)
		p.click("Reduced motion")
		p.click("Prediction")
		p.tap(ebiten.KeyF11)
		p.clickPart("Interface scale", 4, len(scales))
		p.tap(ebiten.KeyEscape)
		p.tap(ebiten.KeyEscape)
		p.until("the new name at the table", func() bool { return p.view().Seats[0].Name == "Zoë 李" })
		if p.UI.Scale != 1.25 || !p.currentTable().stage.ReducedMotion {
			t.Errorf("the scale is %v, and reduced motion %v", p.UI.Scale, p.currentTable().stage.ReducedMotion)
		}
		p.quit()
		want := settings.Default()
		want.Name, want.Volume, want.Scale, want.ReducedMotion, want.Predict, want.Fullscreen = "Zoë 李", 0, 125, true, false, true
		if diff := cmp.Diff(want, newPlayer(t, dir, "").Settings.Get()); diff != "" {
			t.Error(diff)
		}
	})
}

func TestARepairLeavesAReportAndSaysWhere(t *testing.T) {
	inFreePlay(t, func(t *testing.T, p *player) {
		p.currentTable().faults <- predict.Fault{Step: 120, Wrong: 1, Right: 2, Difference: "body 7: vx"}
		p.currentTable().session.Close() // as the third repair that fails ends it
		p.isTold(p.ReportsDir())
		reports, _ := filepath.Glob(filepath.Join(p.ReportsDir(), "repair-*.txt"))
		if len(reports) != 1 {
			t.Fatalf("the reports are %q", reports)
		}
		if text, _ := os.ReadFile(reports[0]); !strings.Contains(string(text), "body 7: vx") {
			t.Errorf("the report reads %q", text)
		}
	})
}

func TestBotsThatCameForACupGoWithIt(t *testing.T) {
	alone(t, func(t *testing.T, p *player) {
		change := func(mode, tile string, want int, choose func()) {
			t.Helper()
			p.click("Menu")
			p.click("Choose a game")
			p.chooseMode(mode)
			choose()
			p.click(tile)
			if p.sees("table"); p.currentTable().seated().Count() != want {
				t.Fatalf("%s has %d players, want %d", mode, p.currentTable().seated().Count(), want)
			}
		}
		p.startSolo("Rush", "Mixed cup")
		p.click("Menu")
		p.click("Back to Free play")
		p.until("the player to be alone in Free play", func() bool { return p.view().Mode == scenes.Free && p.currentTable().seated().Count() == 1 })
		change("Rush", "Mixed cup", 4, func() {})
		change("Demolition", "1. "+scenes.Ladder()[0].Label(), 1, func() {})
		change("Rush", "Mixed cup", 4, func() {})
		change("Siege", "Mixed cup", 2, func() { p.clickPart("Bots", 0, len(botCounts)) })
		change("Free play", scenes.Default().Label(), 1, func() {})

		p.click("Players")
		p.click("Add bot") // one that the player asked for stays
		p.click("Back")
		change("Rush", "Mixed cup", 2, func() {})
		change("Free play", scenes.Default().Label(), 2, func() {})
	})
}

func TestTheMenuShowsTheNetworkFigures(t *testing.T) {
	inFreePlay(t, func(t *testing.T, p *player) {
		p.click("Menu")
		p.click("Network figures")
		if p.sees("table"); !p.figures {
			t.Error("the panel is not up")
		}
	})
}
