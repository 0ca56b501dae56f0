package assets

// rgba is a colour with premultiplied alpha, each part from 0 to 1.
type rgba struct{ r, g, b, a float64 }

var white = rgba{1, 1, 1, 1}

// times fades the colour.
func (c rgba) times(k float64) rgba { return rgba{c.r * k, c.g * k, c.b * k, c.a * k} }

func (c rgba) store(pix []byte) {
	a := clamp(c.a)
	part := func(v float64) byte { return byte(max(0, min(a, v))*255 + 0.5) }
	pix[0], pix[1], pix[2], pix[3] = part(c.r), part(c.g), part(c.b), part(a)
}
