package clip

import (
	"math"
	"strconv"

	"topple/game/paint"
	"topple/game/stage"
	"topple/physics"
	"topple/scenes"
	"topple/table/replay"
)

// A highlight's pace.
const (
	// Seconds is how long a highlight lasts.
	Seconds = 6.0

	// longestRunUp is the most that is shown before the blow, which leaves time for its effects.
	longestRunUp = 2 * second
	// longestWobble is the most that is shown between the blow and the first block's fall.
	longestWobble = 3 * second / 2

	// Time slows to slowest around the blow, and takes easing steps to slow down and to speed up.
	slowest                   = 0.35
	slowBefore, slowAfter     = 3.0, 27.0
	easingBefore, easingAfter = 8.0, 24.0
)

// A Highlight is one shot, close up and with its blow in slow motion.
type Highlight struct {
	*Reel
	Shot replay.Shot

	guide   *replay.Guide
	blow    physics.Step
	end     physics.Step
	subject scenes.Rect
	age     float64 // in seconds
	points  int     // so far
}

// NewHighlight returns a shot of a round, at its start. The guide must have reached the shot.
func NewHighlight(round replay.Round, guide *replay.Guide, shot replay.Shot) (*Highlight, error) {
	reel, err := NewReel(round)
	if err != nil {
		return nil, err
	}
	h := &Highlight{Reel: reel, Shot: shot, guide: guide, blow: shot.Step + second/2}
	if shot.Blocks > 0 {
		h.blow = max(min(shot.Struck, shot.First), shot.First-longestWobble)
	}
	h.Seek(shot.Step, guide)
	if h.subject = h.frameShot(); h.Shot.Name == "" {
		h.Shot.Name = h.View.Seats[shot.Seat].Name
	}
	h.end = h.waveEnd()
	h.Rewind()
	return h, nil
}

// frameShot returns the part of the table with the launcher and the towers that its ball brings down.
func (h *Highlight) frameShot() scenes.Rect {
	const besideLauncher, besideBlocks, headroom, legs = 1.5, 2, 1.25, 0.25
	whole := h.View.Scene.Camera()
	if h.Shot.Blocks == 0 {
		return whole
	}
	from := h.View.Seats[h.Shot.Seat].Launcher.Position(h.Player.Round().Entries[h.Shot.Entry].Input().Aim.Height)
	left := max(whole.Left, min(from.X-besideLauncher, h.Shot.Left-besideBlocks))
	right := min(whole.Right, max(from.X+besideLauncher, h.Shot.Right+besideBlocks))
	top := from.Y
	for _, body := range h.View.Bodies {
		if !body.Static && body.Position.X > left && body.Position.X < right {
			top = max(top, body.Position.Y)
		}
	}
	subject := scenes.Rect{Left: left, Right: right, Bottom: whole.Bottom + legs, Top: min(whole.Top, top+headroom)}
	if subject.Left >= subject.Right || subject.Bottom >= subject.Top {
		return whole
	}
	return subject
}

// Rewind goes back to the start.
func (h *Highlight) Rewind() {
	h.Seek(max(h.Shot.Step-windUp, h.blow-longestRunUp), h.guide)
	h.age, h.points = 0, 0
}

// Over reports whether its Seconds have passed.
func (h *Highlight) Over() bool { return h.age >= Seconds }

// Advance lets seconds of the highlight pass. After the round's end, its world comes to rest.
func (h *Highlight) Advance(seconds float64) {
	since := float64(h.Player.Step()-h.blow) + h.owed
	away := max((-slowBefore-since)/easingBefore, (since-slowAfter)/easingAfter)
	speed := slowest + (1-slowest)*min(max(away, 0), 1)
	h.Play(seconds*speed, h.end)
	h.age += seconds
	h.points += replay.PointsOf(h.Shot.Ball, h.Events)
}

// waveEnd returns the step that would replace the rubble with the next wave's towers, if that is near.
func (h *Highlight) waveEnd() physics.Step {
	for wave := h.View.Wave; h.Player.Step() < h.blow+Seconds*second; {
		if h.Player.Advance(); h.Player.Table.State.Round.Wave != wave {
			return h.Player.Step() - 1
		}
	}
	return physics.MaxStep
}

// Draw fills a frame with the picture, and with who threw and what it has won so far.
func (h *Highlight) Draw(b *paint.Batch, frame paint.Rect) {
	h.drawStage(b, frame)
	unit := frame.H / 360
	name := paint.Style{Size: 20 * unit, Bold: true, Color: paint.Cream}
	score := paint.Style{Size: 26 * unit, Bold: true, Color: paint.Gold, Align: paint.Right}
	text, scoreWidth := "", 0.0
	if h.points != 0 {
		text = Signed(h.points)
		scoreWidth = score.Width(Signed(h.Shot.Points)) + 12*unit
	}
	nameWidth := min(name.Width(h.Shot.Name)+1, 200*unit)
	chip := paint.Rect{X: frame.X + 10*unit, Y: frame.Bottom() - 50*unit, W: 56*unit + nameWidth + scoreWidth, H: 40 * unit}
	b.Rounded(chip, chip.H/2, paint.Ink.Fade(0.85))
	b.Badge(paint.Players[h.Shot.Seat], paint.Pt(chip.X+chip.H/2, chip.Center().Y), 28*unit)
	b.Label(h.Shot.Name, paint.Rect{X: chip.X + 42*unit, Y: chip.Y, W: nameWidth, H: chip.H}, name)
	b.Label(text, chip.Move(-14*unit, 0), score)
}

// drawStage asks the stage for the whole scene in an area so large that the subject fills the frame.
func (h *Highlight) drawStage(b *paint.Batch, frame paint.Rect) {
	whole := h.View.Scene.Camera()
	area := stage.Fit(h.subject, frame, frame).Rect(whole)
	// Spare room goes where the table is, and above it.
	if area.W >= frame.W {
		area.X = max(min(area.X, frame.X), frame.Right()-area.W)
	}
	area.Y = max(area.Y, frame.Bottom()-area.H)
	area.Y = min(area.Y, frame.Bottom()-area.H*float64((whole.Top-h.subject.Bottom)/(whole.Top-whole.Bottom)))
	area.X, area.Y = math.Round(area.X), math.Round(area.Y)
	h.Stage.Draw(b, frame, area)
}

// Signed writes points as they float up from a block.
func Signed(points int) string {
	if points > 0 {
		return "+" + strconv.Itoa(points)
	}
	return strconv.Itoa(points)
}
