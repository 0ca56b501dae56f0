// Bare is a window that draws two triangles, in two calls, and prints what Ebitengine allocates for such
// a frame, in bytes. It is the baseline for what the game allocates.
package main

import (
	"fmt"
	"log"
	"runtime"

	"github.com/hajimehoshi/ebiten/v2"
)

const warmUp, measured = 60, 300

var (
	corners = []ebiten.Vertex{{}, {DstX: 9}, {DstY: 9}}
	order   = []uint32{0, 1, 2}
	calls   = []ebiten.DrawTrianglesOptions{{Blend: ebiten.BlendCopy}, {Filter: ebiten.FilterLinear}}
)

type window struct {
	texture *ebiten.Image
	frames  int
	before  uint64
}

func allocated() uint64 {
	var memory runtime.MemStats
	runtime.ReadMemStats(&memory)
	return memory.TotalAlloc
}

func (w *window) Update() error {
	switch w.frames++; w.frames {
	case warmUp:
		w.before = allocated()
	case warmUp + measured:
		fmt.Println((allocated() - w.before) / measured)
		return ebiten.Termination
	}
	return nil
}

func (w *window) Draw(screen *ebiten.Image) {
	for i := range calls {
		screen.DrawTriangles32(corners, order, w.texture, &calls[i])
	}
}

func (w *window) Layout(width, height int) (int, int) { return width, height }

func main() {
	ebiten.SetTPS(ebiten.SyncWithFPS)
	ebiten.SetScreenClearedEveryFrame(false)
	if err := ebiten.RunGame(&window{texture: ebiten.NewImage(1, 1)}); err != nil {
		log.Fatal(err)
	}
}
