package screens

import (
	"log/slog"
	"slices"
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"topple/game/editor"
	"topple/game/input/fake"
	"topple/game/shell"
	"topple/game/sound"
	"topple/physics"
)

// wallOf returns a tower of so many pieces: its plinth, and cubes in rows across the table.
func wallOf(b *testing.B, pieces int) *editor.Tower {
	tower, kit := editor.New("Wall"), editor.Kit()
	for i := range pieces - 1 {
		landed, _ := tower.Land(kit[i%4].Parts[3].Group, nil, physics.Vec{X: float32(i%28)/2 - 6.75, Y: 9.4})
		if err := tower.Swap(nil, landed); err != nil {
			b.Fatal(err)
		}
	}
	return tower
}

// timeFrames times the window's goroutine at 1920x1080, from input to triangles. Frames come 60 a
// second, so that saving and the check of steadiness run beside them as they do for a player.
func timeFrames(b *testing.B, open func(*Game), act func(g *Game, hands *fake.Hands, frame int)) {
	const warmUp = 30
	hands := &fake.Hands{}
	g := New(shell.New(shell.Config{Dir: b.TempDir(), Source: hands, Sound: sound.NewMixer(), Log: slog.New(slog.DiscardHandler)}), Options{})
	defer g.Close()
	open(g)
	ticker := time.NewTicker(time.Second / 60)
	defer ticker.Stop()
	for range warmUp {
		<-ticker.C
		g.Frame(1920, 1080, 1, stepSeconds)
	}
	var took []time.Duration
	for b.Loop() {
		<-ticker.C
		act(g, hands, len(took))
		start := time.Now()
		g.Frame(1920, 1080, 1, stepSeconds)
		took = append(took, time.Since(start))
	}
	slices.Sort(took)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(took[len(took)/2].Seconds()*1000, "median-ms")
	b.ReportMetric(took[len(took)*99/100].Seconds()*1000, "p99-ms")
}

// BenchmarkBuild measures frames of editing 300 pieces. Its baseline is a tower of 20.
func BenchmarkBuild(b *testing.B) {
	point := func(g *Game, hands *fake.Hands, frame int) {
		hands.Next.Cursor = g.Front().(*buildScreen).camera.ToScreen(physics.Vec{X: float32(frame%120)/10 - 6, Y: 9})
	}
	// Ten edits a second: a piece is placed, and then undone.
	edit := func(g *Game, hands *fake.Hands, frame int) {
		if point(g, hands, frame); frame%12 == 0 {
			hands.Click(hands.Next.Cursor)
		} else if frame%12 == 6 {
			hands.Tap(ebiten.KeyControlLeft, ebiten.KeyZ)
		}
	}
	dragAll := func(g *Game, hands *fake.Hands, frame int) {
		if build := g.Front().(*buildScreen); frame == 0 {
			build.bench.SelectAll()
			hands.Next.Cursor, hands.Next.Left.Down = build.camera.ToScreen(physics.Vec{Y: 1}), true
		} else {
			point(g, hands, frame)
		}
	}
	for _, c := range []struct {
		name   string
		pieces int
		act    func(*Game, *fake.Hands, int)
	}{{"baseline-edit-20", 20, edit}, {"point-300", 300, point}, {"edit-300", 300, edit}, {"drag-all-300", 300, dragAll}} {
		b.Run(c.name, func(b *testing.B) {
			timeFrames(b, func(g *Game) { g.Push(g.buildAnew(wallOf(b, c.pieces))) }, c.act)
		})
	}
}

// BenchmarkMyTowers measures frames of scrolling through 500 towers. Its baseline is a list of 20.
func BenchmarkMyTowers(b *testing.B) {
	for _, c := range []struct {
		name   string
		towers int
	}{{"baseline-20", 20}, {"500", 500}} {
		b.Run(c.name, func(b *testing.B) {
			timeFrames(b, func(g *Game) {
				keepMany(b, g.Dir, c.towers)
				g.showTowers()
			}, func(g *Game, hands *fake.Hands, _ int) {
				hands.Next.Cursor, hands.Next.Wheel = g.Batch.Bounds().Center(), -0.2
			})
		})
	}
}
