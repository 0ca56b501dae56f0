package session

import (
	"fmt"
	"testing"
	"time"

	"topple/net/wire"
	"topple/physics"
	"topple/table"
)

func TestPlayersAgreeWithMessagesTwoTurnsLate(t *testing.T) {
	for name, c := range map[string]struct {
		predicts []bool
		workers  []int
	}{
		"two predicting":     {predicts: []bool{true, true}},
		"one not predicting": {predicts: []bool{true, false}},
		"three":              {predicts: []bool{true, true, true}},
		"some on workers":    {predicts: []bool{true, true, false, false}, workers: []int{0, 2}},
	} {
		t.Run(name, func(t *testing.T) {
			room := newRoom(t, 2)
			for _, predicts := range c.predicts {
				room.seat(4*wire.TurnLength, Options{Predict: predicts})
			}
			room.runFor(second)
			for _, i := range c.workers {
				room.players[i].onWorker()
			}
			before := make([]int, len(c.predicts))
			for i, p := range room.players {
				before[i] = p.stats().Rollbacks
			}
			room.playFor(10*second, 700*ms)
			room.runFor(2 * second)
			for i, p := range room.players {
				if rolledBack := p.stats().Rollbacks > before[i]; rolledBack != c.predicts[i] {
					t.Errorf("%s predicts: %v, and rolled back: %v", p.name, c.predicts[i], rolledBack)
				}
			}
			room.wantChecksAgree()
			room.wantNoRepairs()
			room.wantEveryThrowMadeABall()
		})
	}
}

// stepsToOwnBall throws, and counts the steps until the ball is in the thrower's world.
func stepsToOwnBall(p *player) wire.Step {
	balls := p.ballsOf(p.seat())
	p.mustThrow()
	clicked := p.model.Step()
	for p.ballsOf(p.seat()) == balls && p.model.Step() < clicked+120 {
		p.room.runFor(ms)
	}
	return p.model.Step() - clicked
}

func TestOwnBallIsThereOnTheNextStep(t *testing.T) {
	for _, roundTrip := range []time.Duration{0, 100 * ms, 200 * ms, 300 * ms, 450 * ms} {
		t.Run(fmt.Sprint(roundTrip), func(t *testing.T) {
			room, players := roomOf(t, roundTrip)
			ann := players[0]
			rollbacks := ann.stats().Rollbacks
			for range 12 {
				if steps := stepsToOwnBall(ann); steps != 1 {
					t.Errorf("the ball came %d steps after the click", steps)
				}
				room.runFor(317 * ms)
			}
			room.runFor(second)
			if stats := ann.stats(); stats.Rollbacks != rollbacks || stats.ThrowsLate != 0 || stats.OwnThrowStepsMax != 1 {
				t.Errorf("own throws that arrive in time cost something: %+v", stats)
			}
		})
	}
}

func TestWithoutPredictionOwnBallComesTurnsLater(t *testing.T) {
	room := newRoom(t, 3)
	ann := room.seat(200*ms, Options{})
	room.runFor(2 * second)
	if steps := stepsToOwnBall(ann); steps < 4*wire.StepsPerTurn || steps != ann.stats().OwnThrowStepsMax {
		t.Errorf("the ball came after %d steps; the Model says %d", steps, ann.stats().OwnThrowStepsMax)
	}
}

func TestLateThrowIsAppliedOnceAndNeverVanishes(t *testing.T) {
	room, players := roomOf(t, 20*ms, 20*ms)
	ann, bo := players[0], players[1]
	bo.line.Stall(200 * ms)
	stepsToOwnBall(bo)
	for range 200 {
		room.runFor(5 * ms)
		if balls := bo.ballsOf(bo.seat()); balls != 1 {
			t.Fatalf("at step %d the thrower sees %d balls", bo.model.Step(), balls)
		}
	}
	if balls, late := ann.ballsOf(bo.seat()), bo.stats().ThrowsLate; balls != 1 || late != 1 {
		t.Errorf("the friend sees %d balls, and %d throws were late", balls, late)
	}
	room.wantChecksAgree()
}

func TestTurnsThatArriveTogetherCostOneRollback(t *testing.T) {
	room, players := roomOf(t, 20*ms, 20*ms, 20*ms)
	ann := players[0]
	rollbacks := ann.stats().Rollbacks
	ann.freeze(400 * ms)
	players[1].mustThrow()
	room.runFor(100 * ms)
	players[2].mustThrow()
	room.runFor(second)
	if got := ann.stats().Rollbacks - rollbacks; got > 1 {
		t.Errorf("%d rollbacks", got)
	}
	room.wantChecksAgree()
}

