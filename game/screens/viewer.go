package screens

import (
	"context"
	"fmt"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"topple/game/clip"
	"topple/game/input"
	"topple/game/shell"
	"topple/physics"
	"topple/table/replay"
)

const (
	// leadIn is how long before a throw the viewer starts, or lands when it is sent to one.
	leadIn = 3 * physics.StepsPerSecond / 2
	// skip is how far a key moves.
	skip = 5 * physics.StepsPerSecond
	// surveySlice is how long a round is surveyed before the viewer hears what was found.
	surveySlice = 100 * time.Millisecond
	// longestPlay bounds the seconds that one frame plays, so that a slow machine slows down and no more.
	longestPlay = 0.1

	noSeek physics.Step = -1
)

var (
	speeds      = []float64{0.25, 0.5, 1, 2, 4}
	speedLabels = []string{"¼×", "½×", "1×", "2×", "4×"}
)

const usualSpeed = 2 // an index into speeds

// viewerScreen plays one round's replay. It plays at once, while a survey runs ahead of it in the
// background to check the round and make it quick to seek in.
type viewerScreen struct {
	game  *Game
	round replay.Round
	reel  *clip.Reel

	survey    *replay.Survey // the background's, while surveying
	surveying bool
	guide     *replay.Guide

	playing   bool
	scrubbing bool
	speed     int
	seeking   physics.Step // where it is to go once the survey gets there, or noSeek

	bar      scoreBar
	headroom headroom
}

// newViewer does the slow part of opening a round, and needs no window.
func newViewer(round replay.Round) (*viewerScreen, error) {
	survey, err := replay.NewSurvey(round)
	if err != nil {
		return nil, err
	}
	reel, err := clip.NewReel(round)
	v := &viewerScreen{round: round, reel: reel, survey: survey, guide: survey.Guide(), playing: true, speed: usualSpeed}
	v.seek(v.opening())
	return v, err
}

// opening passes over the wait for the first throw.
func (v *viewerScreen) opening() physics.Step {
	for _, entry := range v.round.Entries {
		if entry.IsThrow() {
			return entry.Step - leadIn
		}
	}
	return 0
}

func viewerOpening(round replay.Round) (Opening, error) {
	v, err := newViewer(round)
	if err != nil {
		return nil, err
	}
	return func(g *Game) { g.showViewer(v) }, nil
}

func (g *Game) showViewer(v *viewerScreen) {
	if other, watching := g.Front().(*viewerScreen); watching {
		g.Pop(other)
	}
	v.game = g
	g.Push(v)
}

// watch opens the round that find gives, which is called in the background.
func (g *Game) watch(find func(context.Context) (replay.Round, error)) {
	g.fetch(func(ctx context.Context) (Opening, error) {
		round, err := find(ctx)
		if err != nil {
			return nil, err
		}
		return viewerOpening(round)
	}, g.Warn)
}

func (g *Game) watchRound(round replay.Round) {
	g.watch(func(context.Context) (replay.Round, error) { return round, nil })
}

// watchReplay shows the round so far, or the one before if nobody has thrown yet.
func (t *tableScreen) watchReplay() { t.game.watch(t.recorder.Latest) }

// Tick keeps the survey going, a slice at a time.
func (v *viewerScreen) Tick(a *shell.App) {
	if v.surveying || v.guide.Done {
		return
	}
	v.surveying = true
	a.Go(func(context.Context) func() {
		for began := time.Now(); v.survey.Advance() && time.Since(began) < surveySlice; {
		}
		guide := v.survey.Guide()
		return func() {
			if v.guide, v.surveying = guide, false; guide.Done {
				a.Log.Info("replay", "step", guide.Reached, "throws", v.round.Throws(), "sum", fmt.Sprintf("%016x", guide.Sum), "error", guide.Err)
			}
		}
	})
}

// end returns the last step that can be shown.
func (v *viewerScreen) end() physics.Step {
	if v.guide.Done {
		return v.guide.Reached
	}
	return v.round.End().Step
}

