package stage

import (
	"bytes"
	"image"
	"math"
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"

	"topple/game/paint"
	"topple/physics"
	"topple/scenes"
	"topple/table"
)

// showsColor reports whether a colour is drawn within a distance of a point of the table.
func (p *play) showsColor(c paint.Color, near physics.Vec, metres float32) bool {
	img, camera := p.batch.Picture(), p.stage.Camera()
	area := paint.Around(camera.ToScreen(near), camera.Pixels(2*metres), camera.Pixels(2*metres))
	for y := int(area.Y); y <= int(area.Bottom()); y++ {
		for x := int(area.X); x <= int(area.Right()); x++ {
			got := img.RGBAAt(x, y)
			if max(math.Abs(float64(got.R)-255*float64(c.R)), math.Abs(float64(got.G)-255*float64(c.G)), math.Abs(float64(got.B)-255*float64(c.B))) < 30 {
				return true
			}
		}
	}
	return false
}

func (p *play) newestBall() *table.BodyView { return &p.view.Bodies[len(p.view.Bodies)-1] }

func TestBallIsDrawnInTheFirstFrameThatHoldsIt(t *testing.T) {
	p := newPlay(t, scenes.Free, scenes.Default(), 2)
	p.step(p.throwAt(1, scenes.Wooden, 0, 8))
	if len(p.stage.set.balls) != 1 {
		t.Fatalf("%d balls are drawn", len(p.stage.set.balls))
	}
	drawn, thrown := p.stage.set.balls[0], p.newestBall()
	if off := drawn.at.Sub(thrown.Position).Length(); off > 0.001 || drawn.radius != thrown.Size.X/2 {
		t.Errorf("the ball is drawn %.3f m from its place, with radius %v", off, drawn.radius)
	}
	if !p.showsColor(paint.Players[1].Mark, thrown.Position, 0.05) {
		t.Error("its emblem is not in the picture")
	}
}

func TestBallMovesEvenlyAtAnyRefreshRate(t *testing.T) {
	for _, recorded := range []bool{false, true} {
		for _, rate := range []int{50, 75, 144, 240} {
			p := newPlay(t, scenes.Free, scenes.Default(), 1)
			p.stage.Recorded = recorded
			p.step(table.Input{Aim: table.AimOf(70, 1, 0)})
			p.step()
			want, last, steps := p.newestBall().Velocity.X/float32(rate), p.stage.set.balls[0].at.X, 0
			for frame := 1; frame <= rate/2; frame++ {
				p.stage.Advance(60 * frameTime / time.Duration(rate))
				for ; steps < frame*60/rate; steps++ {
					p.table.Feed()
				}
				p.table.View(&p.view)
				p.stage.Show(&p.view, nil, false)
				p.draw()
				x := p.stage.set.balls[0].at.X
				if moved := x - last; math.Abs(float64(moved/want-1)) > 0.02 {
					t.Fatalf("at %d Hz, recorded %t, frame %d moves the ball %.4f m; want %.4f", rate, recorded, frame, moved, want)
				}
				last = x
			}
		}
	}
}

// arriveLate shows a quiet table for some steps, and then learns that a throw was made before them.
func (p *play) arriveLate(steps int, throw table.Input) {
	truth := table.New(0)
	truth.CopyFrom(p.table)
	p.run(steps - 1)
	truth.Feed(throw)
	events := slices.Clone(truth.Events())
	for range steps - 1 {
		truth.Feed()
		events = append(events, truth.Events()...)
	}
	p.table = truth
	p.show(events, true)
}

// furthestFromTruth is how far the worst piece is drawn from where the View has it.
func (p *play) furthestFromTruth() (metres float32) {
	for i := range p.stage.bodies.live {
		if b := &p.stage.bodies.live[i]; !b.Thrown {
			metres = max(metres, b.shown(p.stage.lead()).at.Sub(b.Position).Length())
		}
	}
	return metres
}

