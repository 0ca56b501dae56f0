package session

import (
	"errors"
	"slices"
	"testing"
	"time"

	"topple/net/wire"
	"topple/table"
)

func (r *room) wantRefusal(p *player, reason wire.Reason) {
	r.t.Helper()
	r.runUntil(5*second, p.name+" to be refused", func() bool { return p.Status() == Ended })
	if !errors.Is(p.link.err, wire.Refusal{Reason: reason}) {
		r.t.Errorf("%s was told %q, not %q", p.name, p.link.err, wire.Refusal{Reason: reason})
	}
}

func TestNewcomersStartFromTheLeadersLatestCheck(t *testing.T) {
	room := newRoom(t, 6)
	leader := room.seat(40*ms, Options{Predict: true})
	early := room.seat(40*ms, Options{Predict: true})
	if early.startStep != 0 || leader.snapshots != 0 {
		t.Errorf("before the first snapshot, a newcomer started at step %d", early.startStep)
	}
	for _, step := range []wire.Step{480, 2100} {
		for leader.model.CertainStep() < step {
			room.playFor(20*ms, 800*ms)
		}
		newcomer := room.arrive(80*ms, Options{Predict: step == 480})
		room.runUntil(second, "a snapshot", func() bool { return leader.snapshots == len(room.players)-2 })
		certain := leader.model.CertainStep()
		room.runUntil(second, "live play", func() bool { return newcomer.Status() == Live })
		if newcomer.startStep != step || certain-newcomer.startStep > wire.StepsPerCheck {
			t.Errorf("started at step %d, with the leader certain of %d", newcomer.startStep, certain)
		}
	}
	room.playFor(3*second, 800*ms)
	room.runFor(2 * second)
	for _, p := range room.players[1:] {
		if p.snapshots != 0 {
			t.Errorf("%s encoded %d snapshots", p.name, p.snapshots)
		}
		if got, want := p.replay()[2100], leader.checks[2100]; got != want {
			t.Errorf("%s's record runs to %x, not %x", p.name, got, want)
		}
	}
	room.wantFullSpeed(leader, early)
	room.wantChecksAgree()
	room.wantNoRepairs()
	room.wantEveryThrowMadeABall()
}

func TestThrowOnItsWayWhileANewcomerArrivesHappensOnce(t *testing.T) {
	for wait := time.Duration(0); wait < 400*ms; wait += 50 * ms {
		room, players := roomOf(t, 300*ms)
		ann := players[0]
		ann.mustThrow()
		room.runFor(wait)
		bo := room.seat(0, Options{Predict: true})
		room.runFor(2 * second)
		if balls := bo.model.Certain().Seats[ann.seat()].Thrown; balls != 1 {
			t.Errorf("arriving %v after the throw, the newcomer has %d balls", wait, balls)
		}
		room.wantChecksAgree()
	}
}

func TestTableGoesOnWhenSomeoneDropsWhileJoining(t *testing.T) {
	for _, after := range []time.Duration{90 * ms, 110 * ms, 130 * ms, 170 * ms} {
		for _, age := range []time.Duration{0, 2 * second} {
			room := newRoom(t, 7)
			ann := room.arrive(0, Options{Predict: true})
			room.runFor(age)
			bo := room.arrive(40*ms, Options{Predict: true})
			room.runFor(after)
			bo.kill()
			room.seat(40*ms, Options{Predict: true})
			room.playFor(3*second, 500*ms)
			room.wantFullSpeed(ann)
			room.wantChecksAgree()
		}
	}
}

func TestNewcomerGetsItsSnapshotFromAnotherPlayer(t *testing.T) {
	spoil := func(change func(*wire.Start)) func(*player) {
		return func(leader *player) {
			leader.line.Tap = func(message wire.Message) wire.Message {
				if start, is := message.(wire.Start); is {
					change(&start)
					return start
				}
				return message
			}
		}
	}
	for name, fault := range map[string]func(*player){
		"the leader is frozen":       func(leader *player) { leader.freeze(3 * second) },
		"its snapshot is cut short":  spoil(func(s *wire.Start) { s.Snapshot = s.Snapshot[:len(s.Snapshot)/2] }),
		"its snapshot is changed":    spoil(func(s *wire.Start) { s.Snapshot[len(s.Snapshot)-200] ^= 1 }),
		"its snapshot is of another": spoil(func(s *wire.Start) { s.Snapshot, s.Sum = table.New(0).Encode(), table.New(0).Checksum() }),
		"its step is yet to come":    spoil(func(s *wire.Start) { s.Step += 600 }),
	} {
		t.Run(name, func(t *testing.T) {
			room, players := roomOf(t, 40*ms, 40*ms)
			room.playFor(2*second, 500*ms)
			fault(players[0])
			newcomer := room.arrive(40*ms, Options{Predict: true})
			room.runUntil(1500*ms, "live play", func() bool { return newcomer.Status() == Live })
			room.playFor(5*second, 500*ms)
			if players[1].snapshots != 1 || newcomer.startStep == 0 {
				t.Errorf("the other player gave %d snapshots, and the newcomer started at %d", players[1].snapshots, newcomer.startStep)
			}
			room.wantChecksAgree()
			room.wantNoRepairs()
		})
	}
}

