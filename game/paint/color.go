package paint

import "topple/assets"

// A Color has premultiplied alpha, and parts from 0 to 1. The zero Color draws nothing.
type Color struct{ R, G, B, A float32 }

// The colours that the stage and the interface share.
var (
	White  = Hex(0xffffff)
	Black  = Hex(0x000000)
	Cream  = Hex(0xfff4e0)
	Accent = Hex(0xff7a45)
	Gold   = Hex(0xffc83d)
	Ink    = Hex(0x171b2a) // dark marks on light colours, and shadows
)

// Hex returns the opaque colour 0xRRGGBB.
func Hex(rgb uint32) Color {
	return Color{float32(rgb>>16&0xff) / 255, float32(rgb>>8&0xff) / 255, float32(rgb&0xff) / 255, 1}
}

// Fade returns c with its opacity multiplied by alpha.
func (c Color) Fade(alpha float64) Color {
	a := float32(max(0, min(1, alpha)))
	return Color{c.R * a, c.G * a, c.B * a, c.A * a}
}

// Shade returns c darker for k below 1, and brighter above.
func (c Color) Shade(k float64) Color {
	return Color{c.R * float32(k), c.G * float32(k), c.B * float32(k), c.A}
}

// Mix returns the colour a share t of the way from c to d.
func (c Color) Mix(d Color, t float64) Color {
	k := float32(t)
	return Color{c.R + (d.R-c.R)*k, c.G + (d.G-c.G)*k, c.B + (d.B-c.B)*k, c.A + (d.A-c.A)*k}
}

// Light returns c as light, which adds to what is beneath it and hides nothing.
func (c Color) Light() Color { return Color{c.R, c.G, c.B, 0} }

func (c Color) times(d Color) Color { return Color{c.R * d.R, c.G * d.G, c.B * d.B, c.A * d.A} }

// A Player is how one seat is told from the others: by colour, and by emblem where colour fails.
type Player struct {
	Color  Color
	Mark   Color // for the emblem or text on top of Color
	Emblem assets.Icon
}

// Players holds each seat's look.
var Players = [8]Player{
	{Hex(0xd93027), Cream, assets.IconHeart},
	{Hex(0x1cb5ff), Ink, assets.IconDrop},
	{Hex(0xffee4a), Ink, assets.IconBolt},
	{Hex(0x01856c), Cream, assets.IconClover},
	{Hex(0x7a5cff), Cream, assets.IconMoon},
	{Hex(0xeb97c2), Ink, assets.IconDiamond},
	{Hex(0xe78300), Ink, assets.IconTriangle},
	{Hex(0xdeffe4), Ink, assets.IconRing},
}
