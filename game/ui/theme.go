package ui

import "topple/game/paint"

// Sizes, in points. All are whole steps of Grid, or half of one.
const (
	Grid      = 8.0
	Gap       = Grid     // between controls that belong together
	Space     = 2 * Grid // between groups, and from the window's edge
	Padding   = 3 * Grid // inside a card
	RowHeight = 6 * Grid // of a button or any other control
	SmallRow  = 5 * Grid

	CardRadius    = 2.5 * Grid
	ControlRadius = 1.5 * Grid
	IconSize      = 2.5 * Grid
	Stroke        = Grid / 4 // of an outline or a tick

	// Every screen fits in MinWidth by MinHeight points, however small the window.
	MinWidth, MinHeight = 100 * Grid, 70 * Grid

	// lip is the edge under a button, which sinks when it is pressed.
	lip = Grid / 2
)

// The interface's colours, beside paint.Cream and paint.Accent.
var (
	CardColor = paint.Hex(0x1e2338)
	WellColor = paint.Hex(0x141828) // sunk into a card: fields, tracks and lists
	KeyColor  = paint.Hex(0x3b4468) // raised from a card: buttons and tiles
	Muted     = paint.Hex(0xa9b0cc)
	Good      = paint.Hex(0x6fdc8c)
	Bad       = paint.Hex(0xff6b6b)
	Silver    = paint.Hex(0xc3cad9)
	Bronze    = paint.Hex(0xd08a4e)
)

// A Font is a text style, with its size in points.
type Font paint.Style

// The type scale.
var (
	Banner  = Font{Size: 56, Bold: true, Color: paint.Cream}
	Display = Font{Size: 40, Bold: true, Color: paint.Cream}
	Heading = Font{Size: 28, Bold: true, Color: paint.Cream}
	Large   = Font{Size: 22, Bold: true, Color: paint.Cream}
	Strong  = Font{Size: 18, Bold: true, Color: paint.Cream}
	Body    = Font{Size: 17, Color: paint.Cream}
	Tag     = Font{Size: 14, Bold: true, Color: paint.Cream}
	Caption = Font{Size: 14, Color: Muted}
)

// In returns the font in another colour.
func (f Font) In(c paint.Color) Font {
	f.Color = c
	return f
}

// Centered returns the font aligned on the middle.
func (f Font) Centered() Font {
	f.Align = paint.Center
	return f
}

// Right returns the font aligned on the right.
func (f Font) Right() Font {
	f.Align = paint.Right
	return f
}

// Lifted returns the font with a shadow, for text that lies on the stage and not on a card.
func (f Font) Lifted() Font {
	f.Shadow = paint.Ink.Fade(0.7)
	return f
}
