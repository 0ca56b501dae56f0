package table

import (
	"slices"
	"testing"

	"topple/net/wire"
	"topple/physics"
	"topple/scenes"
)

func TestARushWaveGivesFourBallsAndLastPlaceABomb(t *testing.T) {
	r := newRoom(t, ann, bo)
	r.startOn(scenes.Rush, shelf(scenes.Gold, scenes.Wood))
	want(t, "the first stock", r.Stock(1), Stock{scenes.Wooden: 3, scenes.Iron: 1})
	r.throwAt(ann, 0, 2.25, scenes.Wooden)
	for range 4 {
		r.throw(bo, skyward, scenes.Wooden)
	}
	want(t, "a fifth throw", r.CanThrow(1), ErrNoBalls)
	r.runTo(Countdown)
	want(t, "the first wave's length", r.all(WaveEnded)[0].Step-r.all(WaveBegan)[0].Step, 15*second)
	want(t, "a throw between waves", r.CanThrow(0), ErrNotPlaying)
	want(t, "fresh towers", r.State.Round.Standing, Standing{Scoring: 2, Gold: 1})
	want(t, "the leader's stock", r.Stock(0), Stock{scenes.Wooden: 3, scenes.Rubber: 1})
	want(t, "last place's", r.Stock(1), Stock{scenes.Wooden: 3, scenes.Bomb: 1})
}

func TestLatePointsDoubleAndAnEmptiedWaveEndsEarly(t *testing.T) {
	r := newRoom(t, ann, bo)
	r.startOn(scenes.Rush, shelf(scenes.Gold))
	r.run(10 * second)
	r.throwAt(ann, 0, 2.25, scenes.Wooden)
	r.run(2 * second)
	want(t, "the score", r.State.Round.Scores[0], 10)
	want(t, "waves ended", len(r.all(WaveEnded)), 1)
}

func TestABallVanishesAfterFourSecondsInARound(t *testing.T) {
	r := newRoom(t, ann, bo)
	r.startOn(scenes.Rush, shelf(scenes.Wood))
	r.throw(ann, AimOf(-90, 0, 0), scenes.Wooden)
	r.run(5 * second)
	want(t, "steps that it was in the world", r.all(Vanished)[0].Step-r.all(Thrown)[0].Step+1, 4*second)
}

func TestSomeoneJoinsRushInMidWaveButCannotRestockBySittingAgain(t *testing.T) {
	r := newRoom(t, ann, bo)
	r.startOn(scenes.Rush, shelf(scenes.Wood))
	r.play(cy, Sit(0, "Cy"))
	r.throw(cy, skyward, scenes.Iron)
	r.play(cy, Stand(2), Sit(0, "Cy"))
	want(t, "the stock", r.Stock(2), Stock{scenes.Wooden: 3})
	want(t, "the reload", r.CanThrow(2), ErrReloading)
}

func TestARushCupRunsByItselfToThePodiumAndBackToTheLobby(t *testing.T) {
	scene := shelf(scenes.Gold)
	scene.Rules.Rush.Waves = 1
	r := newRoom(t, ann, bo, cy)
	r.startOn(scenes.Rush, scene)
	lanes := map[Lane]bool{}
	for round := range rushRounds {
		r.runTo(Playing)
		if round > 0 {
			want(t, "under 10 s between rounds", r.Step()-r.State.Results[0].EndedAt < 10*second, true)
			want(t, "bombs for last in the cup", r.Stock(2)[scenes.Bomb], 1)
		}
		lanes[r.State.Round.Players[0].Lane] = true
		r.throwAt([]wire.MemberID{bo, ann}[round%2], 0, 2.25, scenes.Wooden)
		r.runTo(Results)
	}
	want(t, "launchers that ann had", len(lanes), 3)
	r.runTo(Podium)
	want(t, "standings", [3]Placing(r.view().Standings), [3]Placing{{1, 1, 6, 15}, {0, 2, 4, 10}, {2, 3, 0, 0}})
	want(t, "the first round's result is kept", r.State.Results[4].Scores[1], 5)

	rematch := &room{Table: r.Clone(), t: t}
	rematch.play(ann, Rematch())
	want(t, "a rematch's cup", rematch.State.Cup, Cup{Rounds: rushRounds})
	r.runTo(Playing)
	want(t, "the mode after the podium", r.view().Mode, scenes.Free)
}

func TestALonePlayerGetsABotAndANewSceneEachRound(t *testing.T) {
	r := newRoom(t, ann)
	r.play(ann, Start(scenes.Rush, ""))
	want(t, "the opponent", r.view().Seats[1].Level, Normal)
	first := r.Scene()
	r.runTo(Results)
	r.runTo(Countdown)
	want(t, "another Rush scene", r.Scene() != first && r.Scene().Suits(scenes.Rush), true)
	r.step(change(wire.Left, ann), change(wire.Led, bo))
	r.play(bo, RemoveBot(1))
	want(t, "a deserted table's mode", r.view().Mode, scenes.Free)
}

