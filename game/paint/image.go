package paint

import (
	"image"
	"math"

	"golang.org/x/image/draw"

	"topple/assets"
)

type imageKey struct {
	img          *image.RGBA
	w, h, radius int
}

// Image draws a picture, such as a thumbnail, over r with rounded corners. It is sharpest when it has
// the size of r. The picture is copied into the atlas when first drawn, so it must not change afterwards.
func (b *Batch) Image(img *image.RGBA, r Rect, radius float64, tint Color) {
	r = r.Snap()
	if r.Intersect(b.state.clip).Empty() || img.Rect.Empty() {
		return
	}
	w, h := img.Rect.Dx(), img.Rect.Dy()
	for w > assets.MaxSide || h > assets.MaxSide || float64(w) >= 2*r.W {
		w, h = (w+1)/2, (h+1)/2
	}
	key := imageKey{img, w, h, min(int(math.Round(radius*float64(w)/r.W)), w/2, h/2)}
	b.quad(r.corners(), b.atlas.image(key), all(tint))
}

func (a *Atlas) image(key imageKey) Rect {
	place, ok := a.images[key]
	if ok {
		return place
	}
	area := a.reserve(key.w, key.h)
	if area.Size() == key.img.Rect.Size() {
		draw.Copy(a.pixels, area.Min, key.img, key.img.Rect, draw.Src, nil)
	} else {
		draw.BiLinear.Scale(a.pixels, area, key.img, key.img.Rect, draw.Src, nil)
	}
	if key.radius > 0 && !area.Empty() {
		a.roundCorners(area, key.radius)
	}
	a.images[key] = rectOf(area)
	return rectOf(area)
}

func (a *Atlas) roundCorners(area image.Rectangle, radius int) {
	mask := assets.Rounded(float64(2*radius), float64(radius), 0, 0).Image()
	// The mask is a disc, and each of its quarters belongs in one corner.
	spread := func(i, size int) int { return i + i/radius*(size-2*radius) }
	for y := range 2 * radius {
		for x := range 2 * radius {
			pixel := a.pixels.Pix[a.pixels.PixOffset(area.Min.X+spread(x, area.Dx()), area.Min.Y+spread(y, area.Dy())):][:4]
			for i, v := range pixel {
				pixel[i] = byte(int(v) * int(mask.RGBAAt(x, y).A) / 255)
			}
		}
	}
}
