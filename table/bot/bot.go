// Package bot plays the game: it decides when a seat throws, and where.
//
// A Bot is a value with no memory. What it does follows from its seed and the table that it is shown,
// so a new leader takes one over just by making it again. It aims as a person does, by imagining a few
// throws, and then lets go with an unsteady hand. Its thinking is bounded by work done, not by a clock.
//
// A bot's moves travel as plays like anyone's, so no other computer has to arrive at the same ones.
package bot

import (
	"math/rand/v2"

	"topple/physics"
	"topple/scenes"
	"topple/table"
)

// Bot plays one seat.
type Bot struct {
	seat  table.Seat
	seed  uint64
	skill skill
}

// skill is what sets the levels apart.
type skill struct {
	tries         int     // how many throws it imagines; with none it does not aim at all
	degrees, pull float64 // its hand's standard error, in angle and in share of full power
	pause, dither float64 // it waits pause seconds, and up to dither more, once it may throw
	hurries       bool    // whether it pauses less in a crowded Rush
	patient       bool    // whether it keeps a ball for Rush's double points
}

var skills = map[table.Level]skill{
	table.Easy:   {tries: 1, degrees: 10, pull: 0.2, pause: 1, dither: 1.6},
	table.Normal: {tries: 3, degrees: 6.5, pull: 0.1, pause: 0.2, dither: 1.3, hurries: true},
	table.Hard:   {tries: 14, degrees: 0.5, pull: 0.01, pause: 0.2, dither: 0.8, hurries: true, patient: true},
}

// New returns a bot of a level. For table.Human it returns a normal one, to stand in for a person.
func New(seat table.Seat, level table.Level, seed uint64) Bot {
	skill, found := skills[level]
	if !found {
		skill = skills[table.Normal]
	}
	return Bot{seat, seed, skill}
}

// Blind returns a bot that fires towards the other side at every reload, without looking. It is the
// baseline that aiming has to beat.
func Blind(seat table.Seat, seed uint64) Bot { return Bot{seat: seat, seed: seed} }

// Due reports whether the bot wants to move now. It is cheap enough to ask at every step, and stays
// true until the table shows the bot's throw.
func (b Bot) Due(t *table.Table) bool {
	if t.CanThrow(b.seat) != nil {
		return false
	}
	if b.skill.tries == 0 {
		return true
	}
	r := &t.State.Round
	source := b.source(t, 0)
	pause := b.skill.pause + float64(b.skill.dither*float64(source.Uint64()>>11)/(1<<53))
	if r.Setup.Mode != scenes.Demolition && t.State.Seats[b.seat].Reload.Ready <= t.Step()-(r.Age-r.Since) {
		pause /= 8 // it has had the countdown to aim
	}
	switch r.Setup.Mode {
	case scenes.Free:
		pause += freePlayPause
	case scenes.Rush:
		if b.waitsForDouble(t) {
			return false
		}
		if crowd := float64(r.Players.Count()) / roomy; b.skill.hurries && crowd > 1 {
			pause /= crowd * crowd
		}
	case scenes.Demolition:
		if r.Quiet < physics.StepsPerSecond/2 {
			pause += demolitionPause
		}
	}
	waited := min(t.Step()-t.State.Seats[b.seat].Reload.Ready, r.Age-max(r.Since, r.TurnSince))
	return float64(waited) >= pause*physics.StepsPerSecond
}

const (
	// plenty is how many blocks must stand for each player for a ball to be worth keeping.
	plenty = 4
	// roomy is the most players among whom Rush's towers last long enough to aim at leisure.
	roomy = 4
	// freePlayPause, in seconds, leaves some of the lobby's tower for the people.
	freePlayPause = 2
	// demolitionPause, in seconds, is how long a bot waits for the last throw's work to stop moving.
	demolitionPause = 5
)

// waitsForDouble reports whether the bot is keeping its last ball for Rush's double points.
func (b Bot) waitsForDouble(t *table.Table) bool {
	r := &t.State.Round
	coming := !r.Doubled && t.Scene().Rules.Rush.Double > 0
	return b.skill.patient && coming && lastBall(t.Stock(b.seat)) && r.Standing.Scoring > plenty*r.Players.Count()
}

func lastBall(stock table.Stock) bool {
	count := 0
	for _, balls := range stock {
		count += int(balls)
	}
	return count == 1
}

// Think returns the bot's move: a throw, or a Rebuild if Free play has nothing left to hit. It takes
// milliseconds and only reads t, so call it off the game's goroutine, on a copy of the table.
func (b Bot) Think(t *table.Table) table.Move {
	if r := &t.State.Round; r.Setup.Mode == scenes.Free && r.Standing.Scoring == 0 && r.LastThrow > 0 {
		return table.Rebuild(t.State.RoundID)
	}
	source := b.source(t, 1)
	m := mind{Bot: b, table: t, random: rand.New(&source), launcher: t.Launcher(b.seat)}
	shot := m.choose()
	aim := m.stray(shot.aim, b.skill.degrees, b.skill.pull)
	return table.Throw(b.seat, t.State.RoundID, aim, shot.ball)
}

// source returns chance that stays the same until the bot's next throw, in separate streams.
func (b Bot) source(t *table.Table, stream uint64) (source rand.PCG) {
	r := &t.State.Round
	moment := uint64(t.State.RoundID)<<40 | uint64(r.Throws[b.seat])<<8 | uint64(r.Wave)<<4 | uint64(b.seat)<<1 | stream
	source.Seed(b.seed, moment)
	return source
}