func TestCorrectionEasesFromWhereBlocksWereShown(t *testing.T) {
	p := newPlay(t, scenes.Free, scenes.Default(), 2)
	p.run(60)
	before := slices.Clone(p.stage.set.pieces)
	p.arriveLate(34, p.throwAt(1, scenes.Wooden, 0, 5.5))
	for i := range p.stage.bodies.live {
		b := &p.stage.bodies.live[i]
		at, ownMotion := b.shown(p.stage.lead()).at, b.Velocity.Length()*stepSeconds
		if !b.Thrown && !slices.ContainsFunc(before, func(k piece) bool { return k.at.Sub(at).Length() < ownMotion+0.001 }) {
			t.Errorf("body %d jumped to %v", b.ID, at)
		}
	}
	gap := p.furthestFromTruth()
	if gap < 0.1 {
		t.Fatalf("the correction is only %.3f m, which shows nothing", gap)
	}
	p.run(3)
	if left := p.furthestFromTruth() / gap; left < 0.4 || left > 0.7 {
		t.Errorf("after 50 ms, %.0f%% of the correction is left; want about half", 100*left)
	}
	p.run(4)
	if left := p.furthestFromTruth(); left > 0.001 {
		t.Errorf("after 117 ms a block is still drawn %.3f m off", left)
	}
}

func TestFriendsLateBallGetsItsStreakFromTheLauncher(t *testing.T) {
	p := newPlay(t, scenes.Free, scenes.Default(), 2)
	throw := table.Input{Seat: 1, Aim: table.AimOf(50, 1, 5)}
	p.arriveLate(18, throw)
	flight := p.table.Launcher(1).Flight(throw.Aim, throw.Ball)
	for i, at := range p.stage.bodies.find(p.newestBall().ID).trail {
		if want := flight.At(seconds(18) * float32(i) / trailPoints); at.Sub(want).Length() > 0.02 {
			t.Errorf("point %d of the streak is at %v; the ball passed through %v", i, at, want)
		}
	}
	if l := p.stage.set.launchers[1]; l.at() != flight.From || math.Abs(float64(l.angle-heading(flight.Velocity))) > 0.01 {
		t.Errorf("the launcher is at %v and points at %.2f, which is not how it threw", l.at(), l.angle)
	}
}

func TestAimDotsLieOnTheFlight(t *testing.T) {
	p := newPlay(t, scenes.Free, scenes.Default(), 1)
	aim := table.AimOf(40, 0.9, 20)
	p.stage.Aim(0, Stance{Aim: aim, Aiming: true, Local: true})
	p.draw()
	p.table.Feed(table.Input{Aim: aim})
	for step := 2; step <= 22; step++ {
		p.table.Feed()
		p.table.View(&p.view)
		// Every ninth step falls on a dot, and the arc ends at the eighteenth.
		if dotted := p.showsColor(paint.Cream, p.newestBall().Position, 0.03); step%9 == 0 && !dotted || step > 18 && dotted {
			t.Errorf("where the ball is after %d steps, a dot shows: %t", step, dotted)
		}
	}
}

// collapse bombs the default tower, and calls back after each frame.
func (p *play) collapse(each func()) {
	p.step(p.throwAt(0, scenes.Bomb, -1, 2.2), p.throwAt(1, scenes.Iron, 1, 4))
	for range 150 {
		p.step()
		each()
	}
}

func TestCollapseShakesUnlessMotionIsReduced(t *testing.T) {
	for _, reduced := range []bool{false, true} {
		p := newPlay(t, scenes.Free, scenes.Default(), 2)
		p.stage.ReducedMotion = reduced
		shake, debris, scores, camera := 0.0, false, false, p.stage.Camera()
		p.collapse(func() {
			shake = max(shake, p.stage.fx.shake(p.stage.now).Len())
			debris = debris || slices.ContainsFunc(p.stage.fx.particles, func(k particle) bool { return k.kind == chip })
			scores = scores || len(p.stage.fx.floaters) > 0
			if p.stage.Camera() != camera {
				t.Fatal("the camera that aims are read through has moved")
			}
		})
		if shake > 0 == reduced || shake > 0.15 || debris == reduced || !scores {
			t.Errorf("reduced motion %t: shake %.3f m, debris %t, scores %t", reduced, shake, debris, scores)
		}
	}
}

func TestDislodgedBlocksWearTheirOwnersColourWithoutBlinking(t *testing.T) {
	p := newPlay(t, scenes.Free, scenes.Default(), 2)
	worn, seen := map[physics.BodyID]float32{}, false
	p.collapse(func() {
		for i := range p.stage.bodies.live {
			b := &p.stage.bodies.live[i]
			if b.wears().A < worn[b.ID]-1e-3 {
				t.Fatalf("body %d fades from %v to %v as it changes hands", b.ID, worn[b.ID], b.wears().A)
			}
			worn[b.ID] = b.wears().A
			if !seen && b.Fallen && b.Material == scenes.Wood && b.Owner != table.NoSeat && b.Fade > 0.3 {
				p.stage.fx.clear() // a burst may hide it, and a score has the same colour
				p.draw()
				if seen = true; !p.showsColor(playerIn(b.Owner).Color, b.Position, 0.2) {
					t.Errorf("fallen block %d does not show seat %d's colour", b.ID, b.Owner)
				}
			}
		}
	})
	if !seen {
		t.Error("no block fell")
	}
}

