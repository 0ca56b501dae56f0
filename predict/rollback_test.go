package predict

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"topple/net/wire"
	"topple/physics"
	"topple/scenes"
	"topple/table"
)

// script makes the sealed turns of four busy players, with a table that never rolls back.
type script struct {
	random *rand.Rand
	table  *table.Table
	sums   map[wire.Step]uint64
	turns  []wire.Turn
	seen   map[table.EventKind]int
	balls  int // the most at once
}

func newScript(seed uint64, mode scenes.Mode, turns wire.TurnNumber) *script {
	s := &script{random: rand.New(rand.NewPCG(seed, 0)), table: table.New(0), sums: map[wire.Step]uint64{}, seen: map[table.EventKind]int{}}
	for number := range turns {
		turn := wire.Turn{Number: number}
		for step := number.Start(); step < number.End(); step++ {
			plays := s.playsAt(step, mode)
			turn.Plays = append(turn.Plays, plays...)
			s.table.Advance(plays)
			for _, event := range s.table.Events() {
				s.seen[event.Kind]++
			}
			s.balls = max(s.balls, len(s.table.State.Round.Balls))
		}
		s.turns, s.sums[number.End()] = append(s.turns, turn), s.table.Checksum()
	}
	return s
}

func (s *script) playsAt(step wire.Step, mode scenes.Mode) (plays []wire.Play) {
	add := func(member wire.MemberID, body []byte) {
		plays = append(plays, wire.Play{Step: step, Member: member, Body: body})
	}
	state := &s.table.State
	if step == 0 {
		add(wire.Relay, wire.Change{Kind: wire.Led, Member: 1}.Encode())
	}
	for seat := range table.Seat(4) {
		member := wire.MemberID(seat + 1)
		switch {
		case step == 0:
			add(member, table.Sit(0, "").Encode(0))
		case step == 10 && seat == 0:
			add(member, table.Start(mode, "").Encode(0))
		case step%700 == 0:
			add(member, table.Rebuild(state.RoundID).Encode(0))
		case s.table.CanThrow(seat) == nil && s.random.IntN(20) == 0:
			target := physics.Vec{X: 12*s.random.Float32() - 6, Y: 6 * s.random.Float32()}
			aim := s.table.Launcher(seat).AimAt(30, scenes.Wooden, target)
			aim.Power -= uint8(s.random.IntN(150))
			add(member, table.Throw(seat, state.RoundID, aim, scenes.BallKind(s.random.IntN(4))).Encode(physics.Step(step)))
		}
	}
	return plays
}

func TestRollingBackAtEveryTurnChangesNothing(t *testing.T) {
	for mode, turns := range map[scenes.Mode]wire.TurnNumber{scenes.Free: 600, scenes.Rush: 1800, scenes.Siege: 2100, scenes.Demolition: 900} {
		t.Run(fmt.Sprint(mode), func(t *testing.T) {
			t.Parallel()
			const seed = 11
			straight := newScript(seed, mode, turns)
			m, events := New(Options{Predict: true}), 0
			if err := m.Welcome(0, wire.Welcome{Member: 9, Start: &wire.Start{}, Turn: wire.Turn{Number: wire.NoTurn}}, nil); err != nil {
				t.Fatal(err)
			}
			for _, turn := range straight.turns {
				end := turn.Number.End()
				m.Apply(turn)
				m.runTo(end)
				m.rollBackTo(max(0, end.Turn()-wire.TurnNumber(straight.random.IntN(KeptStops))))
				m.runTo(end)
				if got := m.table.Checksum(); got != straight.sums[end] {
					t.Fatalf("seed %d: at step %d the checksum is %x, not %x", seed, end, got, straight.sums[end])
				}
				events += len(m.TakeEvents())
			}

			want := 0
			for _, count := range straight.seen {
				want += count
			}
			if events != want {
				t.Errorf("%d events were shown, of %d", events, want)
			}
			crossed := straight.seen[table.RoundEnded] > 0
			if mode == scenes.Free {
				crossed = straight.balls == table.MaxBalls
			}
			if !crossed || straight.seen[table.RoundBegan] < 2 || straight.seen[table.Scored] == 0 {
				t.Errorf("the run covers too little: up to %d balls, and events %v", straight.balls, straight.seen)
			}
		})
	}
}
