package paint

import (
	"image"
	"image/draw"

	"topple/assets"
)

const (
	atlasWidth = 2048
	// The atlas starts small and grows in height as it fills. Places in it are in pixels, so they
	// stay good when it grows in mid-frame.
	atlasFirstHeight = 256
	atlasMaxHeight   = 8192
	// atlasRoomyHeight is how far it fills before what is no longer drawn is swept out.
	atlasRoomyHeight = 1792
	// overflowRest is how many frames pass between sweeps while one frame overflows even the tallest atlas.
	overflowRest = 600
	// gutter is the clear border of every picture. A rotated quad takes in one pixel of it, which
	// smooths its edges, and filtering reads the next.
	gutter = 2
)

// An Atlas is the one texture that a Batch draws from: a cache of sprites, glyphs and images, each
// rendered when first drawn, at the size at which it is drawn.
type Atlas struct {
	pixels  *image.RGBA
	changed []image.Rectangle
	shelves []shelf
	used    int  // rows given to shelves
	limit   int  // rows past which the next frame starts empty
	rest    int  // frames until it may be swept again
	fresh   bool // it was emptied at the start of this frame

	frame   int
	sprites map[assets.Sprite]spriteEntry
	rescued map[assets.Sprite]*image.RGBA // for the one frame after a sweep
	glyphs  map[glyphKey]glyph
	images  map[imageKey]Rect
}

// A spriteEntry is where a sprite lies, and the frame that last drew it.
type spriteEntry struct {
	area  image.Rectangle
	frame int
}

// A shelf is a row of pictures of about one height.
type shelf struct{ y, height, filled int }

func newAtlas() *Atlas {
	return &Atlas{
		pixels:  image.NewRGBA(image.Rect(0, 0, atlasWidth, atlasFirstHeight)),
		limit:   atlasRoomyHeight,
		sprites: map[assets.Sprite]spriteEntry{},
		rescued: map[assets.Sprite]*image.RGBA{},
		glyphs:  map[glyphKey]glyph{},
		images:  map[imageKey]Rect{},
	}
}

// Pixels returns the texture. It is another image after the atlas has grown.
func (a *Atlas) Pixels() *image.RGBA { return a.pixels }

// TakeChanges returns the parts of the texture written since the last call, good until more is drawn.
func (a *Atlas) TakeChanges() []image.Rectangle {
	changed := a.changed
	a.changed = a.changed[:0]
	return changed
}

// sweep empties an atlas that has filled up. It runs between frames, when nothing points into it. If
// one frame alone needs most of the room the limit rises, or every frame would render it all again.
func (a *Atlas) sweep() {
	clear(a.rescued)
	if a.fresh {
		a.limit = min(max(atlasRoomyHeight, a.used*3/2), atlasMaxHeight-assets.MaxSide)
	}
	if a.fresh && a.used > a.limit {
		a.rest = overflowRest
	}
	a.rest = max(0, a.rest-1)
	if a.fresh = a.used > a.limit && a.rest == 0; !a.fresh {
		return
	}
	a.rescue()
	clear(a.pixels.Pix)
	clear(a.sprites)
	clear(a.glyphs)
	clear(a.images)
	a.shelves, a.changed, a.used = a.shelves[:0], a.changed[:0], 0
}

// rescue copies out the sprites of the latest frame. The next is likely to draw them too, and to
// shade them all again would hold it up.
func (a *Atlas) rescue() {
	for s, entry := range a.sprites {
		if entry.frame == a.frame {
			a.rescued[s] = image.NewRGBA(entry.area)
			draw.Draw(a.rescued[s], entry.area, a.pixels, entry.area.Min, draw.Src)
		}
	}
}

// sprite returns where a sprite lies, rendering it if need be.
func (a *Atlas) sprite(s assets.Sprite) Rect {
	entry, ok := a.sprites[s]
	if !ok {
		entry.area = a.reserve(s.Size())
		if old := a.rescued[s]; old != nil && !old.Rect.Empty() {
			draw.Draw(a.pixels, entry.area, old, old.Rect.Min, draw.Src)
		} else if !entry.area.Empty() {
			s.Render(a.pixels, entry.area.Min)
		}
	}
	if !ok || entry.frame != a.frame {
		a.sprites[s] = spriteEntry{entry.area, a.frame}
	}
	return rectOf(entry.area)
}

// reserve finds a clear area. It is empty if the atlas is full, and the picture is then left out.
func (a *Atlas) reserve(w, h int) image.Rectangle {
	w, h = w+2*gutter, h+2*gutter
	s := a.shelfFor(w, h)
	if s == nil {
		return image.Rectangle{}
	}
	area := image.Rect(s.filled, s.y, s.filled+w, s.y+h)
	s.filled += w
	a.changed = append(a.changed, area)
	return area.Inset(gutter)
}

// shelfFor picks the lowest shelf with room. If that is far too high, what is left of it is split in
// two, so that one tall picture does not waste the width of the atlas.
func (a *Atlas) shelfFor(w, h int) *shelf {
	h = (h + 7) &^ 7
	best := -1
	for i, s := range a.shelves {
		if h <= s.height && s.filled+w <= atlasWidth && (best < 0 || s.height < a.shelves[best].height) {
			best = i
		}
	}
	if best < 0 {
		return a.newShelf(w, h)
	}
	if s := a.shelves[best]; s.height > h*3/2 {
		a.shelves[best].height = h
		a.shelves = append(a.shelves, shelf{s.y + h, s.height - h, s.filled})
	}
	return &a.shelves[best]
}

func (a *Atlas) newShelf(w, h int) *shelf {
	if w > atlasWidth || a.used+h > atlasMaxHeight {
		return nil
	}
	for a.used+h > a.pixels.Rect.Dy() {
		taller := image.NewRGBA(image.Rect(0, 0, atlasWidth, a.pixels.Rect.Dy()+min(a.pixels.Rect.Dy(), assets.MaxSide)))
		copy(taller.Pix, a.pixels.Pix)
		a.pixels = taller
	}
	a.shelves = append(a.shelves, shelf{y: a.used, height: h})
	a.used += h
	return &a.shelves[len(a.shelves)-1]
}

func rectOf(r image.Rectangle) Rect {
	return Rect{float64(r.Min.X), float64(r.Min.Y), float64(r.Dx()), float64(r.Dy())}
}
