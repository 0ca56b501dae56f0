package paint

import (
	"math"
	"testing"
)

// visions map linear RGB to what is seen. The three deficiencies are at full severity, from Machado,
// Oliveira and Fernandes, "A Physiologically-based Model for Simulation of Color Vision Deficiency" (2009).
var visions = map[string][3][3]float64{
	"full colour":  {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}},
	"protanopia":   {{0.152286, 1.052583, -0.204868}, {0.114503, 0.786281, 0.099216}, {-0.003882, -0.048116, 1.051998}},
	"deuteranopia": {{0.367322, 0.860646, -0.227968}, {0.280085, 0.672501, 0.047413}, {-0.011820, 0.042940, 0.968881}},
	"tritanopia":   {{1.255528, -0.076749, -0.178779}, {-0.078411, 0.930809, 0.147602}, {0.004733, 0.691367, 0.303900}},
}

// toXYZ maps linear sRGB to CIE XYZ, with each row divided by the white point.
var toXYZ = [3][3]float64{{0.4339, 0.3762, 0.1899}, {0.2126, 0.7152, 0.0722}, {0.0177, 0.1095, 0.8728}}

func transform(m [3][3]float64, v [3]float64) (out [3]float64) {
	for i, row := range m {
		out[i] = max(0, min(1, row[0]*v[0]+row[1]*v[1]+row[2]*v[2]))
	}
	return out
}

// lab returns a colour in CIELAB, as seen with a vision.
func lab(c Color, vision [3][3]float64) [3]float64 {
	linear := [3]float64{float64(c.R), float64(c.G), float64(c.B)}
	for i, v := range linear {
		if linear[i] = v / 12.92; v > 0.04045 {
			linear[i] = math.Pow((v+0.055)/1.055, 2.4)
		}
	}
	f := transform(toXYZ, transform(vision, linear))
	for i, v := range f {
		if f[i] = 7.787*v + 16.0/116; v > 0.008856 {
			f[i] = math.Cbrt(v)
		}
	}
	return [3]float64{116*f[1] - 16, 500 * (f[0] - f[1]), 200 * (f[1] - f[2])}
}

// difference is ΔE*76. About 2.3 is just noticeable side by side.
func difference(a, b Color, vision [3][3]float64) float64 {
	p, q := lab(a, vision), lab(b, vision)
	return math.Hypot(p[0]-q[0], math.Hypot(p[1]-q[1], p[2]-q[2]))
}

func closestPair(colors []Color, vision [3][3]float64) (least float64, pair [2]int) {
	least = math.Inf(1)
	for i, a := range colors {
		for j, b := range colors[:i] {
			if d := difference(a, b, vision); d < least {
				least, pair = d, [2]int{j, i}
			}
		}
	}
	return least, pair
}

func TestPlayersStayDistinctToColourBlindEyes(t *testing.T) {
	const distinct = 20
	var colors []Color
	for _, p := range Players {
		colors = append(colors, p.Color)
	}
	// The baseline is Okabe and Ito's palette, the usual choice of eight for colour-blind readers.
	baseline := []Color{Black, Hex(0xe69f00), Hex(0x56b4e9), Hex(0x009e73), Hex(0xf0e442), Hex(0x0072b2), Hex(0xd55e00), Hex(0xcc79a7)}
	for name, vision := range visions {
		least, pair := closestPair(colors, vision)
		usual, _ := closestPair(baseline, vision)
		t.Logf("%s: the closest seats, %v, differ by %.1f; Okabe and Ito's closest by %.1f", name, pair, least, usual)
		if least < distinct {
			t.Errorf("%s: seats %v differ by %.1f; want at least %d", name, pair, least, distinct)
		}
		for seat, p := range Players {
			if d := difference(p.Color, Hex(0x3a4363), vision); d < distinct {
				t.Errorf("%s: seat %d differs from the wall by %.1f", name, seat, d)
			}
			if d := math.Abs(lab(p.Color, vision)[0] - lab(p.Mark, vision)[0]); d < 30 {
				t.Errorf("%s: seat %d's emblem differs in lightness from its colour by %.1f", name, seat, d)
			}
		}
	}
}

func TestTheSimulationConfusesRedWithGreen(t *testing.T) {
	red, green := Hex(0xc8553c), Hex(0x6a8f32)
	full, blind := difference(red, green, visions["full colour"]), difference(red, green, visions["deuteranopia"])
	if full < 50 || blind > 10 {
		t.Errorf("a red and a green differ by %.1f, and by %.1f with deuteranopia; want far apart, then alike", full, blind)
	}
}