func TestSiegeBallsPassThroughTheirOwnFortAndTheBestOfThreeWins(t *testing.T) {
	r := newRoom(t, ann, bo)
	r.startOn(scenes.Siege, forts())
	r.throwAt(ann, -5, 2.25, scenes.Wooden)
	r.run(second)
	want(t, "crowns after a throw at her own", r.State.Round.Standing.Crowns, [2]int{2, 2})
	for round := range 2 {
		r.runTo(Playing)
		r.throwAt(bo, -5, 2.25, scenes.Wooden)
		r.throwAt(bo, -6, 4.25, scenes.Wooden)
		r.runTo(Results)
		want(t, "the winner", r.State.Results[0].Winners, 1<<1)
		want(t, "the podium is next", r.view().LastRound, round == 1)
	}
	r.runTo(Podium)
	want(t, "wins", r.State.Cup.Wins, [2]int{0, 2})
}

func TestSiegeBallsCanStopEachOther(t *testing.T) {
	r := newRoom(t, ann, bo)
	r.startOn(scenes.Siege, forts())
	aim := AimOf(20, 1, 50)
	r.step(playOf(ann, Throw(0, 1, aim, scenes.Wooden), r.Step()), playOf(bo, Throw(1, 1, aim, scenes.Wooden), r.Step()))
	r.run(second)
	hit := r.all(Hit)[0]
	want(t, "the first hit is ball on ball", hit.StuffA.Thrown && hit.StuffB.Thrown, true)
}

func TestALongSiegeTurnsToBombsAndThenToMostCrowns(t *testing.T) {
	r := newRoom(t, ann, bo)
	r.startOn(scenes.Siege, forts())
	r.throwAt(ann, 5, 2.25, scenes.Wooden)
	r.run(60 * second)
	r.throw(bo, skyward, scenes.Wooden)
	want(t, "a late ball", r.all(Thrown)[1].StuffA.Ball, scenes.Bomb)
	r.runTo(Results)
	want(t, "the length", r.all(WaveEnded)[0].Step-r.all(WaveBegan)[0].Step, 90*second)
	want(t, "the winner", r.State.Results[0].Winners, 1<<0)
}

func TestUnevenTeamsFireEquallyAndAnEmptyOneForfeits(t *testing.T) {
	r := newRoom(t, ann, bo, cy)
	r.play(cy, SwitchSide(2))
	r.startOn(scenes.Siege, forts())
	r.throw(ann, skyward, scenes.Wooden)
	r.throw(bo, skyward, scenes.Wooden)
	want(t, "the pair's reload", r.State.Seats[1].Reload.Length, 2*r.State.Seats[0].Reload.Length)
	r.step(change(wire.Left, ann))
	r.runTo(Results)
	want(t, "the podium is next", r.view().LastRound, true)
	r.runTo(Podium)
	want(t, "the winners", r.State.Results[0].Winners, 1<<1|1<<2)
}

func TestDemolitionStars(t *testing.T) {
	for name, level := range map[string]struct {
		misses, stars int
		penalty       bool
	}{
		"par": {0, 3, false}, "one over": {1, 2, false}, "two over": {2, 1, false}, "never": {3, 0, false},
		"par, but a penalty block fell": {0, 2, true},
	} {
		scene, r := shelf(scenes.Gold), newRoom(t, ann)
		if level.penalty {
			scene.Bodies = append(scene.Bodies, scenes.NewBody(scenes.Penalty, 0.2, 2.75, 0.5, 0.5))
			scene.Bodies[1].W = 0.4
		}
		r.startOn(scenes.Demolition, scene)
		for range level.misses {
			r.throw(ann, skyward, scenes.Bomb)
		}
		if level.stars > 0 {
			r.throwAt(ann, 0, 2.35, scenes.Bomb)
		}
		r.runTo(Results)
		want(t, name, r.State.Results[0].Stars, level.stars)
		for i, thrown := range r.all(Thrown) {
			want(t, "the ball, whatever was asked for", thrown.StuffA.Ball, scene.Stock[i])
		}
		r.play(ann, Rebuild(r.State.RoundID))
		want(t, "balls after Retry", len(r.view().Queue), 3)
	}
}

