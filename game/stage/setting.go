package stage

import (
	"math"

	"topple/scenes"
)

// largePixels is how many pixels all of a scene's large pieces may take between them. Ordinary scenes
// are inside it; a scene of giants is drawn more coarsely, and does not stall the window.
const largePixels = 800_000

// A setting is what a scene asks of the way that it is drawn.
type setting struct {
	finest float64 // the greatest scale at which its pieces are rendered, in pixels a metre
	// lampRight swaps the lamp and the window, so that towers on the right stand in the light and
	// against a plain wall.
	lampRight bool
}

func settingOf(scene *scenes.Scene) setting {
	view := scene.Camera()
	largeArea, rightwards := 1.0, float32(0)
	for i := range scene.Bodies {
		k := pieceOf(&scene.Bodies[i])
		if area := k.size.X * k.size.Y; area > 1 && !k.isTable() {
			largeArea += float64(area)
		}
		rightwards += (k.at.X - view.Left) / (view.Right - view.Left) / float32(len(scene.Bodies))
	}
	return setting{finest: math.Exp2(math.Floor(math.Log2(largePixels/largeArea)) / 2), lampRight: rightwards > 0.57}
}
