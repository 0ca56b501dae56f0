package assets

import "math"

// A Letter is one of the round capitals of the game's name. Any other rune is blank.
type Letter rune

// Sprite returns the letter, in white, in a square of the given side.
func (l Letter) Sprite(side float64) Sprite { return newSprite(artLetter, side, side, int(l), 0, 0) }

func shadeLetter(s Sprite) shader {
	half, _ := s.half()
	return func(x, y float64) rgba {
		return white.times(cover((Letter(s.a).skeleton(x/half, y/half) - 0.21) * half))
	}
}

// skeleton is the distance to the middle of the letter's strokes.
func (l Letter) skeleton(x, y float64) float64 {
	const top, stem = 0.72, -0.44
	switch l {
	case 'T':
		return min(path(x, y, -0.58, -top, 0.58, -top), path(x, y, 0, -top, 0, top))
	case 'O':
		return math.Abs(box(x, y, 0.6, top, 0.6))
	case 'P':
		bowl := max(math.Abs(box(x+0.4, y+0.26, 0.92, 0.46, 0.46)), stem+0.21-x)
		return min(path(x, y, 0, -top, stem, -top, stem, top), bowl)
	case 'L':
		return path(x, y, -0.38, -top, -0.38, top, 0.48, top)
	case 'E':
		return min(path(x, y, 0.48, -top, stem, -top, stem, top, 0.48, top), path(x, y, stem, 0, 0.3, 0))
	}
	return math.Inf(1)
}