func TestDemolitionTurnsNeverWaitForAnAbsentPlayer(t *testing.T) {
	r := newRoom(t, ann, bo, cy)
	r.startOn(scenes.Demolition, shelf(scenes.Gold))
	want(t, "out of turn", r.CanThrow(1), ErrNotYourTurn)
	want(t, "one launcher for all", r.Launcher(1), r.Launcher(0))
	r.throw(ann, skyward, scenes.Wooden)
	want(t, "the turn after a throw", r.view().Turn, 1)
	r.step(change(wire.Away, bo))
	want(t, "the turn after its player is cut off", r.view().Turn, 2)
	r.run(21 * second)
	want(t, "the turn after its player dawdles", r.view().Turn, 0)
}

func TestBuiltInCupScenesGrowWithThePlayersAndFavourNeitherSide(t *testing.T) {
	for _, scene := range append(scenes.MadeFor(scenes.Rush), scenes.MadeFor(scenes.Siege)...) {
		for players := 2; players <= MaxSeats; players++ {
			table, err := NewRound(SetupFor(scene.Modes[0], scene, players))
			want(t, scene.Name, err, nil)
			r := &room{Table: table, t: t}
			start, blocks := r.view(), 0
			r.run(3 * second)
			for i, body := range start.Bodies {
				if body.Points != 0 {
					blocks++
				}
				mirrored := slices.ContainsFunc(start.Bodies, func(other BodyView) bool {
					off := physics.Vec{X: other.Position.X + body.Position.X, Y: other.Position.Y - body.Position.Y}
					return off.Length() < 0.005 && other.Size == body.Size && other.Stuff == body.Stuff
				})
				now, _ := r.World.Body(body.ID)
				if shift := now.Position.Sub(body.Position).Length(); !mirrored || shift > 0.02 || !now.Asleep && !now.Static {
					t.Fatalf("%s for %d, body %d: mirrored %v, asleep %v, shifted %v m", scene.Name, players, i, mirrored, now.Asleep, shift)
				}
			}
			if scene.Suits(scenes.Rush) && (blocks < max(40, 14*players) || blocks > 23*players+2) {
				t.Errorf("%s has %d blocks for %d players", scene.Name, blocks, players)
			}
			if scene.Suits(scenes.Siege) {
				want(t, scene.Name+"'s crowns", start.Standing.Crowns, [2]int{3, 3})
			}
		}
	}
}

func TestDemolitionTurnsGoOnAcrossRetriesAndLevels(t *testing.T) {
	r := newRoom(t, ann, bo, cy)
	r.startOn(scenes.Demolition, shelf(scenes.Gold))
	r.throwAt(ann, 0, 2.25, scenes.Wooden)
	r.runTo(Results)
	r.play(ann, Start(scenes.Demolition, ""))
	want(t, "who opens the next level", r.view().Turn, 1)
	r.throw(bo, skyward, scenes.Wooden)
	r.play(ann, Rebuild(r.State.RoundID))
	want(t, "who opens the retry", r.view().Turn, 2)

	replay, err := NewRound(r.State.Round.Setup)
	want(t, "the retry's replay", err, nil)
	want(t, "who opens that", replay.State.Round.Turn, 2)

	r.step(change(wire.Left, cy), playOf(ann, Rebuild(r.State.RoundID), 0))
	want(t, "who opens when the next in line has left", r.view().Turn, 0)
}

// One of three has a side to themselves, which is an edge, and five rounds cannot share it out evenly.
func TestThreeCupsGiveThreePlayersTheLoneSideEquallyOften(t *testing.T) {
	scene := shelf(scenes.Wood)
	scene.Rules.Rush.Waves, scene.Rules.Rush.Wave = 1, 3
	for name, again := range map[string]func(*room){
		"by rematch":        func(r *room) { r.play(ann, Rematch()) },
		"through the lobby": func(r *room) { r.runTo(Playing); r.startOn(scenes.Rush, scene) },
	} {
		r := newRoom(t, ann, bo, cy)
		r.startOn(scenes.Rush, scene)
		var alone [3]int
		for range 3 {
			for range rushRounds {
				r.runTo(Playing)
				alone[findSeat(r.State.Round.team(Right).Has)]++
				r.runTo(Results)
			}
			r.runTo(Podium)
			again(r)
		}
		want(t, name, alone, [3]int{5, 5, 5})
	}
}

func TestASceneWithNoDoubleTimeDoublesNothingAfterTheBuzzer(t *testing.T) {
	scene := shelf(scenes.Gold)
	scene.Rules.Rush.Double = 0
	r := newRoom(t, ann, bo)
	r.startOn(scenes.Rush, scene)
	r.run(15*second - 10)
	r.throwAt(ann, 0, 2.25, scenes.Wooden)
	r.runTo(Countdown)
	want(t, "the score", r.State.Round.Scores[0], 5)
}
