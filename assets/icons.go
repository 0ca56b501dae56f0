package assets

import "math"

// An Icon is a white symbol that fills a square, to be tinted.
type Icon int16

// The players' emblems come first, in seat order, and then the interface's icons.
const (
	IconHeart Icon = iota
	IconDrop
	IconBolt
	IconClover
	IconMoon
	IconDiamond
	IconTriangle
	IconRing

	IconStar
	IconLock
	IconUnlock
	IconCrown
	IconPlay
	IconPause
	IconStepForward
	IconStepBack
	IconCopy
	IconGear
	IconBack
	IconNext
	IconBot
	IconPerson
	IconPeople
	IconSignal1 // the shortest of three bars, alone; draw all three, each lit or dim
	IconSignal2
	IconSignal3
	IconCheck
	IconClose
	IconPlus
	IconRetry
	IconUndo
	IconRedo
	IconLink
	IconTrash
	IconMirror
	IconEye
	IconHome
	IconTrophy
	IconFlag
	IconClock
	IconTower
	IconFilm
	IconSave
	IconWarning
	IconMouse
	IconKeyboard
	IconGamepad
	IconPointer
	IconSparkle
	IconSkull
	IconFlip
	IconPencil

	// IconCount is the number of icons.
	IconCount
)

// Sprite returns the icon in a square of the given side.
func (i Icon) Sprite(side float64) Sprite { return newSprite(artIcon, side, side, int(i), 0, 0) }

func shadeIcon(s Sprite) shader {
	half, _ := s.half()
	shape := iconShapes[s.a]
	return func(x, y float64) rgba { return white.times(cover(shape(x/half, y/half) * half)) }
}

// pen is half the thickness of an icon's lines.
const pen = 0.13