func TestCutLeavesNothingOfWhatCameBefore(t *testing.T) {
	p := newPlay(t, scenes.Free, scenes.Default(), 2)
	p.step(p.throwAt(0, scenes.Bomb, -1, 2.2))
	p.run(62)
	p.stage.Cut()
	p.stage.Show(&p.view, nil, false)
	p.draw()
	fresh := New()
	fresh.Show(&p.view, nil, false)
	want := still(p.size.X, p.size.Y, func(b *paint.Batch) { fresh.Draw(b, b.Bounds(), b.Bounds()) })
	if !bytes.Equal(p.batch.Picture().Pix, want.Pix) {
		t.Error("the frame after a cut differs from a still of the same View")
	}
}

func TestFreshTowersDropInWithinHalfASecond(t *testing.T) {
	p := newPlay(t, scenes.Free, scenes.Default(), 2)
	standing := slices.Clone(p.stage.set.pieces)
	p.collapse(func() {})
	p.table = newPlay(t, scenes.Free, scenes.Default(), 2).table
	p.table.State.RoundID++
	p.show(nil, true)
	if top := p.stage.set.pieces[len(p.stage.set.pieces)-1]; top.presence > 0 {
		t.Errorf("the top block is there at once, with presence %v", top.presence)
	}
	p.run(31)
	if len(p.stage.set.pieces) != len(standing) || len(p.stage.set.balls) > 0 {
		t.Fatalf("%d pieces and %d balls are drawn; want %d and none", len(p.stage.set.pieces), len(p.stage.set.balls), len(standing))
	}
	for i, k := range p.stage.set.pieces {
		if k.presence != 1 || k.owner != nil || k.at.Sub(standing[i].at).Length() > 0.03 {
			t.Errorf("piece %d is %+v; want %+v", i, k, standing[i])
		}
	}
}

func TestScoresOfOneCollapseCountUpInOneNumber(t *testing.T) {
	var fx effects
	ann, bo := playerIn(0), playerIn(1)
	fx.float(ann, 1, vec(0, 1))
	fx.float(ann, 5, vec(1, 1))
	fx.float(bo, 1, vec(0, 1))
	fx.float(ann, -5, vec(0, 1))
	var texts []string
	for i, f := range fx.floaters {
		texts = append(texts, f.text)
		if i > 0 && f.at.Y < fx.floaters[i-1].at.Y+floaterRoom-0.01 {
			t.Errorf("%s overlaps %s", f.text, texts[i-1])
		}
	}
	if want := []string{"+6", "+1", "-5"}; !slices.Equal(texts, want) {
		t.Errorf("got %q; want %q", texts, want)
	}
}

func TestCameraShowsTheWholeViewAndMapsBack(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		size := rapid.Float64Range(100, 4000)
		area := paint.Rect{X: 30, Y: 70, W: size.Draw(t, "w"), H: size.Draw(t, "h")}
		view := scenes.Rect{Left: -7, Bottom: -1, Right: rapid.Float32Range(1, 90).Draw(t, "right"), Top: rapid.Float32Range(4, 90).Draw(t, "top")}
		camera := Fit(view, area, area)
		shown := camera.Rect(view)
		if inside := shown.Intersect(area.Inset(-1)); inside.W*inside.H < shown.W*shown.H-1 || area.W-shown.W > 1 && area.H-shown.H > 1 {
			t.Fatalf("the view fills %v of %v", shown, area)
		}
		if back := camera.ToTable(camera.ToScreen(vec(1, 2))); back.Sub(vec(1, 2)).Length() > 1e-4 {
			t.Fatalf("(1, 2) comes back as %v", back)
		}
	})
}

func TestRoomFillsItsFrameAndNoMore(t *testing.T) {
	p := newPlay(t, scenes.Free, scenes.Default(), 8)
	for _, frame := range []image.Rectangle{image.Rect(9, 7, 380, 130), image.Rect(50, 3, 170, 390), image.Rect(5, 5, 7, 6)} {
		p.batch.Reset(400, 400)
		r := paint.Rect{X: float64(frame.Min.X), Y: float64(frame.Min.Y), W: float64(frame.Dx()), H: float64(frame.Dy())}
		p.stage.Draw(p.batch, r, r)
		img := p.batch.Picture()
		for i := range 400 * 400 {
			if at, a := image.Pt(i%400, i/400), img.Pix[4*i+3]; at.In(frame) && a < 254 || !at.In(frame) && a > 0 {
				t.Fatalf("frame %v: pixel %v has alpha %d", frame, at, a)
			}
		}
	}
}

