package bot

import (
	"fmt"
	"testing"
	"time"

	"topple/scenes"
	"topple/table"
)

// BenchmarkThink times thoughts at moments all through a round of each mode's busiest table.
func BenchmarkThink(b *testing.B) {
	for _, mode := range []scenes.Mode{scenes.Rush, scenes.Siege} {
		var moments []*table.Table
		match := newMatch(b, mode, scenes.MadeFor(mode)[0], 1, table.Easy, table.Easy, table.Easy, table.Easy, table.Easy, table.Easy, table.Easy, table.Easy)
		for match.Advance() {
			if t := match.Table; t.Step()%20 == 0 && t.CanThrow(0) == nil {
				moments = append(moments, t.Clone())
			}
		}
		for _, level := range []table.Level{table.Normal, table.Hard} {
			b.Run(fmt.Sprint(mode, "/", level), func(b *testing.B) {
				var longest time.Duration
				for i := 0; b.Loop(); i++ {
					start := time.Now()
					New(0, level, uint64(i)).Think(moments[i%len(moments)])
					longest = max(longest, time.Since(start))
				}
				b.ReportMetric(longest.Seconds()*1000, "ms-longest")
			})
		}
	}
}
