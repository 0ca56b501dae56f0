package session

import (
	"fmt"
	"testing"
	"time"

	"topple/scenes"
	"topple/table"
	"topple/table/bot"
)

// letBotsThink gives each member a thinker that takes a while, on simulated time.
func (r *room) letBotsThink(takes time.Duration) {
	for _, p := range r.players {
		p.bots.offload = func(job func()) { r.net.At(r.net.Now()+takes, job) }
	}
}

// playLikeBots lets a moment pass, in which each member's own seat plays as a bot would.
func (r *room) playLikeBots() {
	for _, p := range r.present() {
		if me := bot.New(p.seat(), table.Hard, 1); !p.model.Throwing(p.seat()) && me.Due(p.model.Table()) {
			_ = p.Play(me.Think(p.model.Table()))
		}
	}
	r.runFor(50 * ms)
}

func TestEveryModeEndsTheSameForEveryone(t *testing.T) {
	for _, mode := range []scenes.Mode{scenes.Rush, scenes.Siege, scenes.Demolition} {
		t.Run(fmt.Sprint(mode), func(t *testing.T) {
			t.Parallel()
			room, players := roomOf(t, 200*ms, 200*ms)
			room.seat(200*ms, Options{})
			room.letBotsThink(30 * ms)
			_ = players[0].play(table.AddBot(table.Normal))
			_ = players[0].play(table.Start(mode, ""))
			for !players[0].model.Certain().Results[0].Finished {
				if room.playLikeBots(); room.net.Now() > 3*time.Minute {
					t.Fatal("the round never ended")
				}
			}
			room.runFor(second)
			result := players[0].model.Certain().Results[0]
			for _, p := range room.players {
				if got := p.model.Certain().Results[0]; got != result {
					t.Errorf("%s shows %+v, and the leader %+v", p.name, got, result)
				}
			}
			if result.Mode != mode || result.Throws == 0 || result.Scores == [table.MaxSeats]int32{} {
				t.Errorf("nothing was played: %+v", result)
			}
			room.wantChecksAgree()
			room.wantNoRepairs()
		})
	}
}

func TestBotsGoWithTheLeadAndTheirThinkingDelaysNothing(t *testing.T) {
	room, players := roomOf(t, 60*ms, 60*ms)
	first, next := players[0], players[1]
	room.letBotsThink(700 * ms)
	_ = first.play(table.AddBot(table.Hard))
	thrown := func() int32 { return next.model.Certain().Seats[2].Thrown }
	room.runUntil(10*second, "the bot to throw", func() bool { return thrown() > 0 })
	if next.stats().ThrowsMade > 0 {
		t.Error("a member that does not lead ran the bot")
	}
	first.kill()
	room.runFor(second)
	before := thrown()
	room.runUntil(10*second, "the bot to throw for its new leader", func() bool { return thrown() > before })
	room.wantFullSpeed(first, next)
}
