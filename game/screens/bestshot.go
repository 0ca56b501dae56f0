package screens

import (
	"context"
	"errors"

	"topple/assets"
	"topple/game/clip"
	"topple/game/paint"
	"topple/game/ui"
	"topple/table"
	"topple/table/replay"
)

// bestShot is the pane of the results that plays the round's best shot, over the ways to share it.
type bestShot struct {
	asked     bool
	round     replay.Round
	guide     *replay.Guide
	highlight *clip.Highlight // nil until it is found, and if there is none
}

var errNoShot = errors.New("nobody threw")

func (b *bestShot) find(t *tableScreen, id table.RoundID) {
	b.asked = true
	t.game.Go(func(ctx context.Context) func() {
		found := bestShot{asked: true}
		if err := found.load(ctx, t, id); err != nil {
			t.game.Log.Info("no best shot", "cause", err)
			return nil
		}
		return func() { *b = found }
	})
}

func (b *bestShot) load(ctx context.Context, t *tableScreen, id table.RoundID) (err error) {
	if b.round, err = t.recorder.Round(ctx, id); err != nil {
		return err
	}
	return replay.SurveyEach(ctx.Err, []replay.Round{b.round}, func(round replay.Round, guide *replay.Guide) (err error) {
		shot, found := guide.ShotAt(round, replay.MaxSteps)
		if !found {
			return errNoShot
		}
		b.guide = guide
		b.highlight, err = clip.NewHighlight(round, guide, shot)
		return errors.Join(guide.Err, err)
	})
}

func (b *bestShot) draw(results *resultsScreen, area ui.Rect) {
	t := results.table
	g, u := t.game, t.game.UI
	if !b.asked {
		b.find(t, results.outcome.Round)
	}
	const rim = ui.Gap / 2
	frame, ready := area.CutTop(area.W*9/16, ui.Gap), b.highlight != nil
	picture := frame.Inset(rim)
	if size := u.Px(picture); ready {
		b.play(u, picture)
	} else {
		u.Picture(picture, g.thumbnails.Get(g.App, results.outcome.Scene, int(size.W), int(size.H)), 0, paint.White)
	}
	u.Outline(frame, ui.ControlRadius, rim, ui.KeyColor) // which rounds the picture's corners
	row, meant := area.Row(), !g.Deaf()
	if u.Button(row.CutLeft(ui.RowHeight+ui.Gap, ui.Gap), ui.Button{Label: "Watch the replay", Icon: ui.With(assets.IconPlay), Compact: true, Disabled: !ready}) && meant {
		g.watchRound(b.round)
	}
	if u.Button(row.Column(0, 2, ui.Gap), ui.Button{Label: "Copy link", Icon: ui.With(assets.IconLink), Disabled: !ready}) && meant {
		g.copyReplay(b.round)
	}
	if g.gifButton(row.Column(1, 2, ui.Gap), false, ready) && meant {
		g.saveGIF(b.round, b.guide, b.highlight.Shot)
	}
}

func (b *bestShot) play(u *ui.UI, picture ui.Rect) {
	h := b.highlight
	if h.Over() {
		h.Rewind()
	}
	h.Stage.ReducedMotion = u.Calm
	h.Advance(min(u.Dt, longestPlay))
	h.Draw(u.Batch, u.Px(picture))
	if h.Shot.Points > 0 {
		drawTag(u, picture, assets.IconStar, "Best shot")
	}
}
