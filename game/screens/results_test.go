package screens

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"topple/table"
)

func (p *player) verdict() string {
	title, _ := p.Front().(*resultsScreen).outcome.heading()
	return title
}

func TestAWinnerWhoLeavesHasStillWon(t *testing.T) {
	inFreePlay(t, func(t *testing.T, p *player) {
		p.drops(briefCup(t))
		p.click("Rush") // against a bot, and the player never throws
		p.dt = time.Second / 10
		p.until("the bot to win a round", func() bool { return p.screen() == "results" && p.view().Winners == 1<<1 })
		p.currentTable().session.Play(table.RemoveBot(1))
		p.until("the bot to leave", func() bool { return !p.view().Seats[1].Seated })
		if verdict := p.verdict(); verdict != "Bolt wins the round" {
			t.Errorf("the results say %q", verdict)
		}
	})
}

func TestThePodiumStaysAsItWasWhenTheWinnerLeaves(t *testing.T) {
	inFreePlay(t, func(t *testing.T, p *player) {
		p.drops(briefCup(t))
		p.click("Rush")
		p.dt = time.Second / 4
		p.within(2*time.Minute, "the podium", func() bool { return p.screen() == "podium" })
		p.currentTable().session.Play(table.RemoveBot(1))
		p.until("the bot to leave", func() bool { return !p.view().Seats[1].Seated })
		if o := p.Front().(*podiumScreen).outcome; o.verdict("the cup") != "Bolt wins the cup" || len(o.Standings) != 2 {
			t.Errorf("%d stand under %q", len(o.Standings), o.verdict("the cup"))
		}
	})
}

func TestASideWhoseEnemiesLeaveWinsTheSiege(t *testing.T) {
	alone(t, func(t *testing.T, p *player) {
		p.startSolo("Siege", "Mixed cup")
		p.currentTable().session.Play(table.RemoveBot(1), table.RemoveBot(3))
		if p.sees("results"); p.verdict() != "Your side wins the round!" {
			t.Errorf("the results say %q", p.verdict())
		}
		if _, note := p.Front().(*resultsScreen).outcome.heading(); !strings.HasSuffix(note, "the other side has gone") {
			t.Errorf("the win is explained as %q", note)
		}
	})
}

func TestResultsDoNotFlashOnTheWayToAnotherLevel(t *testing.T) {
	alone(t, func(t *testing.T, p *player) {
		p.click("Play")
		p.sees("table")
		p.clearLevel()
		p.click("Levels")
		p.click(p.Front().(*chooseScreen).offers[1].label)
		p.sees("table")
		if shown := strings.Count(p.log.String(), "name=results"); shown != 1 {
			t.Errorf("the results came up %d times", shown)
		}
	})
}

func TestTheMouseReachesTheMenuBetweenACupsRounds(t *testing.T) {
	inFreePlay(t, func(t *testing.T, p *player) {
		p.drops(briefCup(t))
		p.click("Rush")
		p.sees("results")
		if _, there := p.control("Menu"); !there {
			t.Fatal("the results have no Menu button")
		}
		p.click("Menu")
		p.sees("pause")
	})
}

func TestALateThrowOpensNothingBetweenACupsRounds(t *testing.T) {
	inFreePlay(t, func(t *testing.T, p *player) {
		p.drops(briefCup(t))
		p.click("Rush")
		p.sees("results")
		p.until("the best shot", func() bool { _, there := p.control("Copy link"); return there })
		p.wait(time.Second)
		if p.tap(ebiten.KeySpace); p.Busy() || p.screen() != "results" || p.hands.Clipboard != "" {
			t.Fatalf("Space chose %q", p.UI.Focused())
		}
		p.tap(ebiten.KeyUp)
		p.tap(ebiten.KeySpace)
		p.sees("viewer")
	})
}

func TestAFriendWhoWaitsForTheLeaderStaysThroughALateThrow(t *testing.T) {
	t.Parallel()
	ann, bo := newPlayer(t, t.TempDir(), "Ann"), newPlayer(t, t.TempDir(), "Bo")
	bo.acceptInvite(ann.hostTable().String(), "Join")
	bo.sees("table")
	ann.isTold("Bo joined")
	ann.drops(giveaway(t))
	ann.click("Demolition")
	ann.until("Ann's turn", func() bool { return ann.view().Turn == 0 && ann.view().Seats[0].Refusal == nil })
	bo.until("the level", func() bool { return bo.view().Turn == 0 })
	if own, other := ann.currentTable().whoseTurn(0), bo.currentTable().whoseTurn(0); own != "Your turn" || other != "Ann's turn" {
		t.Errorf("Ann reads %q and Bo %q", own, other)
	}
	bo.sees("results")
	bo.until("keys to count", func() bool { return bo.Age() > 1 })
	bo.looks("results-guest")
	if bo.tap(ebiten.KeySpace); bo.screen() != "results" {
		t.Fatalf("Space took Bo to the %s screen", bo.screen())
	}
	if bo.tap(ebiten.KeyRight); bo.UI.Focused() == "" {
		t.Error("the arrows do not reach the buttons")
	}
}

// giveaway writes a level whose gold falls by itself.
func giveaway(t *testing.T) string {
	const level = `{"modes": ["demolition"], "stock": ["wooden"], "par": 1, "bodies": [
		{"material": "table", "y": -0.5, "w": 20, "h": 1},
		{"material": "plinth", "y": 0.75, "w": 1.5},
		{"material": "gold", "x": 2, "y": 9}]}`
	path := filepath.Join(t.TempDir(), "giveaway.json")
	if err := os.WriteFile(path, []byte(level), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}
