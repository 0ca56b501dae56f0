package screens

import (
	"fmt"
	"time"

	"topple/game/paint"
	"topple/game/session"
	"topple/game/shell"
	"topple/game/ui"
	"topple/net/wire"
	"topple/predict"
)

// plotted is how many frames the plot shows: four seconds at 60 a second.
const plotted = 240

// figures is the F3 panel.
type figures struct {
	samples   [plotted]sample
	next      int
	rollbacks int
}

// A sample is one frame of the plot. Times are in milliseconds.
type sample struct {
	interval, cpu, roundTrip float64
	rerun                    wire.Step // by a rollback in this frame
}

func milliseconds(d time.Duration) float64 { return d.Seconds() * 1000 }

func (p *figures) sample(a *shell.App, f *session.Frame) {
	s := sample{interval: milliseconds(a.Cost.Interval), cpu: milliseconds(a.Cost.CPU), roundTrip: milliseconds(f.Stats.RoundTrip)}
	if f.Stats.Rollbacks != p.rollbacks {
		p.rollbacks, s.rerun = f.Stats.Rollbacks, f.Stats.RollbackSteps
	}
	p.samples[p.next], p.next = s, (p.next+1)%plotted
}

func (p *figures) lines(a *shell.App, stats *predict.Stats) [][2]string {
	var sum, worst sample
	frames := 0.0
	for _, s := range p.samples {
		if s.interval > 0 {
			frames, sum.interval, sum.cpu = frames+1, sum.interval+s.interval, sum.cpu+s.cpu
			worst.interval = max(worst.interval, s.interval)
		}
	}
	frames = max(frames, 1)
	return [][2]string{
		{"Round trip", fmt.Sprintf("%.0f ms", milliseconds(stats.RoundTrip))},
		{"Lead", fmt.Sprintf("%s, input delay %.0f ms", count(int(stats.Step-stats.Certain), "step"), milliseconds(stats.InputDelay))},
		{"Rollbacks", fmt.Sprintf("%d, the longest %s", stats.Rollbacks, count(int(stats.RollbackStepsMax), "step"))},
		{"Late throws", fmt.Sprintf("%d of %d", stats.ThrowsLate, stats.ThrowsMade)},
		{"Agreed check", fmt.Sprintf("%08x at step %d", stats.Agreed.Sum>>32, stats.Agreed.Step)},
		{"Frame", fmt.Sprintf("%.1f ms, the worst %.0f", sum.interval/frames, worst.interval)},
		{"Update and Draw", fmt.Sprintf("%.2f ms, %d draw calls", sum.cpu/frames, a.Cost.DrawCalls)},
	}
}

func (p *figures) draw(a *shell.App, f *session.Frame) {
	const line, plot = 2.5 * ui.Grid, 8 * ui.Grid
	u, lines := a.UI, p.lines(a, &f.Stats)
	panel := ui.Rect{X: ui.Space, Y: 10 * ui.Grid, W: 44 * ui.Grid, H: float64(len(lines)+2)*line + plot + 2*ui.Space}
	u.Chip(panel)
	a.KeepNoticesRightOf(panel.X + panel.W)
	inside := panel.Inset(1.5 * ui.Grid)
	for _, texts := range lines {
		row := inside.CutTop(line, 0)
		u.Text(row, texts[0], ui.Caption)
		u.Text(row, texts[1], ui.Caption.In(paint.Cream).Right())
	}
	stops := inside.CutTop(line, ui.Gap)
	u.Text(stops, "Stops", ui.Caption)
	drawStops(u, stops.CutRight(24*ui.Grid, 0).Pad(0, ui.Gap/2), &f.Stats)
	p.drawPlot(u, inside.CutTop(plot, 0))
	u.Text(inside, "frame", ui.Caption.In(ui.Good))
	u.Text(inside, "round trip", ui.Caption.In(paint.Cream).Centered())
	u.Text(inside, "rollback", ui.Caption.In(paint.Accent).Right())
}

// drawStops draws the kept stops from the oldest: green where certain, and orange where predicted.
func drawStops(u *ui.UI, r ui.Rect, stats *predict.Stats) {
	for i := range predict.KeptStops {
		c, step := paint.Accent, stats.OldestStop+wire.Step(i)*wire.StepsPerTurn
		if step > stats.Step {
			c = paint.Cream.Fade(0.1)
		} else if step <= stats.Certain {
			c = ui.Good
		}
		u.Fill(r.Column(i, predict.KeptStops, 1.5*ui.Stroke), ui.Stroke, c)
	}
}

func (p *figures) drawPlot(u *ui.UI, r ui.Rect) {
	// What reaches the top: three frames at 60 a second, the longest round trip that is predicted
	// across, and the longest rollback.
	const tallFrame, tallTrip, tallRerun = 50, 450, predict.KeptStops * wire.StepsPerTurn
	u.Fill(r, ui.Gap/2, paint.Black.Fade(0.35))
	area := u.Px(r.Inset(ui.Stroke))
	up := func(share float64) float64 { return area.Bottom() - area.H*min(share, 1) }
	var frames, trips [plotted]paint.Point
	for i := range plotted {
		s, x := p.samples[(p.next+i)%plotted], area.X+area.W*float64(i)/(plotted-1)
		frames[i], trips[i] = paint.Pt(x, up(s.interval/tallFrame)), paint.Pt(x, up(s.roundTrip/tallTrip))
		if s.rerun > 0 {
			u.Batch.Line(paint.Pt(x, up(0)), paint.Pt(x, up(float64(s.rerun)/tallRerun)), ui.Stroke*u.Scale, paint.Accent)
		}
	}
	u.Batch.Curve(frames[:], u.Scale, ui.Good, ui.Good)
	u.Batch.Curve(trips[:], u.Scale, paint.Cream, paint.Cream)
}
