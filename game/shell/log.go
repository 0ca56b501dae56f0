package shell

import (
	"context"
	"log/slog"
	"runtime/metrics"
	"slices"
	"time"

	"topple/game/paint"
)

// controlLog remembers where the controls were when they were last logged.
type controlLog struct {
	screen      Screen
	logged, now []placed
}

type placed struct {
	name string
	at   paint.Point
}

// logControls says where the controls are whenever that changes, and when the mouse's button has been
// seen, so that a script can click by name and need not sleep.
func (a *App) logControls() {
	if !a.Log.Enabled(context.Background(), slog.LevelInfo) {
		return
	}
	if left := a.Input.Left; left.Pressed || left.Released {
		a.Log.Info("mouse", "down", left.Down)
	}
	c := &a.controls
	c.now = c.now[:0]
	for name, r := range a.UI.Controls() {
		c.now = append(c.now, placed{name, a.UI.Px(r).Center()})
	}
	if c.screen == a.front && slices.Equal(c.now, c.logged) {
		return
	}
	c.screen, c.logged = a.front, append(c.logged[:0], c.now...)
	at := map[string][2]int{}
	for _, control := range slices.Backward(c.now) {
		at[control.name] = [2]int{int(control.at.X), int(control.at.Y)}
	}
	a.Log.Info("controls", "screen", Name(a.front), "at", at)
}

// meterEvery is how often the log sums up the frames.
const meterEvery = 5 * time.Second

// A meter logs what frames cost.
type meter struct {
	started   bool
	elapsed   time.Duration
	cpu       []time.Duration
	drawCalls int
	allocated uint64
}

func (m *meter) add(log *slog.Logger, cost Cost) {
	if !log.Enabled(context.Background(), slog.LevelInfo) {
		return
	}
	if !m.started {
		m.started = true
		log.Info("first frame")
	}
	m.elapsed, m.cpu, m.drawCalls = m.elapsed+cost.Interval, append(m.cpu, cost.CPU), max(m.drawCalls, cost.DrawCalls)
	if m.elapsed < meterEvery {
		return
	}
	memory := []metrics.Sample{
		{Name: "/gc/heap/allocs:bytes"}, {Name: "/gc/heap/live:bytes"},
		{Name: "/memory/classes/total:bytes"}, {Name: "/memory/classes/heap/released:bytes"},
	}
	metrics.Read(memory)
	bytes := func(i int) uint64 { return memory[i].Value.Uint64() }
	slices.Sort(m.cpu)
	n := len(m.cpu)
	log.Info("frames", "count", n, "median_us", m.cpu[n/2].Microseconds(), "p99_us", m.cpu[n*99/100].Microseconds(),
		"draw_calls", m.drawCalls, "bytes_per_frame", (bytes(0)-m.allocated)/uint64(n), "live_bytes", bytes(1), "held_bytes", bytes(2)-bytes(3))
	*m = meter{started: true, cpu: m.cpu[:0], allocated: bytes(0)}
}