func TestEffectsHappenOnceHoweverOftenTheirStepIsRun(t *testing.T) {
	room, players := roomOf(t, 300*ms, 300*ms)
	ann, bo := players[0], players[1]
	ann.mustThrow()
	for range 40 { // plays that change nothing but a name, so that each step of the collapse is run again
		_ = bo.play(table.Sit(0, fmt.Sprint(room.random.Int())))
		room.runFor(100 * ms)
	}
	type effect struct {
		step physics.Step
		kind table.EventKind
		a, b physics.BodyID
	}
	seen, hits := map[effect]bool{}, 0
	for _, event := range ann.events {
		if event.Kind == table.Hit {
			hits++
		}
		key := effect{event.Step, event.Kind, event.A, event.B}
		if seen[key] {
			t.Errorf("%+v happened twice", key)
		}
		seen[key] = true
	}
	if hits < 5 || ann.stats().Rollbacks < 30 {
		t.Errorf("only %d hits and %d rollbacks", hits, ann.stats().Rollbacks)
	}
}

func TestEightPlayersOnUnevenLinesAllKeepPace(t *testing.T) {
	room := newRoom(t, 4)
	room.jitter = 20 * ms
	for i := range 8 {
		room.seat(time.Duration(i)*400*ms/7, Options{Predict: true})
	}
	room.runFor(second)
	for _, p := range room.players {
		p.line.BytesUp, p.line.BytesDown = 0, 0
	}
	const busyFor = 30
	room.playFor(busyFor*second, 30*ms)
	room.runFor(2 * second)

	room.wantFullSpeed(room.players...)
	for _, p := range room.players {
		s, up, down := p.stats(), p.line.BytesUp/busyFor, p.line.BytesDown/busyFor
		t.Logf("%3d ms: speed %.4f, %d of %d throws late, own ball after %d step, %d rollbacks of up to %d steps, %d B/s up, %d down",
			p.line.RoundTrip/ms, s.Speed, s.ThrowsLate, s.ThrowsMade, s.OwnThrowStepsMax, s.Rollbacks, s.RollbackStepsMax, up, down)
		if s.OwnThrowStepsMax != 1 || s.ThrowsLate*100 > s.ThrowsMade || s.ThrowsMade < 3*busyFor || max(up, down) > 3000 {
			t.Errorf("%s falls short", p.name)
		}
	}
	room.wantChecksAgree()
	room.wantNoRepairs()
	room.wantEveryThrowMadeABall()
}

func TestAt800msTheGamePlaysWithInputDelay(t *testing.T) {
	room := newRoom(t, 5)
	room.jitter = 20 * ms
	near, far := room.seat(20*ms, Options{Predict: true}), room.seat(800*ms, Options{Predict: true})
	room.playFor(20*second, 500*ms)
	room.runFor(3 * second)
	s := far.stats()
	t.Logf("speed %.4f, input delay %v, own ball after %d steps, %d of %d late", s.Speed, s.InputDelay, s.OwnThrowStepsMax, s.ThrowsLate, s.ThrowsMade)
	if s.ThrowsMade < 10 || s.ThrowsLate > 0 || s.InputDelay < 250*ms || s.InputDelay > 400*ms || far.link.reconnects > 0 {
		t.Errorf("the far player: %+v", s)
	}
	room.wantFullSpeed(near, far)
	room.wantChecksAgree()
	room.wantEveryThrowMadeABall()
}

func TestLeadFollowsTheConnection(t *testing.T) {
	room, players := roomOf(t, 40*ms)
	ann := players[0]
	for _, roundTrip := range []time.Duration{300 * ms, 60 * ms} {
		ann.line.RoundTrip = roundTrip
		room.runFor(12 * second)
		late := ann.stats().ThrowsLate
		room.playFor(3*second, 300*ms)
		s := ann.stats()
		if lead := (s.Step - s.Certain).Time(); s.ThrowsLate != late || lead < roundTrip-wire.TurnLength || lead > roundTrip+2*wire.TurnLength {
			t.Errorf("at %v the world leads by %v, and %d throws were late", roundTrip, lead, s.ThrowsLate-late)
		}
	}
}

func TestWhereTurnsStopTheWorldHoldsStillAndRefusesThrows(t *testing.T) {
	room, players := roomOf(t, 40*ms, 40*ms)
	ann, bo := players[0], players[1]
	bo.line.Stall(950 * ms)
	room.runFor(900 * ms)
	if s := bo.stats(); bo.Status() != Waiting || s.Step != s.Certain+35 || bo.throw() {
		t.Errorf("%v, at step %d with %d certain", bo.Status(), s.Step, s.Certain)
	}
	room.runFor(2 * second)
	bo.mustThrow()
	room.wantFullSpeed(ann)
}

func TestFriendsSeeAnAimButNobodyCanFakeOne(t *testing.T) {
	room, players := roomOf(t, 40*ms, 40*ms)
	ann, bo := players[0], players[1]
	preview := Preview{Known: true, Pulling: true, Aim: table.Aim{Angle: -77, Power: 200, Height: 9}}
	ann.Aim(ann.seat(), preview)
	room.runFor(300 * ms)
	ann.link.send(wire.Aim{Body: appendPreview(nil, bo.seat(), preview)})
	room.runFor(300 * ms)
	bo.Update(&bo.frame)
	if got := bo.frame.Aims; got[ann.seat()] != preview || got[bo.seat()].Known {
		t.Errorf("the friend sees %+v", got)
	}
}
