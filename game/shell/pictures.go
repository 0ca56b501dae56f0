package shell

import (
	"context"
	"image"
)

// maxPictures is more than any screen shows at once, and bounds the memory that they take.
const maxPictures = 128

// Pictures makes thumbnails in the background, one at a time, and keeps them.
type Pictures[K comparable] struct {
	// Render is called off the window's goroutine. It may return nil.
	Render func(key K, width, height int) *image.RGBA

	made map[K]picture
	busy bool
}

type picture struct {
	image *image.RGBA
	size  image.Point // that was asked for
}

// Get returns a picture. Until one of this size is ready it returns one of another size, or nil.
func (p *Pictures[K]) Get(a *App, key K, width, height int) *image.RGBA {
	have, size := p.made[key], image.Pt(width, height)
	if have.size != size && !p.busy && width > 0 && height > 0 {
		p.make(a, key, size)
	}
	return have.image
}

func (p *Pictures[K]) make(a *App, key K, size image.Point) {
	p.busy = true
	a.Go(func(context.Context) func() {
		made := picture{p.Render(key, size.X, size.Y), size}
		return func() {
			if p.made == nil || len(p.made) >= maxPictures {
				p.made = map[K]picture{}
			}
			p.made[key], p.busy = made, false
		}
	})
}