// iconShapes are drawn from -1 to 1, with y down.
var iconShapes = [IconCount]func(x, y float64) float64{
	IconHeart: func(x, y float64) float64 {
		return min(disc(math.Abs(x)-0.42, y+0.3, 0.49), polygon(x, y, -0.72, -0.01, 0, -0.3, 0.72, -0.01, 0, 0.78)-0.08)
	},
	IconDrop: func(x, y float64) float64 {
		return min(disc(x, y-0.28, 0.65), polygon(x, y, 0, -0.88, 0.5, -0.04, -0.5, -0.04)-0.055)
	},
	IconBolt: func(x, y float64) float64 {
		return polygon(x, y, 0.28, -0.88, -0.6, 0.16, -0.1, 0.16, -0.28, 0.88, 0.6, -0.16, 0.1, -0.16) - 0.09
	},
	IconClover: func(x, y float64) float64 {
		leaf := disc(max(math.Abs(x), math.Abs(y))-0.55, min(math.Abs(x), math.Abs(y)), 0.38)
		return min(leaf, disc(x, y, 0.4))
	},
	IconMoon:     func(x, y float64) float64 { return max(disc(x, y, 0.86), -disc(x-0.48, y+0.36, 0.68)) },
	IconDiamond:  func(x, y float64) float64 { return polygon(x, y, 0, -0.86, 0.68, 0, 0, 0.86, -0.68, 0) - 0.08 },
	IconTriangle: func(x, y float64) float64 { return polygon(x, y, 0, -0.8, 0.74, 0.5, -0.74, 0.5) - 0.12 },
	IconRing:     func(x, y float64) float64 { return outline(disc(x, y, 0.63), 0.21) },

	IconStar: starShape,
	IconLock: func(x, y float64) float64 { return padlock(x, y, outline(box(x, y+0.1, 0.4, 0.7, 0.4), 0.11)) },
	IconUnlock: func(x, y float64) float64 {
		return padlock(x, y, max(outline(box(x, y+0.15, 0.4, 0.7, 0.4), 0.11), -box(x-0.5, y+0.15, 0.3, 0.3, 0)))
	},
	IconCrown: crownShape,
	IconPlay:  func(x, y float64) float64 { return polygon(x, y, -0.45, -0.66, 0.68, 0, -0.45, 0.66) - 0.14 },
	IconPause: func(x, y float64) float64 { return box(math.Abs(x)-0.42, y, 0.23, 0.76, 0.1) },

	IconStepForward: stepShape,
	IconStepBack:    func(x, y float64) float64 { return stepShape(-x, y) },
	IconCopy: func(x, y float64) float64 {
		front := box(x-0.2, y-0.2, 0.58, 0.66, 0.16)
		return min(front, max(box(x+0.22, y+0.22, 0.58, 0.66, 0.16), 0.16-front))
	},
	IconGear: func(x, y float64) float64 {
		sx, sy := spoke(x, y, 8)
		return max(min(disc(x, y, 0.68), box(sx, sy+0.7, 0.17, 0.22, 0.06)), -disc(x, y, 0.3))
	},
	IconBack: func(x, y float64) float64 { return chevron(-x, y) },
	IconNext: chevron,
	IconBot: func(x, y float64) float64 {
		head := min(box(x, y-0.22, 0.72, 0.58, 0.24), box(x, y-0.22, 0.94, 0.2, 0.08))
		aerial := min(box(x, y+0.5, 0.07, 0.2, 0), disc(x, y+0.72, 0.18))
		return max(min(head, aerial), -disc(math.Abs(x)-0.32, y-0.1, 0.17), -box(x, y-0.52, 0.28, 0.06, 0.06))
	},
	IconPerson: person,
	IconPeople: func(x, y float64) float64 {
		front := person((x+0.32)/0.85, (y-0.08)/0.85) * 0.85
		return min(front, max(person((x-0.42)/0.72, y/0.72)*0.72, 0.12-front))
	},
	IconSignal1: func(x, y float64) float64 { return box(x+0.62, y-0.48, 0.22, 0.32, 0.08) },
	IconSignal2: func(x, y float64) float64 { return box(x, y-0.24, 0.22, 0.56, 0.08) },
	IconSignal3: func(x, y float64) float64 { return box(x-0.62, y, 0.22, 0.8, 0.08) },
	IconCheck:   func(x, y float64) float64 { return path(x, y, -0.68, 0.05, -0.22, 0.52, 0.7, -0.5) - 0.16 },
	IconClose:   func(x, y float64) float64 { return path(math.Abs(x), math.Abs(y), 0, 0, 0.55, 0.55) - 0.15 },
	IconPlus:    func(x, y float64) float64 { return min(dash(x, y), dash(y, x)) },
	IconRetry: func(x, y float64) float64 {
		ring := max(outline(disc(x, y, 0.66), pen), -polygon(x, y, 0, 0, 1.2, -0.7, 1.2, 0.25))
		return min(ring, polygon(x, y, 0.82, -0.78, 0.82, -0.2, 0.24, -0.2)-0.05)
	},
	IconUndo: undoShape,
	IconRedo: func(x, y float64) float64 { return undoShape(-x, y) },
	IconLink: func(x, y float64) float64 {
		x, y = turn(x, y, math.Pi/4)
		loops := max(outline(box(math.Abs(x)-0.5, y, 0.48, 0.32, 0.32), 0.11), -box(x, y, 0.2, 1, 0))
		return min(loops, box(x, y, 0.46, 0.11, 0.11))
	},
	IconTrash: func(x, y float64) float64 {
		can := polygon(x, y, -0.5, -0.24, 0.5, -0.24, 0.42, 0.78, -0.42, 0.78) - 0.08
		can = max(can, -box(math.Abs(x)-0.19, y-0.27, 0.06, 0.34, 0.06))
		return min(can, box(x, y+0.56, 0.76, 0.1, 0.1), box(x, y+0.72, 0.28, 0.14, 0.1))
	},
	IconMirror: func(x, y float64) float64 {
		return min(polygon(math.Abs(x), y, 0.3, -0.55, 0.85, 0.55, 0.3, 0.55)-0.06, box(x, y, 0.06, 0.9, 0.06))
	},
	IconFlip: func(x, y float64) float64 {
		return min(box(x, y, 0.5, pen, 0), polygon(math.Abs(x), y, 0.44, -0.42, 0.9, 0, 0.44, 0.42)-0.06)
	},
	IconPencil: func(x, y float64) float64 {
		x, y = turn(x, y, math.Pi/4)
		return max(polygon(x, y, -1, 0, -0.6, -0.2, 0.9, -0.2, 0.9, 0.2, -0.6, 0.2)-0.07, 0.05-math.Abs(x-0.55))
	},
	IconEye: func(x, y float64) float64 {
		return max(disc(x, math.Abs(y)+0.45, 1.06), -outline(disc(x, y, 0.32), 0.09))
	},
	IconHome: func(x, y float64) float64 {
		house := min(polygon(x, y, 0, -0.78, 0.84, 0, -0.84, 0)-0.07, box(x, y-0.35, 0.62, 0.47, 0.08))
		return max(house, -box(x, y-0.62, 0.18, 0.36, 0.08))
	},
	IconTrophy: func(x, y float64) float64 {
		cup := max(box(x, y+0.6, 0.52, 0.85, 0.5), -0.82-y)
		handles := outline(box(x, y+0.38, 0.8, 0.26, 0.22), 0.07)
		return min(cup, handles, box(x, y-0.4, 0.11, 0.3, 0), box(x, y-0.72, 0.46, 0.13, 0.08))
	},
	IconFlag: func(x, y float64) float64 {
		return min(box(x+0.6, y, 0.1, 0.9, 0.1), polygon(x, y, -0.55, -0.75, 0.75, -0.75, 0.42, -0.3, 0.75, 0.15, -0.55, 0.15)-0.04)
	},
	IconClock: func(x, y float64) float64 {
		return min(outline(disc(x, y, 0.78), 0.11), path(x, y, 0, -0.42, 0, 0.02, 0.3, 0.22)-0.1)
	},
	IconTower: func(x, y float64) float64 {
		return min(box(math.Abs(x)-0.45, y-0.46, 0.19, 0.42, 0.06), box(x, y+0.2, 0.86, 0.16, 0.06), box(x, y+0.68, 0.24, 0.24, 0.06))
	},
	IconFilm: func(x, y float64) float64 {
		return max(box(x, y, 0.9, 0.7, 0.2), 0.05-polygon(x, y, -0.2, -0.3, 0.32, 0, -0.2, 0.3))
	},
	IconSave: func(x, y float64) float64 {
		arrow := min(path(x, y, 0, -0.75, 0, 0.2), path(math.Abs(x), y, 0, 0.25, 0.4, -0.15))
		return min(arrow, path(math.Abs(x), y, 0, 0.72, 0.72, 0.72, 0.72, 0.35)) - pen
	},
	IconWarning: func(x, y float64) float64 {
		sign := polygon(x, y, 0, -0.72, 0.8, 0.66, -0.8, 0.66) - 0.14
		return max(sign, -box(x, y+0.03, 0.1, 0.3, 0.1), -disc(x, y-0.5, 0.12))
	},
	IconMouse: func(x, y float64) float64 {
		return max(box(x, y, 0.58, 0.88, 0.56), -box(x, y+0.6, 0.06, 0.45, 0), 0.06-math.Abs(y+0.12))
	},
	IconKeyboard: func(x, y float64) float64 {
		keys := box(math.Abs(math.Abs(x)-0.38)-0.19, math.Abs(y+0.15)-0.15, 0.1, 0.08, 0.02)
		return max(box(x, y, 0.95, 0.62, 0.16), -keys, -box(x, y-0.33, 0.45, 0.07, 0.04))
	},
	IconGamepad: func(x, y float64) float64 {
		body := min(box(x, y+0.1, 0.82, 0.44, 0.36), path(math.Abs(x), y, 0.55, -0.1, 0.68, 0.36)-0.29)
		pad := min(box(x+0.42, y+0.1, 0.22, 0.07, 0), box(x+0.42, y+0.1, 0.07, 0.22, 0))
		return max(body, -pad, -disc(x-0.32, y+0.01, 0.1), -disc(x-0.54, y+0.2, 0.1))
	},
	IconPointer: func(x, y float64) float64 {
		return polygon(x, y, -0.5, -0.85, 0.6, 0.15, 0.12, 0.22, 0.38, 0.76, 0.14, 0.87, -0.12, 0.32, -0.5, 0.64) - 0.05
	},
	IconSparkle: func(x, y float64) float64 { return star(x, y, 4, 0.95, 0.26) - 0.02 },
	IconSkull: func(x, y float64) float64 {
		head := min(box(x, y+0.2, 0.78, 0.66, 0.6), box(x, y-0.5, 0.46, 0.36, 0.14))
		holes := min(disc(math.Abs(x)-0.33, y+0.1, 0.22), box(math.Abs(x)-0.16, y-0.8, 0.05, 0.24, 0.04))
		return max(head, -holes, -polygon(x, y, 0, 0.14, 0.11, 0.36, -0.11, 0.36))
	},
}