func TestNewcomerAtADesertedTableRunsThroughTheRecord(t *testing.T) {
	room, players := roomOf(t, 40*ms)
	room.playFor(30*second, second)
	players[0].kill()
	room.runFor(3 * second)
	bo := room.seat(40*ms, Options{Predict: true})
	room.runFor(2 * second)
	if bo.roster.Leader != bo.id || bo.model.Certain().Seats[0].Thrown < 10 {
		t.Errorf("the leader is %d, and the first seat has thrown %d", bo.roster.Leader, bo.model.Certain().Seats[0].Thrown)
	}
	room.wantChecksAgree()
}

func TestWatchersSeeAllButNeverPlayOrLead(t *testing.T) {
	room, players := roomOf(t, 40*ms)
	watcher := room.seat(40*ms, Options{Predict: true, Watch: true})
	watcher.link.send(wire.Packet{Plays: []wire.Play{{Count: 1, Body: table.Sit(0, "sly").Encode(0)}}})
	room.playFor(3*second, 500*ms)
	room.wantChecksAgree()
	players[0].kill()
	room.runFor(3 * second)
	room.seat(40*ms, Options{Predict: true})
	if watcher.seat() != table.NoSeat || watcher.snapshots > 0 || watcher.roster.Leader == watcher.id {
		t.Errorf("the watcher has seat %d, gave %d snapshots, and the leader is %d", watcher.seat(), watcher.snapshots, watcher.roster.Leader)
	}
}

func TestKickRemovesAPlayerAndLocksTheTable(t *testing.T) {
	room, players := roomOf(t, 40*ms, 40*ms, 40*ms)
	leader, bo, cy := players[0], players[1], players[2]
	bo.Kick(cy.id)
	bo.Lock(true)
	room.runFor(second)
	if cy.Status() != Live || cy.roster.Locked {
		t.Fatal("a player who does not lead kicked or locked")
	}
	leader.Kick(cy.id)
	room.wantRefusal(cy, wire.YouWereKicked)
	room.wantRefusal(room.arrive(40*ms, Options{}), wire.TableLocked)
	leader.Lock(false)
	room.runFor(second)

	again := room.arrive(40*ms, Options{})
	again.secret = cy.secret
	room.wantRefusal(again, wire.YouWereKicked)
	if newcomer := room.seat(40*ms, Options{}); newcomer.seat() != 2 || newcomer.id <= cy.id {
		t.Errorf("the newcomer has seat %d and id %d", newcomer.seat(), newcomer.id)
	}
}

func TestEachRefusalHasItsOwnMessage(t *testing.T) {
	withHello := func(p *player, change func(*wire.Hello)) *player {
		p.line.Tap = func(message wire.Message) wire.Message {
			if hello, is := message.(wire.Hello); is {
				change(&hello)
				return hello
			}
			return message
		}
		return p
	}
	room := newRoom(t, 8)
	room.wantRefusal(withHello(room.arrive(40*ms, Options{}), func(h *wire.Hello) { h.Open = false }), wire.NoTable)
	if waited := room.net.Now(); waited < 3*second {
		t.Errorf("gave up on the code after %v", waited)
	}

	room, _ = roomOf(t, slices.Repeat([]time.Duration{10 * ms}, 8)...)
	room.wantRefusal(room.arrive(40*ms, Options{}), wire.TableFull)
	room.wantRefusal(withHello(room.arrive(40*ms, Options{}), func(h *wire.Hello) { h.Rules-- }), wire.UpdateGame)
	room.wantRefusal(withHello(room.arrive(40*ms, Options{}), func(h *wire.Hello) { h.Rules++ }), wire.UpdateOthers)
	room.wantRefusal(withHello(room.arrive(40*ms, Options{}), func(h *wire.Hello) { h.Protocol++ }), wire.UpdateRelay)
	room.seat(40*ms, Options{Watch: true})

	unheard := room.arrive(40*ms, Options{})
	unheard.line.Deaf = true
	room.runUntil(5*second, "an end to waiting", func() bool { return errors.Is(unheard.link.err, errNoAnswer) })
}

func TestPlayerWhoLeavesFreesItsSeatAndTheLead(t *testing.T) {
	room, players := roomOf(t, 40*ms, 40*ms, 40*ms)
	players[0].Leave()
	room.runFor(500 * ms)
	state := players[2].model.Certain()
	if state.Round.Players.Count() != 2 || state.Leader != players[1].id {
		t.Errorf("%d are seated, and %d leads", state.Round.Players.Count(), state.Leader)
	}
}

func TestFloodOfPlaysCostsOnlyItsSender(t *testing.T) {
	room, players := roomOf(t, 40*ms, 40*ms)
	for range 12_000 {
		_ = players[1].Play(table.SwitchSide(players[1].seat()))
	}
	room.playFor(3*second, 500*ms)
	if plays := len(players[0].record()); plays > 10_000 || players[1].link.reconnects == 0 {
		t.Errorf("%d plays got through, over %d reconnections", plays, players[1].link.reconnects)
	}
	room.wantFullSpeed(players[0])
}
