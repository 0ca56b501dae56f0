package main

import (
	"fmt"
	"hash/fnv"
	"sync"

	"topple/physics"
	"topple/scenes"
	"topple/table"
	"topple/table/bot"
)

// farAway is how much later a distant player learns of others' throws: 200 ms.
const farAway physics.Step = physics.StepsPerSecond / 5

// trial is one round to be played.
type trial struct {
	mode       scenes.Mode
	scene      *scenes.Scene
	players    int
	experiment string
	number     int
	seed       uint64
}

// outcome is what came of it.
type outcome struct {
	round    table.Round
	subjects table.SeatSet // the aiming, the hard or the distant players: half of the table
	halfTime [table.MaxSeats]int32
	earned   []int     // by each throw
	fallen   []float64 // the share of the blocks, in each wave
	seconds  float64   // of throwing
}

// subjects picks half of the seats. They change sides every round, and in Rush they also mix with
// the others on both sides, so that no launcher's edge is taken for skill.
func (t trial) subjects() (set table.SeatSet) {
	for seat := range t.players {
		parity := seat + t.number
		if t.mode == scenes.Rush {
			parity += seat / 2
		}
		if parity%2 == 0 {
			set |= 1 << seat
		}
	}
	return set
}

func (t trial) bot(seat table.Seat) bot.Bot {
	hash := fnv.New64a()
	_, _ = fmt.Fprint(hash, t.scene.Name, t.players, t.experiment, t.number, t.seed)
	seed, subject := hash.Sum64(), t.subjects().Has(seat)
	switch {
	case t.experiment == "aim" && !subject:
		return bot.Blind(seat, seed)
	case t.experiment == "skill" && subject:
		return bot.New(seat, table.Hard, seed)
	case t.experiment == "skill":
		return bot.New(seat, table.Easy, seed)
	}
	return bot.New(seat, table.Normal, seed)
}

func (t trial) play() outcome {
	var bots []bot.Bot
	for seat := range table.Seat(t.players) {
		bots = append(bots, t.bot(seat))
	}
	match, err := bot.NewMatch(table.SetupFor(t.mode, t.scene, t.players), bots...)
	if err != nil {
		panic(err) // the scene was loaded, and suits the mode
	}
	o := outcome{subjects: t.subjects()}
	for seat := range table.Seat(t.players) {
		if t.experiment == "latency" && o.subjects.Has(seat) {
			match.Delay(seat, farAway)
		}
	}
	o.watch(match)
	return o
}

func (o *outcome) watch(match *bot.Match) {
	r := &match.Table.State.Round
	blocks, waves := r.Standing.Scoring, match.Table.Scene().Rules.Rush.Waves
	throws := map[physics.BodyID]int{}
	for going := true; going; {
		wave, standing := r.Wave, r.Standing.Scoring
		going = match.Advance()
		if r.Wave != wave || !going {
			o.fallen = append(o.fallen, 1-float64(standing)/float64(blocks))
		}
		if r.Wave != wave && r.Wave == waves/2 {
			o.halfTime = r.Scores
		}
		if r.Phase == table.Playing {
			o.seconds += 1.0 / physics.StepsPerSecond
		}
		for _, event := range match.Table.Events() {
			if event.Kind == table.Thrown {
				throws[event.A], o.earned = len(o.earned), append(o.earned, 0)
			} else if event.Kind == table.Scored && event.Points != 0 {
				o.earned[throws[event.B]] += event.Points
			}
		}
	}
	o.round = *r
}

// playAll plays rounds of one experiment. The outcomes do not depend on the number of workers.
func (o *options) playAll(first trial) []outcome {
	outcomes := make([]outcome, o.Rounds)
	var workers sync.WaitGroup
	for worker := range o.Workers {
		workers.Go(func() {
			t := first
			for t.number = worker; t.number < o.Rounds; t.number += o.Workers {
				outcomes[t.number] = t.play()
			}
		})
	}
	workers.Wait()
	return outcomes
}
