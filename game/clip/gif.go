package clip

import (
	"bytes"
	"context"
	"encoding/binary"
	"image"
	"image/gif"

	"topple/game/paint"
	"topple/game/stage"
)

const (
	// Width and Height are a GIF's, in pixels.
	Width, Height = 640, 360
	// MaxBytes is what chat programs take from anyone.
	MaxBytes = 8_000_000

	// frameDelay is in hundredths of a second, as a GIF counts.
	frameDelay = 4
	frames     = Seconds * 100 / frameDelay
	// sampleEvery is the share of frames that the palette is made from.
	sampleEvery = 10
)

// GIF returns the highlight as a looping GIF of under MaxBytes. It tells progress the share that is done.
func (h *Highlight) GIF(ctx context.Context, progress func(share float64)) ([]byte, error) {
	return h.gifWithin(ctx, MaxBytes, progress)
}

func (h *Highlight) gifWithin(ctx context.Context, limit int, progress func(share float64)) ([]byte, error) {
	const sampling = 1.0 / (sampleEvery + 1)
	c := camera{highlight: h, batch: paint.NewBatch()}
	var census census
	err := c.film(ctx, sampleEvery, func(picture *image.RGBA, share float64) {
		census.count(picture)
		progress(share * sampling)
	})
	if err != nil {
		return nil, err
	}
	ditherer := newDitherer(census.palette())
	// A scene in which everything moves gets fewer frames, as many as fit.
	for every := 1; ; every++ {
		strip := strip{ditherer: ditherer, delay: every * frameDelay}
		if err := c.film(ctx, every, func(picture *image.RGBA, share float64) {
			strip.add(picture)
			progress(sampling + share*(1-sampling))
		}); err != nil {
			return nil, err
		}
		if data, err := strip.encode(); err != nil || len(data) < limit || every >= frames {
			return data, err
		}
	}
}

type camera struct {
	highlight *Highlight
	batch     *paint.Batch
}

// film plays the highlight from its start, and draws one in so many of its frames.
func (c camera) film(ctx context.Context, every int, take func(picture *image.RGBA, share float64)) error {
	const margin, logoHeight = 12, 24
	logo := paint.Rect{X: Width - margin - stage.LogoShape*logoHeight, Y: Height - margin - logoHeight - 4, W: stage.LogoShape * logoHeight, H: logoHeight}
	picture := image.NewRGBA(image.Rect(0, 0, Width, Height))
	c.highlight.Rewind()
	for frame := 0; frame < frames && ctx.Err() == nil; frame++ {
		c.highlight.Advance(frameDelay / 100.0)
		if frame%every == 0 {
			c.batch.Reset(Width, Height)
			c.highlight.Draw(c.batch, c.batch.Bounds())
			stage.Logo(c.batch, logo, 0)
			c.batch.Render(picture)
			take(picture, min(1, float64(frame+every)/frames))
		}
	}
	return ctx.Err()
}

// strip gathers frames. Each holds only the pixels that differ from the one before, and is clear elsewhere.
type strip struct {
	ditherer *ditherer
	delay    int
	frames   gif.GIF
	source   []uint32 // each pixel's colour in the last picture
	shown    []uint8  // and its index in the GIF
}

func (s *strip) add(picture *image.RGBA) {
	first := s.shown == nil
	if first {
		s.source, s.shown = make([]uint32, Width*Height), bytes.Repeat([]byte{transparent}, Width*Height)
	}
	frame := image.NewPaletted(picture.Rect, s.ditherer.palette)
	changed := image.Rectangle{}
	for i := range s.shown {
		color := binary.LittleEndian.Uint32(picture.Pix[4*i:]) & 0xffffff
		if color == s.source[i] && !first {
			continue
		}
		x, y := i%Width, i/Width
		index := s.ditherer.index(color, x, y)
		if s.source[i] = color; index != s.shown[i] {
			frame.Pix[i], s.shown[i] = index, index
			changed = changed.Union(image.Rect(x, y, x+1, y+1))
		}
	}
	if changed.Empty() {
		changed = image.Rect(0, 0, 1, 1)
	}
	s.frames.Image = append(s.frames.Image, frame.SubImage(changed).(*image.Paletted))
	s.frames.Delay, s.frames.Disposal = append(s.frames.Delay, s.delay), append(s.frames.Disposal, gif.DisposalNone)
}

func (s *strip) encode() ([]byte, error) {
	var data bytes.Buffer
	s.frames.Config = image.Config{ColorModel: s.ditherer.palette, Width: Width, Height: Height}
	err := gif.EncodeAll(&data, &s.frames)
	return data.Bytes(), err
}
