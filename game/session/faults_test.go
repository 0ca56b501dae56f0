package session

import (
	"errors"
	"fmt"
	"math"
	"testing"
	"time"

	"topple/net/wire"
	"topple/physics"
	"topple/table"
)

func TestOnePlayersTroubleCostsTheOthersNothing(t *testing.T) {
	for name, trouble := range map[string]func(*player){
		"freezes":   func(p *player) { p.freeze(10 * second) },
		"is killed": (*player).kill,
		"stops reading": func(p *player) {
			p.line.Deaf = true
			p.room.net.At(p.room.net.Now()+10*second, func() { p.line.Deaf = false })
		},
	} {
		for victim, who := range []string{"the leader", "a player"} {
			t.Run(who+" "+name, func(t *testing.T) {
				room, players := roomOf(t, 60*ms, 120*ms, 200*ms)
				room.playFor(2*second, 500*ms)
				trouble(players[victim])
				room.playFor(25*second, 500*ms)
				room.runFor(2 * second)
				room.wantFullSpeed(players[1-victim], players[2])
				room.wantChecksAgree()
				room.wantNoRepairs()
				room.wantEveryThrowMadeABall()
				if leader := players[2].roster.Leader; leader != players[1-victim].id {
					t.Errorf("member %d leads", leader)
				}
			})
		}
	}
}

func TestAfterACutAPlayerIsBackInItsSeatWithItsScore(t *testing.T) {
	for _, cut := range []time.Duration{5 * second, 40 * second} {
		t.Run(fmt.Sprint(cut), func(t *testing.T) {
			room, players := roomOf(t, 40*ms, 200*ms)
			ann, bo := players[0], players[1]
			seat, id := bo.seat(), bo.id
			for ann.model.Certain().Round.Scores[seat] == 0 {
				bo.throw()
				room.runFor(second)
			}
			score := ann.model.Certain().Round.Scores[seat]
			bo.line.Cut(cut)
			bo.mustThrow()
			room.runFor(300 * ms)
			bo.throw()
			room.runFor(cut - 300*ms)
			took := room.runUntil(2*second, "live play", func() bool { return bo.Status() == Live })
			t.Logf("back %v after the link", took)
			if bo.seat() != seat || bo.id != id || bo.model.Certain().Round.Scores[seat] < score || bo.link.reconnects != 1 {
				t.Errorf("back in seat %d with scores %v", bo.seat(), bo.model.Certain().Round.Scores)
			}
			room.runFor(3 * second)
			room.wantChecksAgree()
			room.wantEveryThrowMadeABall()
		})
	}
}

func TestPlayerGoneForMinutesComesBackAsANewcomer(t *testing.T) {
	room, players := roomOf(t, 40*ms, 40*ms)
	bo, id := players[1], players[1].id
	bo.freeze(6 * time.Minute)
	room.runFor(6*time.Minute + 3*second)
	if bo.id == id || bo.seat() == table.NoSeat {
		t.Fatalf("%v, as member %d in seat %d", bo.Status(), bo.id, bo.seat())
	}
	bo.mustThrow()
	room.runFor(2 * second)
	room.wantChecksAgree()
	room.wantEveryThrowMadeABall()
}

func TestLaptopThatSleepsWhileReconnectingComesBack(t *testing.T) {
	room, players := roomOf(t, 40*ms, 40*ms)
	bo := players[1]
	bo.line.Cut(5 * second)
	room.runFor(3 * second)
	bo.freeze(6 * time.Minute)
	room.runFor(6*time.Minute + 3*second)
	bo.mustThrow()
	room.runFor(2 * second)
	room.wantChecksAgree()
}

func (r *room) restartRelay(down time.Duration) {
	r.net.KillRelay()
	r.net.At(r.net.Now()+down, r.net.StartRelay)
}

func TestTableOutlivesItsRelay(t *testing.T) {
	room, players := roomOf(t, 20*ms, 150*ms, 300*ms)
	room.seat(100*ms, Options{})
	room.seat(100*ms, Options{Watch: true})
	room.playFor(4*second, 400*ms)
	players[0].Lock(true)
	room.playFor(second, 400*ms)
	room.restartRelay(second)
	room.playFor(8*second, 400*ms)

	room.wantRefusal(room.arrive(40*ms, Options{}), wire.TableLocked)
	players[0].Lock(false)
	room.runFor(second)
	room.seat(40*ms, Options{Predict: true})
	room.runFor(2 * second)
	if len(room.present()) != 6 || players[2].roster.Epoch() != 2 || players[2].roster.Leader != players[0].id {
		t.Errorf("%d are present, with roster %+v", len(room.present()), players[2].roster)
	}
	room.wantChecksAgree()
	room.wantNoRepairs()
	room.wantEveryThrowMadeABall()
}

func TestLatecomerFromTheOldEpochCutsBackAndResends(t *testing.T) {
	room, players := roomOf(t, 40*ms, 40*ms)
	behind, ahead := players[0], players[1]
	behind.line.Cut(1500 * ms)
	for range 4 {
		ahead.mustThrow()
		room.runFor(350 * ms)
	}
	certain := ahead.model.CertainStep()
	ahead.line.Cut(5 * second)
	room.restartRelay(0)
	room.runFor(10 * second)
	if reopened := ahead.roster.Epochs[1].From; reopened > certain-60 {
		t.Fatalf("the table reopened at step %d, which revokes little of %d", reopened, certain)
	}
	room.wantChecksAgree()
	room.wantNoRepairs()
	room.wantEveryThrowMadeABall()
}

