package gpu

import (
	"image"
	"runtime"
	"slices"
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"topple/game/paint"
	"topple/game/stage"
	"topple/physics"
	"topple/scenes"
	"topple/table"
)

// A brawl is eight players bombing 300 blocks, over and over: the most that a frame has to draw.
type brawl struct {
	start, table *table.Table
	view         table.View
	stage        *stage.Stage
	batch        *paint.Batch
}

// brawlSteps is how long the blocks last before they are put back.
const brawlSteps = 100

func newBrawl(tb testing.TB) *brawl {
	tb.Helper()
	scene := scenes.New()
	scene.Bodies = append(scene.Bodies, scenes.Tabletop(), scenes.NewBody(scenes.Plinth, 0, 0.75, 12.5, 1.5))
	for i := range 300 {
		material := [...]scenes.Material{scenes.Wood, scenes.Stone, scenes.Wood, scenes.Ice, scenes.Wood, scenes.Gold, scenes.Glass}[i%7]
		scene.Bodies = append(scene.Bodies, scenes.NewBody(material, -5.9+0.51*float32(i%24), 1.75+0.5*float32(i/24), 0.5, 0.5))
	}
	start, err := table.NewRound(table.SetupFor(scenes.Free, scene, table.MaxSeats))
	if err != nil {
		tb.Fatal(err)
	}
	return &brawl{start: start, table: start.Clone(), stage: stage.New(), batch: paint.NewBatch()}
}

func (b *brawl) step() {
	if b.table.State.Round.Age == brawlSteps {
		b.table.CopyFrom(b.start)
	}
	var throws []table.Input
	if seat := table.Seat(b.table.State.Round.Age / 2 % table.MaxSeats); b.table.State.Round.Age%2 == 0 {
		launcher, ball := b.table.Launcher(seat), [...]scenes.BallKind{scenes.Bomb, scenes.Iron}[seat/2%2]
		throws = append(throws, table.Input{Seat: seat, Ball: ball, Aim: launcher.AimAt(launcher.Rest, ball, physics.Vec{Y: 2 + float32(seat)})})
	}
	b.table.Feed(throws...)
	b.table.View(&b.view)
}

func (b *brawl) draw(size image.Point) {
	b.stage.Advance(time.Second / 60)
	b.stage.Show(&b.view, b.table.Events(), b.view.Age%3 == 0)
	for seat := range table.Seat(table.MaxSeats) {
		b.stage.Aim(seat, stage.Stance{Aim: table.AimOf(30, 1, 8*uint8(seat)), Aiming: true, Local: seat == 0})
	}
	b.batch.Reset(size.X, size.Y)
	b.stage.Draw(b.batch, b.batch.Bounds(), b.batch.Bounds())
}

func TestWindowAndSoftwareDrawTheSamePicture(t *testing.T) {
	size, b := image.Pt(960, 540), newBrawl(t)
	got, calls := image.NewRGBA(image.Rectangle{Max: size}), 0
	var renderer Renderer
	// Frames far apart, so that the atlas has both grown and been added to in between.
	for frame := range 80 {
		b.step()
		if b.draw(size); frame%20 != 19 {
			continue
		}
		inFrame(t, func() {
			target := ebiten.NewImage(size.X, size.Y)
			defer target.Deallocate()
			calls = renderer.Draw(target, b.batch)
			target.ReadPixels(got.Pix)
		})
		unlike := 0
		for i, want := range b.batch.Picture().Pix {
			if d := int(got.Pix[i]) - int(want); d < -8 || d > 8 {
				unlike++
			}
		}
		if share := float64(unlike) / float64(len(got.Pix)); share > 0.001 || calls > 2 {
			t.Errorf("frame %d: %.3f%% of the values differ by over 8 in 255, in %d draw calls", frame, 100*share, calls)
		}
	}
}

// BenchmarkBusyFrame times all that the game's own goroutine does to draw the stage at 1920×1080: from
// taking in the View to handing Ebiten the triangles. The graphics card's work is left out, and kept
// small by a target of one pixel. The baseline, in the same frames, is one ebiten.DrawImage for each quad.
func BenchmarkBusyFrame(b *testing.B) {
	size, brawl := image.Pt(1920, 1080), newBrawl(b)
	var (
		renderer           Renderer
		target             *ebiten.Image
		times, baseline    []time.Duration
		before, after      runtime.MemStats
		calls, quads, seen int
		bytes              uint64
	)
	inFrame(b, func() { target = ebiten.NewImage(1, 1) })
	frame := func() {
		runtime.ReadMemStats(&before)
		start := time.Now()
		brawl.draw(size)
		calls = max(calls, renderer.Draw(target, brawl.batch))
		took := time.Since(start)
		runtime.ReadMemStats(&after)
		vertices, _, _ := brawl.batch.Triangles()
		times, bytes = append(times, took), bytes+after.TotalAlloc-before.TotalAlloc
		quads, seen = quads+len(vertices)/4, seen+len(brawl.view.Bodies)
		baseline = append(baseline, drawOneByOne(target, renderer.texture, len(vertices)/4))
	}
	for range 2 * brawlSteps {
		brawl.step()
		inFrame(b, frame)
	}
	times, baseline, bytes, quads, seen = nil, nil, 0, 0, 0
	for b.Loop() {
		brawl.step()
		inFrame(b, frame)
	}
	slices.Sort(times)
	slices.Sort(baseline)
	n := len(times)
	b.ReportMetric(float64(times[n/2]), "ns/op")
	b.ReportMetric(float64(times[n*99/100]), "p99-ns")
	b.ReportMetric(float64(times[n/2])/float64(baseline[n/2]), "of-baseline")
	b.ReportMetric(float64(bytes)/float64(n), "B/frame")
	b.ReportMetric(float64(calls), "draw-calls")
	b.ReportMetric(float64(quads/n), "quads")
	b.ReportMetric(float64(seen/n), "bodies")
	b.ReportMetric(float64(len(brawl.batch.Atlas().Pixels().Pix)>>20), "atlas-MB")
}

func drawOneByOne(target, texture *ebiten.Image, quads int) time.Duration {
	options := ebiten.DrawImageOptions{Filter: ebiten.FilterLinear, DisableMipmaps: true}
	options.GeoM.Translate(100, 100)
	start := time.Now()
	for range quads {
		target.DrawImage(texture, &options)
	}
	return time.Since(start)
}
