package session

import (
	"topple/table"
	"topple/table/bot"
)

// bots plays the bots' seats while this member leads. A bot has no memory, so a new leader simply starts.
type bots struct {
	seed uint64
	// offload runs a job elsewhere, in its own time. It never has more than one for each seat.
	offload  func(job func())
	thinking [table.MaxSeats]bool
	scratch  [table.MaxSeats]*table.Table
	thoughts chan thought
}

type thought struct {
	seat table.Seat
	move table.Move
}

// runBots plays the moves that are ready, and sets thinking the bots that are due. It waits for none.
func (m *Member) runBots() {
	b, t := &m.bots, m.model.Table()
	for len(b.thoughts) > 0 {
		done := <-b.thoughts
		b.thinking[done.seat] = false
		if t.State.Leader == m.id {
			_ = m.Play(done.move) // if the moment has passed, the bot thinks again
		}
	}
	if t.State.Leader != m.id || b.offload == nil || m.Status() != Live {
		return
	}
	for seat := range table.Seat(table.MaxSeats) {
		level := t.State.Round.Players[seat].Level
		if player := bot.New(seat, level, b.seed); level != table.Human && !b.thinking[seat] && !m.model.Throwing(seat) && player.Due(t) {
			b.think(seat, player, t)
		}
	}
}

func (b *bots) think(seat table.Seat, player bot.Bot, t *table.Table) {
	if b.scratch[seat] == nil {
		b.scratch[seat] = table.New(0)
	}
	scratch := b.scratch[seat]
	scratch.CopyFrom(t)
	b.thinking[seat] = true
	b.offload(func() { b.thoughts <- thought{seat, player.Think(scratch)} })
}
