package clip

import (
	"bytes"
	"context"
	"errors"
	"flag"
	"image"
	"image/draw"
	"image/gif"
	"math"
	"os"
	"slices"
	"testing"

	"topple/game/paint"
	"topple/scenes"
	"topple/table"
	"topple/table/replay"
	"topple/table/replay/replaytest"
)

var keep = flag.String("gif", "", "write the GIF of a Rush of eight to this file")

func bestOf(t testing.TB, round replay.Round) (h *Highlight) {
	t.Helper()
	if err := replay.SurveyEach(t.Context().Err, []replay.Round{round}, func(round replay.Round, guide *replay.Guide) (err error) {
		shot, _ := guide.ShotAt(round, replay.MaxSteps)
		h, err = NewHighlight(round, guide, shot)
		return err
	}); err != nil {
		t.Fatal(err)
	}
	return h
}

// watch plays a GIF as a viewer does. It returns the picture after each frame, and the length in seconds.
func watch(t *testing.T, data []byte) (pictures []*image.RGBA, seconds float64) {
	t.Helper()
	decoded, err := gif.DecodeAll(bytes.NewReader(data))
	if err != nil || decoded.LoopCount != 0 {
		t.Fatalf("it is no looping GIF: %v", err)
	}
	screen := image.NewRGBA(image.Rect(0, 0, decoded.Config.Width, decoded.Config.Height))
	for i, frame := range decoded.Image {
		draw.Draw(screen, frame.Rect, frame, frame.Rect.Min, draw.Over)
		pictures = append(pictures, &image.RGBA{Pix: slices.Clone(screen.Pix), Stride: screen.Stride, Rect: screen.Rect})
		seconds += float64(decoded.Delay[i]) / 100
	}
	return pictures, seconds
}

// meanError is in levels of one channel, out of 255. It adds up each square of the dither's pattern first,
// as the eye does.
func meanError(a, b *image.RGBA) (mean float64) {
	const side = len(thresholds)
	squares := make([]float64, len(a.Pix))
	for i := range a.Pix {
		x, y := i%a.Stride/4, i/a.Stride
		squares[a.PixOffset(x/side, y/side)+i%4] += float64(a.Pix[i]) - float64(b.Pix[i])
	}
	for _, off := range squares {
		mean += math.Abs(off) / (0.75 * float64(len(a.Pix)))
	}
	return mean
}

func TestGIFOfTheBusiestRoundIsSixSecondsOfTheGamesOwnPicturesUnder8MB(t *testing.T) {
	h := bestOf(t, replaytest.Rush(t, 8))
	var told []float64
	data, err := h.GIF(t.Context(), func(share float64) { told = append(told, share) })
	if err != nil {
		t.Fatal(err)
	}
	if *keep != "" {
		_ = os.WriteFile(*keep, data, 0o600)
	}
	pictures, seconds := watch(t, data)
	t.Logf("%d frames in %.1f MB", len(pictures), float64(len(data))/1e6)
	if len(data) >= MaxBytes || len(pictures) != frames || seconds < 5.99 || seconds > 6.01 || pictures[0].Rect.Size() != image.Pt(640, 360) {
		t.Errorf("it lasts %.2f s at %v", seconds, pictures[0].Rect.Size())
	}
	if !slices.IsSorted(told) || told[len(told)-1] != 1 || len(told) < frames {
		t.Errorf("its progress went %v", told)
	}
	if moved := meanError(pictures[0], pictures[frames-1]); moved < 2 {
		t.Errorf("the last frame is only %.1f levels from the first", moved)
	}
	const every = 29
	frame := 0
	_ = camera{h, paint.NewBatch()}.film(t.Context(), every, func(exact *image.RGBA, _ float64) {
		if off := meanError(exact, pictures[frame]); off > 2 {
			t.Errorf("frame %d is %.1f levels from the game's picture", frame, off)
		}
		frame += every
	})
}

func TestGIFThatWouldBeTooLargeLosesFramesAndKeepsItsLength(t *testing.T) {
	const limit = 1_200_000
	data, err := bestOf(t, replaytest.Tower(t, 1, 30)).gifWithin(t.Context(), limit, func(float64) {})
	if err != nil {
		t.Fatal(err)
	}
	if pictures, seconds := watch(t, data); len(data) >= limit || len(pictures) >= frames || seconds < 5.99 || seconds > 6.01 {
		t.Errorf("it has %d frames in %d bytes, and lasts %.2f s", len(pictures), len(data), seconds)
	}
}

func TestGIFStopsWhenAskedTo(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	if _, err := bestOf(t, replaytest.Tower(t, 1, 30)).GIF(ctx, func(float64) { cancel() }); !errors.Is(err, context.Canceled) {
		t.Error(err)
	}
}

func TestHighlightShowsTheThrowSlowsAtTheBlowAndKeepsItsWave(t *testing.T) {
	round := replaytest.Rush(t, 4)
	best := bestOf(t, round)
	for _, shot := range best.guide.Shots {
		h, _ := NewHighlight(round, best.guide, shot)
		if shot == best.Shot && h.View.Step >= shot.Step {
			t.Errorf("the best shot is thrown at step %d, and shown from %d", shot.Step, h.View.Step)
		}
		wave, framesAtBlow := h.View.Wave, 0
		for !h.Over() {
			if h.Advance(stepSeconds); h.View.Step >= h.blow && h.View.Step < h.blow+10 {
				framesAtBlow++
			}
		}
		if h.View.Wave != wave || framesAtBlow < 25 || h.View.Step <= shot.First {
			t.Errorf("%+v ends at step %d of wave %d, with %d frames for ten steps", shot, h.View.Step, h.View.Wave, framesAtBlow)
		}
	}
}

func TestEveryRoundThatPlaysHasAPoster(t *testing.T) {
	var posters Posters
	idle := replaytest.Play(t, table.SetupFor(scenes.Free, scenes.Default(), 1), 60, func(*table.Table) []table.Input { return nil })
	thrown := replaytest.Tower(t, 1, 30)
	before, after := posters.Render(&idle, 160, 90), posters.Render(&thrown, 160, 90)
	if before == nil || after == nil || meanError(before, after) == 0 {
		t.Error("a round with a collapse should look different from one without")
	}
	if thrown.Setup.Scene = "none"; posters.Render(&thrown, 160, 90) != nil {
		t.Error("a round with no scene has a poster")
	}
}

// BenchmarkGIF has the clip's own six seconds for its baseline.
func BenchmarkGIF(b *testing.B) {
	for name, round := range map[string]replay.Round{"tower": replaytest.Tower(b, 1, 30), "rush8": replaytest.Rush(b, 8)} {
		b.Run(name, func(b *testing.B) {
			var data []byte
			for h := bestOf(b, round); b.Loop(); {
				data, _ = h.GIF(b.Context(), func(float64) {})
			}
			b.ReportMetric(Seconds*float64(b.N)/b.Elapsed().Seconds(), "x-real-time")
			b.ReportMetric(float64(len(data))/1e6, "MB")
		})
	}
}
