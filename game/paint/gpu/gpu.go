// Package gpu draws a paint.Batch in the window, through Ebiten.
//
// It is apart from package paint so that thumbnails and GIFs need no display.
package gpu

import (
	"image"

	"github.com/hajimehoshi/ebiten/v2"

	"topple/game/paint"
)

// A Renderer draws one Batch, frame after frame, and keeps a copy of its atlas on the graphics card.
// The zero Renderer is ready to use.
type Renderer struct {
	source   *image.RGBA // the atlas image that texture copies
	texture  *ebiten.Image
	vertices []ebiten.Vertex
	upload   []byte
}

var (
	copying = ebiten.DrawTrianglesOptions{
		ColorScaleMode: ebiten.ColorScaleModePremultipliedAlpha,
		Blend:          ebiten.BlendCopy,
	}
	blending = ebiten.DrawTrianglesOptions{
		ColorScaleMode: ebiten.ColorScaleModePremultipliedAlpha,
		Filter:         ebiten.FilterLinear,
		DisableMipmaps: true,
	}
)

// Draw draws the frame onto dst, and returns how many draw calls that took.
func (r *Renderer) Draw(dst *ebiten.Image, batch *paint.Batch) (calls int) {
	r.copyAtlas(batch.Atlas())
	vertices, backdrop, rest := batch.Triangles()
	r.copyVertices(vertices)
	if len(backdrop) > 0 {
		// Ebiten copies every vertex that it is given, and the backdrop uses only the first few.
		dst.DrawTriangles32(r.vertices[:backdrop[len(backdrop)-1]+1], backdrop, r.texture, &copying)
		calls++
	}
	if len(rest) > 0 {
		dst.DrawTriangles32(r.vertices, rest, r.texture, &blending)
		calls++
	}
	return calls
}

// copyVertices may leave unused vertices at the end. Ebiten makes a new buffer of just the right size
// whenever it is given more than ever before, so a frame that outgrows ours gives it room to spare too.
func (r *Renderer) copyVertices(vertices []paint.Vertex) {
	if len(vertices) > cap(r.vertices) {
		r.vertices = make([]ebiten.Vertex, 2*len(vertices))
	} else {
		r.vertices = r.vertices[:len(vertices)]
	}
	for i := range vertices {
		from, to := &vertices[i], &r.vertices[i]
		to.DstX, to.DstY, to.SrcX, to.SrcY = from.X, from.Y, from.U, from.V
		to.ColorR, to.ColorG, to.ColorB, to.ColorA = from.Color.R, from.Color.G, from.Color.B, from.Color.A
	}
}

func (r *Renderer) copyAtlas(atlas *paint.Atlas) {
	changes := atlas.TakeChanges()
	if atlas.Pixels() != r.source {
		if r.texture != nil {
			r.texture.Deallocate()
		}
		r.source = atlas.Pixels()
		r.texture = ebiten.NewImageWithOptions(r.source.Rect, &ebiten.NewImageOptions{Unmanaged: true})
		r.texture.WritePixels(r.source.Pix)
		return
	}
	for _, area := range changes {
		r.upload = r.upload[:0]
		for y := area.Min.Y; y < area.Max.Y; y++ {
			r.upload = append(r.upload, r.source.Pix[r.source.PixOffset(area.Min.X, y):][:4*area.Dx()]...)
		}
		part := r.texture.RecyclableSubImage(area)
		part.WritePixels(r.upload)
		part.Recycle()
	}
}
