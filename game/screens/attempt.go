package screens

import (
	"context"
	"strconv"

	"topple/assets"
	"topple/game/clip"
	"topple/game/input"
	"topple/game/paint"
	"topple/game/shell"
	"topple/game/stage"
	"topple/game/throwing"
	"topple/game/ui"
	"topple/physics"
	"topple/table"
	"topple/table/replay"
)

// attemptScreen is Try this shot: the round stands still at a throw, until the player makes a better one.
type attemptScreen struct {
	guide   *replay.Guide
	reel    *clip.Reel
	attempt *replay.Attempt
	hand    throwing.Hand
	tries   int
	best    int
	overAt  float64

	headroom headroom
}

func (g *Game) try(round replay.Round, guide *replay.Guide, shot replay.Shot) {
	device := g.Input.Last
	g.fetch(func(context.Context) (Opening, error) {
		reel, err := clip.NewReel(round)
		if err != nil {
			return nil, err
		}
		// Keys and sticks start from the throw that is to be beaten.
		original := round.Entries[shot.Entry].Input()
		s := &attemptScreen{guide: guide, reel: reel, hand: throwing.Hand{Ball: original.Ball, Device: device}}
		s.start(shot)
		s.hand.SetAim(reel.View.Seats[shot.Seat].Launcher, original.Aim)
		return func(g *Game) { g.Push(s) }, nil
	}, g.Warn)
}

func (s *attemptScreen) start(shot replay.Shot) {
	s.attempt = s.reel.Player.Try(shot, s.guide)
	// A late throw was made sooner after its reload than it arrived.
	s.reel.Player.Table.State.Seats[shot.Seat].Reload = table.Reload{}
	s.reel.Cut()
}

func (s *attemptScreen) Update(a *shell.App) {
	in, attempt := a.Input, s.attempt
	s.reel.Stage.ReducedMotion = a.UI.Calm
	switch {
	case in.Action(input.Back).Pressed && s.hand.Cancel():
	case a.UI.Back():
		a.Pop(s)
	case !attempt.Thrown:
		s.aim(a)
	case retryPressed(in) || attempt.Over && in.Action(input.Accept).Pressed:
		s.retry()
	default:
		s.follow(a)
	}
}

func (s *attemptScreen) retry() {
	s.best = max(s.best, s.attempt.Points)
	s.start(s.attempt.Shot)
}

func (s *attemptScreen) aim(a *shell.App) {
	s.reel.Play(a.UI.Dt, s.attempt.Shot.Step)
	if throw, _ := s.hand.Update(momentOf(a, &s.reel.View, s.reel.Stage), s.attempt.Shot.Seat, throwing.AllDevices); throw {
		s.attempt.Throw(s.hand.Aim(), s.hand.Ball)
		s.tries++
	}
}

func (s *attemptScreen) follow(a *shell.App) {
	limit, wasOver := physics.Step(physics.MaxStep), s.attempt.Over
	if wasOver {
		limit = 0
	}
	s.reel.Play(min(a.UI.Dt, longestPlay), limit)
	a.Sound.Hear(&s.reel.View, s.reel.Events, 0)
	if s.attempt.Follow(s.reel.Events); s.attempt.Over && !wasOver {
		s.overAt = a.UI.Time
		a.Log.Info("attempt", "points", s.attempt.Points, "target", s.attempt.Shot.Points)
		if s.attempt.Points > s.attempt.Shot.Points {
			a.Sound.Play(assets.SoundStar)
		}
	}
}

func (s *attemptScreen) DrawScenery(a *shell.App) {
	seat, aiming := s.attempt.Shot.Seat, !s.attempt.Thrown
	s.reel.Stage.Aim(seat, stage.Stance{Aim: s.hand.Aim(), Ball: s.hand.Ball, Aiming: aiming && s.hand.Aiming(), Local: true})
	s.reel.Stage.Draw(a.Batch, a.Batch.Bounds(), s.headroom.area(a.UI, a.UI.Bounds, s.reel.View.Scene))
	s.hand.DrawPull(a.Batch, s.reel.Stage.Camera(), paint.Players[seat])
}

func (s *attemptScreen) Draw(a *shell.App) {
	u, view, seat := a.UI, &s.reel.View, s.attempt.Shot.Seat
	top, area, bottom := playLayout(u)
	s.drawScores(u, top)
	if backButton(u, &top) {
		a.Pop(s)
	}
	if !s.attempt.Thrown {
		drawStock(u, bottom, &view.Seats[seat], seat, &s.hand)
		if s.tries == 0 {
			drawHintRow(u, area.CutBottom(4*ui.Grid, 0), lessonFor(u.Input.Last, view.Mode).hints())
		}
		return
	}
	again := ui.Button{Label: "Try again", Icon: ui.With(assets.IconRetry), Primary: s.attempt.Over, Key: u.Prompt("R", "Y")}
	if u.Button(bottom.Centered(24*ui.Grid, ui.RowHeight), again) {
		s.retry()
	}
	if s.attempt.Over {
		shout(u, drawBand(u, bandHeight), s.verdict(), ui.Banner, u.Time-s.overAt)
	}
}

func (s *attemptScreen) verdict() string {
	switch lead := s.attempt.Points - s.attempt.Shot.Points; {
	case lead > 0:
		return "You beat it by " + strconv.Itoa(lead) + "!"
	case lead == 0:
		return "A tie"
	default:
		return strconv.Itoa(-lead) + " short"
	}
}

func (s *attemptScreen) drawScores(u *ui.UI, bar ui.Rect) {
	attempt := s.attempt
	scores := [...]struct {
		label  string
		points int
		color  paint.Color
	}{
		{"To beat", attempt.Shot.Points, paint.Gold},
		{"This try", attempt.Points, paint.Cream},
		{"Your best", max(s.best, attempt.Points), ui.Muted},
	}
	bar = bar.Centered(ui.Stack(len(scores), 18*ui.Grid, ui.Gap/2), bar.H)
	for i, score := range scores {
		chip := bar.Column(i, len(scores), ui.Gap/2)
		u.Chip(chip)
		u.Text(chip.Pad(ui.Space, 0), score.label, ui.Tag)
		u.Text(chip.Pad(ui.Space, 0), strconv.Itoa(score.points), ui.Large.In(score.color).Right())
	}
}