// step returns where the viewer is, or is about to be.
func (v *viewerScreen) step() physics.Step {
	if v.seeking != noSeek {
		return min(v.seeking, v.end())
	}
	return v.reel.Player.Step()
}

func (v *viewerScreen) seek(step physics.Step) { v.seeking = min(max(step, 0), v.end()) }

func (v *viewerScreen) togglePlay() {
	if v.playing = !v.playing; v.playing && v.step() >= v.end() {
		v.seek(v.opening())
	}
}

func (v *viewerScreen) stepBack() {
	v.playing = false
	v.seek(v.step() - 1)
}

func (v *viewerScreen) stepForward() {
	if v.playing = false; v.seeking == noSeek {
		v.reel.Play(stepSeconds, v.end())
	}
}

func (v *viewerScreen) goToBest() {
	if best, found := v.guide.Best(); found {
		v.seek(best.Step - leadIn/3)
		v.playing = true
	}
}

// shot returns the throw that Try this shot and Save GIF are about.
func (v *viewerScreen) shot() (replay.Shot, bool) {
	// A shot that is being aimed counts, since that is where goToBest lands.
	if best, found := v.guide.Best(); found && v.step() < best.Step && v.step() >= best.Step-leadIn/3 {
		return best, true
	}
	shot, found := v.guide.ShotAt(v.round, v.step())
	return shot, found && shot.Step <= v.guide.Reached
}

func (v *viewerScreen) try() {
	if shot, found := v.shot(); found {
		v.playing = false
		v.game.try(v.round, v.guide, shot)
	}
}

func (v *viewerScreen) saveGIF() {
	if shot, found := v.shot(); found {
		v.game.saveGIF(v.round, v.guide, shot)
	}
}

func (v *viewerScreen) Update(a *shell.App) {
	v.obey(a)
	if v.seeking != noSeek && v.step() <= v.guide.Reached {
		if v.step() != v.reel.Player.Step() {
			v.reel.Seek(v.step(), v.guide)
		}
		v.seeking = noSeek
	}
	v.reel.Stage.ReducedMotion = a.UI.Calm
	switch dt := min(a.UI.Dt, longestPlay); {
	case v.seeking != noSeek || v.scrubbing:
	case v.step() >= v.end():
		v.playing = false
		v.reel.Play(dt, v.end()) // the dust and the confetti settle
	case v.playing:
		v.reel.Play(dt*speeds[v.speed], v.end())
		a.Sound.Hear(&v.reel.View, v.reel.Events, 0)
	}
}

// obey acts on keys and gamepads, which work as in a video player.
func (v *viewerScreen) obey(a *shell.App) {
	in := a.Input
	switch way := in.Sideways(); {
	case a.UI.Back():
		a.Pop(v)
	case in.Action(input.Accept).Pressed:
		v.togglePlay()
	case in.Key(ebiten.KeyComma).Repeated || in.AnyPad(input.PadLB).Repeated:
		v.stepBack()
	case in.Key(ebiten.KeyPeriod).Repeated || in.AnyPad(input.PadRB).Repeated:
		v.stepForward()
	case way != 0:
		v.seek(v.step() + physics.Step(way)*skip)
	case in.Key(ebiten.KeyHome).Pressed:
		v.seek(0)
	case in.Key(ebiten.KeyEnd).Pressed:
		v.seek(v.end())
	case in.Action(input.Up).Pressed:
		v.speed = min(v.speed+1, len(speeds)-1)
	case in.Action(input.Down).Pressed:
		v.speed = max(v.speed-1, 0)
	case in.Struck('b') || in.AnyPad(input.PadY).Pressed:
		v.goToBest()
	case in.Struck('t') || in.AnyPad(input.PadX).Pressed:
		v.try()
	case in.Shortcut('c') || in.AnyPad(input.PadSelect).Pressed:
		v.game.copyReplay(v.round)
	case in.Struck('g') || in.AnyPad(input.PadStart).Pressed:
		v.saveGIF()
	}
}