func TestEverySceneHasAThumbnailOfItsOwn(t *testing.T) {
	seen := map[string]string{string(Thumbnail(scenes.New(), 160, 90).Pix): "an empty scene"}
	for _, scene := range scenes.All() {
		picture := string(Thumbnail(scene, 160, 90).Pix)
		if other, ok := seen[picture]; ok {
			t.Errorf("%s looks just like %s", scene.Name, other)
		}
		seen[picture] = scene.Name
	}
}

func TestOutlandishScenesCostABoundedFrame(t *testing.T) {
	for _, view := range []*scenes.Rect{nil, {Left: -1000, Bottom: -1000, Right: 1000, Top: 1000}, {Right: 0.01, Top: 0.01}} {
		scene := scenes.New()
		scene.View = view
		for i := range 240 {
			size := float32(math.Pow(1.035, float64(i))) * 0.05
			scene.Bodies = append(scene.Bodies, scenes.NewBody(scenes.Material(i%12), 0, 0, size, 0.05+size*float32(i%7)/7))
		}
		b := paint.NewBatch()
		b.Reset(640, 360)
		new(Plan).Draw(b, Fit(scene.Camera(), b.Bounds(), b.Bounds()), scene)
		if vertices, _, _ := b.Triangles(); len(vertices) > 30000 || b.Atlas().Pixels().Rect.Dy() > 2048 {
			t.Errorf("view %v takes %d vertices and an atlas of %v", view, len(vertices), b.Atlas().Pixels().Rect)
		}
	}
}

func TestEachMannerOfAPieceLooksDifferent(t *testing.T) {
	body, seen := scenes.NewBody(scenes.Wood, 0, 0, 1, 0.5), map[string]Manner{}
	for manner := Solid; manner <= Flagged; manner++ {
		img := still(64, 32, func(b *paint.Batch) { DrawPiece(b, Fit(body.Bounds(), b.Bounds(), b.Bounds()), body, manner) })
		if other, ok := seen[string(img.Pix)]; ok || img.RGBAAt(32, 16).A == 0 {
			t.Errorf("manner %d is blank, or looks like %d", manner, other)
		}
		seen[string(img.Pix)] = manner
	}
}

func TestAWarmFrameAllocatesNothing(t *testing.T) {
	p := newPlay(t, scenes.Free, scenes.Default(), 8)
	p.step(p.throwAt(0, scenes.Bomb, -1, 2.2), p.throwAt(1, scenes.Iron, 1, 4))
	p.run(64)
	allocations := testing.AllocsPerRun(10, func() {
		p.stage.Advance(0)
		p.stage.Show(&p.view, nil, true)
		p.stage.Aim(0, Stance{Aiming: true, Local: true})
		p.stage.Aim(1, Stance{Aiming: true})
		p.draw()
	})
	if allocations > 0 {
		t.Errorf("a frame in mid-collapse allocates %v times", allocations)
	}
}

// BenchmarkSoftwareFrame draws a collapse as a GIF does, at 640×360.
func BenchmarkSoftwareFrame(b *testing.B) {
	p := newPlay(b, scenes.Free, scenes.Default(), 4)
	p.step(p.throwAt(0, scenes.Bomb, -1, 2.2), p.throwAt(1, scenes.Iron, 1, 4))
	p.run(64)
	img := p.batch.Picture()
	for b.Loop() {
		p.draw()
		p.batch.Render(img)
	}
}

// BenchmarkFirstFrame renders every sprite of a Rush scene for eight, at 1920×1080.
func BenchmarkFirstFrame(b *testing.B) {
	p := newPlay(b, scenes.Rush, scenes.MadeFor(scenes.Rush)[0], 8)
	p.size = image.Pt(1920, 1080)
	for b.Loop() {
		p.batch = paint.NewBatch()
		p.draw()
	}
}

// still renders what draw paints on a new Batch.
func still(width, height int, draw func(*paint.Batch)) *image.RGBA {
	b := paint.NewBatch()
	b.Reset(width, height)
	draw(b)
	return b.Picture()
}
