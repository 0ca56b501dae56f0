package screens

import (
	"strings"
	"testing"
	"time"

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
