package screens

import (
	"image"
	"image/color"
	"image/draw"

	"topple/game/stage"
	"topple/scenes"
)

// thumbnailPlayers is the table that a scene is pictured for, where it grows with its players.
const thumbnailPlayers = 4

func thumbnail(scene *scenes.Scene, width, height int) *image.RGBA {
	return stage.Thumbnail(scene.For(thumbnailPlayers), width, height)
}

// cover pictures a mixed cup: four of a mode's scenes, dimmed for an icon to stand on.
func cover(mode scenes.Mode, width, height int) *image.RGBA {
	picture, list := image.NewRGBA(image.Rect(0, 0, width, height)), scenes.MadeFor(mode)
	w, h := (width+1)/2, (height+1)/2
	for i := range 4 {
		draw.Draw(picture, image.Rect(0, 0, w, h).Add(image.Pt(i%2*w, i/2*h)), thumbnail(list[i%len(list)], w, h), image.Point{}, draw.Src)
	}
	draw.Draw(picture, picture.Rect, image.NewUniform(color.NRGBA{A: 0x40}), image.Point{}, draw.Over)
	return picture
}
