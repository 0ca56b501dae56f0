package table

import (
	"testing"
	"time"

	"topple/physics"
	"topple/scenes"
)

// BenchmarkRules times each step of eight players' volley in Rush twice, from the same state: once
// with the rules, and once on the bare world.
func BenchmarkRules(b *testing.B) {
	start, err := NewRound(SetupFor(scenes.Rush, scenes.MadeFor(scenes.Rush)[0], MaxSeats))
	if err != nil {
		b.Fatal(err)
	}
	for start.State.Round.Phase != Playing {
		start.Feed()
	}
	var volley []Input
	for seat := range Seat(MaxSeats) {
		volley = append(volley, Input{Seat: seat, Aim: AimOf(5, 1, start.Launcher(seat).Rest)})
	}
	start.Feed(volley...)

	const steps = 4 * second
	table, world := start.Clone(), physics.NewWorld(0)
	var ruled, bare time.Duration
	for b.Loop() {
		table.CopyFrom(start)
		for range steps {
			world.CopyFrom(table.World)
			began := time.Now()
			world.Advance()
			between := time.Now()
			table.Advance(nil)
			bare, ruled = bare+between.Sub(began), ruled+time.Since(between)
		}
	}
	b.ReportMetric(float64(ruled.Microseconds())/float64(b.N)/float64(steps), "µs/step")
	b.ReportMetric(float64(ruled)/float64(bare), "×physics")
}

// BenchmarkCheck times what a Model does once a second.
func BenchmarkCheck(b *testing.B) {
	table, err := NewRound(SetupFor(scenes.Rush, scenes.MadeFor(scenes.Rush)[0], MaxSeats))
	if err != nil {
		b.Fatal(err)
	}
	table.Feed()
	for b.Loop() {
		table.Checksum()
	}
	b.ReportMetric(float64(len(table.Encode())), "snapshot-bytes")
}