func starShape(x, y float64) float64 { return star(x, y-0.07, 5, 0.88, 0.42) - 0.09 }

func chevron(x, y float64) float64 { return path(x, math.Abs(y), 0.32, 0, -0.28, 0.62) - 0.15 }

func dash(x, y float64) float64 { return box(x, y, 0.76, 0.15, 0.15) }

func padlock(x, y, shackle float64) float64 {
	keyhole := min(disc(x, y-0.28, 0.15), box(x, y-0.45, 0.07, 0.17, 0.05))
	return max(min(box(x, y-0.38, 0.7, 0.52, 0.16), shackle), -keyhole)
}

func crownShape(x, y float64) float64 {
	x = math.Abs(x)
	body := polygon(x, y, -0.2, -0.2, 0, -0.55, 0.36, 0.05, 0.76, -0.34, 0.62, 0.66, -0.2, 0.66) - 0.06
	return min(body, disc(x, y+0.64, 0.17), disc(x-0.79, y+0.42, 0.15))
}

func stepShape(x, y float64) float64 {
	return min(polygon(x, y, -0.6, -0.55, 0.2, 0, -0.6, 0.55)-0.1, box(x-0.55, y, 0.14, 0.68, 0.08))
}

func person(x, y float64) float64 {
	return min(disc(x, y+0.44, 0.4), max(box(x, y-0.75, 0.72, 0.66, 0.55), y-0.85))
}

func undoShape(x, y float64) float64 {
	hook := max(outline(box(x+0.3, y-0.18, 1, 0.48, 0.48), pen), -0.4-x)
	return min(hook, polygon(x, y, -0.82, -0.3, -0.34, -0.72, -0.34, 0.12)-0.06)
}
