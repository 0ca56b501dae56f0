package paint

import (
	"bytes"
	"image"
	"image/color"
	"math"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"topple/assets"
)

func picture(w, h int, draw func(*Batch)) *image.RGBA {
	b := NewBatch()
	b.Reset(w, h)
	draw(b)
	return b.Picture()
}

// ink returns the area that is covered, in pixels, and the rectangle around it.
func ink(img *image.RGBA) (area float64, bounds image.Rectangle) {
	for y := range img.Rect.Dy() {
		for x := range img.Rect.Dx() {
			if a := img.RGBAAt(x, y).A; a > 0 {
				area, bounds = area+float64(a)/255, bounds.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	return area, bounds
}

func TestShapesCoverTheirTrueArea(t *testing.T) {
	middle, box := Pt(50.3, 49.6), Rect{10, 20, 80, 50}
	for name, shape := range map[string]struct {
		area float64
		draw func(*Batch)
	}{
		"fill":    {4000, func(b *Batch) { b.Fill(box, White) }},
		"rounded": {4000 - (4-math.Pi)*144, func(b *Batch) { b.Rounded(box, 12, White) }},
		"pill":    {30*50 + math.Pi*625, func(b *Batch) { b.Rounded(box, 1000, White) }},
		"outline": {4000 - 74*44, func(b *Batch) { b.Outline(box, 0, 3, White) }},
		"circle":  {math.Pi * 37 * 37, func(b *Batch) { b.Circle(middle, 37, White) }},
		"ring":    {2 * math.Pi * 40 * 3, func(b *Batch) { b.Ring(middle, 40, 3, White) }},
		"arc":     {0.5 * math.Pi * 40 * 3, func(b *Batch) { b.Arc(middle, 40, 3, 0.1, 0.35, White) }},
		"line":    {100 * 2.5, func(b *Batch) { b.Line(Pt(10, 10), Pt(90, 70), 2.5, White) }},
		"turned":  {60 * 30, func(b *Batch) { b.Turned(assets.Rounded(32, 0, 0, 0), middle, -60, 30, 1, White) }},
	} {
		if area, _ := ink(picture(100, 100, shape.draw)); math.Abs(area/shape.area-1) > 0.015 {
			t.Errorf("%s covers %.1f pixels; want %.1f", name, area, shape.area)
		}
	}
}

func TestTranslucentPanelHasNoSeams(t *testing.T) {
	img := picture(100, 100, func(b *Batch) {
		b.PushClip(Rect{0, 0, 77, 100})
		b.Rounded(Rect{5.3, 5.7, 90, 90}, 8, White.Fade(0.5))
	})
	for y := 14; y < 88; y++ {
		for x := 5; x < 77; x++ {
			if a := img.RGBAAt(x, y).A; a < 127 || a > 128 {
				t.Fatalf("pixel %d,%d has alpha %d; want half", x, y, a)
			}
		}
	}
}

func TestClippingHidesOnlyWhatIsOutside(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		place := rapid.IntRange(-10, 70)
		clip := image.Rect(place.Draw(t, "x"), place.Draw(t, "y"), place.Draw(t, "x"), place.Draw(t, "y"))
		angle := rapid.Float64Range(0, 7).Draw(t, "angle")
		draw := func(b *Batch) { b.Turned(assets.IconStar.Sprite(48), Pt(30, 33), 70, 50, angle, Accent) }
		whole, part := picture(64, 64, draw), picture(64, 64, func(b *Batch) { b.PushClip(rectOf(clip)); draw(b) })
		for i := range 64 * 64 {
			at, want := image.Pt(i%64, i/64), 0
			if at.In(clip) {
				want = int(whole.RGBAAt(at.X, at.Y).A)
			}
			if got := int(part.RGBAAt(at.X, at.Y).A); got < want-3 || got > want+3 {
				t.Fatalf("pixel %v has alpha %d; want %d", at, got, want)
			}
		}
	})
}

func TestSpriteAtItsOwnSizeIsCopiedExactly(t *testing.T) {
	want := assets.IconGear.Sprite(33).Image()
	for name, draw := range map[string]func(*Batch){
		"icon":  func(b *Batch) { b.Icon(assets.IconGear, Pt(16.7, 16.2), 33.2, White) },
		"image": func(b *Batch) { b.Image(want, b.Bounds(), 0, White) },
	} {
		if !bytes.Equal(picture(33, 33, draw).Pix, want.Pix) {
			t.Errorf("as an %s it is blurred or shifted", name)
		}
	}
}

func TestNeighboursInTheAtlasDoNotBleed(t *testing.T) {
	img := picture(200, 200, func(b *Batch) {
		offScreen := Rect{-10, -10, 1, 1}
		b.Sprite(assets.Rounded(8, 0, 0, 0), offScreen, White)
		b.Sprite(assets.Letter(' ').Sprite(8), offScreen, White)
		b.Sprite(assets.Rounded(7, 0, 0, 0), offScreen, White)
		b.Turned(assets.Letter(' ').Sprite(8), Pt(100, 100), 100, 100, 0.4, White)
	})
	if area, _ := ink(img); area > 0 {
		t.Errorf("a blank sprite between two solid ones covers %.2f pixels", area)
	}
}

func TestLightAddsAndTintFades(t *testing.T) {
	img := picture(1, 1, func(b *Batch) {
		b.Fill(b.Bounds(), Hex(0x402000))
		b.PushTint(White.Fade(0.5))
		b.Fill(b.Bounds(), Hex(0x2040c0).Light())
		b.Pop()
	})
	if got, want := img.RGBAAt(0, 0), (color.RGBA{0x50, 0x40, 0x60, 0xff}); got != want {
		t.Errorf("got %v; want %v", got, want)
	}
}

func TestNonsenseDrawsNothingAndDoesNotPanic(t *testing.T) {
	for _, bad := range []float64{math.NaN(), math.Inf(1), -1e30} {
		img := picture(20, 20, func(b *Batch) {
			b.Circle(Pt(bad, 5), 4, White)
			b.Rounded(Rect{bad, 0, 10, 10}, bad, White)
			b.Ring(Pt(5, bad), bad, bad, White)
			b.Text("x", Pt(bad, bad), Style{Size: bad, Color: White})
			b.Line(Pt(5, 5), Pt(5, 5), 2, White)
			b.Curve(nil, 2, White, White)
		})
		if area, _ := ink(img); area > 0 {
			t.Errorf("with %v, %.1f pixels are covered", bad, area)
		}
	}
}

func TestTextLiesWhereItIsMeasured(t *testing.T) {
	for _, size := range []float64{11, 24, 90} {
		for align := Left; align <= Right; align++ {
			style := Style{Size: size, Color: White, Align: align}
			_, got := ink(picture(600, 200, func(b *Batch) { b.Text("HEN", Pt(300, 100), style) }))
			left := 300 - style.Width("HEN")*float64(align)/2
			want := Rect{left, 100 - size*assets.CapHeight/2, style.Width("HEN"), size * assets.CapHeight}
			if box := rectOf(got); box.Center().Sub(want.Center()).Len() > 1+size/50 || math.Abs(box.W-want.W) > size/5 || math.Abs(box.H-want.H) > 1.5 {
				t.Errorf("size %v, alignment %d: the ink fills %v; want about %v", size, align, box, want)
			}
		}
	}
}

func TestLabelStaysInItsBox(t *testing.T) {
	for _, name := range []string{"Bartholomew the Magnificent", "東京タワーをたおせ東京タワー", "عبد الرحمن بن خالد بن الوليد"} {
		_, got := ink(picture(300, 40, func(b *Batch) { b.Label(name, Rect{100, 0, 100, 40}, Style{Size: 18, Color: White, Align: Center}) }))
		if got.Min.X < 99 || got.Max.X > 201 || got.Dx() < 60 {
			t.Errorf("%q fills %v; want most of x 100 to 200", name, got)
		}
	}
}

func TestLinesBreakBetweenWordsAndLoseNothing(t *testing.T) {
	style := Style{Size: 16}
	got := slices.Collect(style.Lines("knock it down\n\nagain", style.Width("knock it d")))
	if want := []string{"knock it", "down", "", "again"}; !slices.Equal(got, want) {
		t.Errorf("got %q; want %q", got, want)
	}
	rapid.Check(t, func(t *rapid.T) {
		text := rapid.StringOf(rapid.RuneFrom([]rune("aW 東\n"))).Draw(t, "text")
		width := rapid.Float64Range(0, 200).Draw(t, "width")
		lines := slices.Collect(style.Lines(text, width))
		for _, line := range lines {
			if len([]rune(line)) > 1 && style.Width(line) > width+0.01 {
				t.Fatalf("%q is %v wide", line, style.Width(line))
			}
		}
		if letters := strings.NewReplacer(" ", "", "\n", ""); letters.Replace(strings.Join(lines, "")) != letters.Replace(text) {
			t.Fatalf("it became %q", lines)
		}
	})
}

func sampler(b *Batch, thumbnail *image.RGBA) {
	b.Reset(320, 200)
	b.Shadow(Rect{20, 20, 200, 100}, 8, 6, Black)
	b.RoundedGradient(Rect{20, 20, 200, 100}, 8, Ink, Accent)
	b.PushClip(Rect{30, 30, 150, 70})
	b.Paragraph("Topple, Привет, 東京 and שלום, at some length", Rect{24, 24, 190, 90}, Style{Size: 17, Color: Cream, Shadow: Black})
	b.Pop()
	b.Label("A name that is too long", Rect{20, 130, 80, 20}, Style{Size: 14, Bold: true, Color: Cream})
	b.Badge(Players[3], Pt(260, 60), 40)
	b.Arc(Pt(260, 60), 28, 4, 0, 0.7, Gold)
	b.Line(Pt(0, 190), Pt(330, 170), 2, Cream)
	b.Image(thumbnail, Rect{230, 110, 64, 64}, 6, White)
}

func TestAWarmFrameAllocatesNothing(t *testing.T) {
	b, thumbnail := NewBatch(), assets.AppIcon(200)
	if allocations := testing.AllocsPerRun(10, func() { sampler(b, thumbnail) }); allocations > 0 {
		t.Errorf("a frame allocates %v times", allocations)
	}
}

func TestTheAtlasStaysBoundedAndPicturesSurviveItsSweeps(t *testing.T) {
	b, thumbnail := NewBatch(), assets.AppIcon(64)
	sampler(b, thumbnail)
	want, sweeps := b.Picture(), 0
	for range 300 {
		used := b.atlas.used
		sampler(b, thumbnail)
		if b.atlas.used < used {
			if sweeps++; !bytes.Equal(b.Picture().Pix, want.Pix) {
				t.Fatal("the picture changed after a sweep")
			}
		}
		b.Image(image.NewRGBA(image.Rect(0, 0, 320, 180)), Rect{0, 0, 320, 180}, 0, White)
	}
	if height := b.atlas.pixels.Rect.Dy(); sweeps == 0 || height > 2048 {
		t.Errorf("after %d sweeps the atlas is %d high", sweeps, height)
	}
}

func TestAFrameThatNeedsALargeAtlasIsNotRenderedOverAndOver(t *testing.T) {
	b := NewBatch()
	var large [6]*image.RGBA
	for i := range large {
		large[i] = image.NewRGBA(image.Rect(0, 0, 1000, 700))
	}
	changes := 0
	for range 5 {
		b.Reset(1000, 700)
		for _, img := range large {
			b.Image(img, b.Bounds(), 0, White)
		}
		changes = len(b.Atlas().TakeChanges())
	}
	if changes > 0 {
		t.Errorf("the fifth frame rendered %d pictures again", changes)
	}
}