func TestSecondsOfRevokedThrowsAllMakeTheirBalls(t *testing.T) {
	for _, predicts := range []bool{true, false} {
		room, players := roomOf(t, 40*ms)
		behind, ahead := players[0], room.seat(200*ms, Options{Predict: predicts})
		behind.line.Cut(8 * second)
		room.playFor(8*second, 30*ms)
		ahead.line.Cut(3 * second)
		room.restartRelay(0)
		room.playFor(15*second, 30*ms)
		room.runFor(2 * second)
		if revoked := 8*60 - ahead.roster.Epochs[1].From; revoked < 4*60 {
			t.Fatalf("only about %d steps were revoked", revoked)
		}
		room.wantChecksAgree()
		room.wantNoRepairs()
		room.wantEveryThrowMadeABall()
	}
}

func TestTableReopensAgainIfItsReopenerDiesAtOnce(t *testing.T) {
	room, players := roomOf(t, 300*ms, 40*ms)
	room.playFor(2*second, 400*ms)
	players[1].line.Cut(700 * ms)
	room.runFor(600 * ms)
	room.restartRelay(0)
	room.runFor(1600 * ms)
	players[0].kill()
	room.runFor(12 * second)
	players[1].mustThrow()
	room.runFor(2 * second)
	room.wantChecksAgree()
	room.wantEveryThrowMadeABall()
}

// flipAt makes one bit wrong in this player's world at a step, every time that it is run before a repair.
func (p *player) flipAt(step wire.Step) {
	repairs := p.stats().Repairs
	p.meddle = func(t *table.Table) {
		if wire.Step(t.Step()) == step && p.stats().Repairs == repairs {
			flipVelocityBit(p.room.t, t.World)
		}
	}
}

func TestFlippedBitIsFoundAtTheNextCheckAndRepaired(t *testing.T) {
	for name, c := range map[string]struct{ members, victim int }{
		"the leader of two": {2, 0}, "the other of two": {2, 1}, "one of four": {4, 2}, "a watcher": {5, 4},
	} {
		t.Run(name, func(t *testing.T) {
			room := newRoom(t, 9)
			for i := range c.members {
				room.seat(200*ms, Options{Predict: true, Watch: i == 4})
			}
			room.playFor(second, 300*ms)
			victim := room.players[c.victim]
			check := (victim.model.Step()/wire.StepsPerCheck + 2) * wire.StepsPerCheck
			victim.flipAt(check - 50)
			for victim.model.CertainStep() < check-50 {
				room.playFor(20*ms, 300*ms)
			}
			flipped := room.net.Now()
			for len(victim.faults) == 0 && room.net.Now() < flipped+2*second {
				room.playFor(20*ms, 300*ms)
			}
			if len(victim.faults) != 1 || victim.faults[0].Step != check || victim.faults[0].Difference == "" {
				t.Fatalf("within 2 s, and for step %d, it found %+v", check, victim.faults)
			}
			t.Logf("repaired after %v: %s", room.net.Now()-flipped, victim.faults[0].Difference)
			room.playFor(3*second, 300*ms)
			room.runFor(2 * second)
			for _, p := range room.players {
				if p != victim && len(p.faults) > 0 {
					t.Errorf("%s was blamed", p.name)
				}
			}
			room.wantChecksAgree()
			room.wantEveryThrowMadeABall()
		})
	}
}

func TestPlayerWhoKeepsDisagreeingIsToldAndLeaves(t *testing.T) {
	room, players := roomOf(t, 60*ms, 60*ms, 60*ms)
	faulty := players[0]
	faulty.meddle = func(t *table.Table) { t.State.Round.Scores[7]++ }
	room.playFor(10*second, 500*ms)
	if !errors.Is(faulty.link.err, wire.Refusal{Reason: wire.Disagrees}) || players[1].snapshots != 3 || len(faulty.faults) < 3 {
		t.Errorf("it was told %v, after %d snapshots and %d reports", faulty.link.err, players[1].snapshots, len(faulty.faults))
	}
	room.wantFullSpeed(players[1:]...)
	room.wantChecksAgree()
}

// flipVelocityBit flips the lowest bit of the newest moving body's velocity, if there is one.
func flipVelocityBit(t testing.TB, world *physics.World) {
	var moving physics.BodyState
	for body := range world.Awake() {
		if math.Abs(float64(body.Velocity.X)) > 0.01 {
			moving = body
		}
	}
	if moving.Mass == 0 {
		return
	}
	flipped := math.Float32frombits(math.Float32bits(moving.Velocity.X) ^ 1)
	world.Kick(moving.ID, physics.Vec{X: (flipped - moving.Velocity.X) * moving.Mass})
	if after, _ := world.Body(moving.ID); after.Velocity.X != flipped {
		t.Errorf("the velocity is %v, not %v", after.Velocity.X, flipped)
	}
}
