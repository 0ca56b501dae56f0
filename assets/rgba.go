package assets

// rgba is a colour with premultiplied alpha, each part from 0 to 1.
type rgba struct{ r, g, b, a float64 }

var (
	white = rgba{1, 1, 1, 1}
	black = rgba{0, 0, 0, 1}
)

// hex is the opaque colour 0xRRGGBB.
func hex(rgb uint32) rgba {
	return rgba{float64(rgb>>16) / 255, float64(rgb>>8&0xff) / 255, float64(rgb&0xff) / 255, 1}
}

// times fades the colour.
func (c rgba) times(k float64) rgba { return rgba{c.r * k, c.g * k, c.b * k, c.a * k} }

// shade darkens the colour for k below 1, and brightens it above.
func (c rgba) shade(k float64) rgba { return rgba{c.r * k, c.g * k, c.b * k, c.a} }

func (c rgba) mix(d rgba, t float64) rgba {
	return rgba{c.r + (d.r-c.r)*t, c.g + (d.g-c.g)*t, c.b + (d.b-c.b)*t, c.a + (d.a-c.a)*t}
}

// over lays c on top of another colour.
func (c rgba) over(d rgba) rgba {
	k := 1 - c.a
	return rgba{c.r + d.r*k, c.g + d.g*k, c.b + d.b*k, c.a + d.a*k}
}

func (c rgba) store(pix []byte) {
	a := clamp(c.a)
	part := func(v float64) byte {
		if v > a {
			v = a
		}
		return byte(clamp(v)*255 + 0.5)
	}
	pix[0], pix[1], pix[2], pix[3] = part(c.r), part(c.g), part(c.b), part(a)
}
