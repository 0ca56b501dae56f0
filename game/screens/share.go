package screens

import (
	"context"
	"fmt"
	"path/filepath"
	"sync/atomic"
	"time"

	"topple/assets"
	"topple/game/clip"
	"topple/game/library"
	"topple/game/link"
	"topple/game/paint"
	"topple/game/register"
	"topple/game/shell"
	"topple/game/ui"
	"topple/table/replay"
)

// copyReplay puts a round's link on the clipboard, or offers the file if the link is too long to click.
func (g *Game) copyReplay(round replay.Round) {
	text := library.Link(round)
	copyIt := func() { g.Copy(link.Sentence(link.Replay, text), "Link copied. Send it to your friends.") }
	if len(text) <= link.MaxClickable {
		if len(link.Sentence(link.Replay, text)) > link.MaxClickable { // a chat message holds no more either
			copyIt = func() { g.Copy(text, "Link copied. Your friends can paste it into Topple.") }
		}
		copyIt()
		return
	}
	from := g.Front()
	g.Push(&shell.Dialog{
		Title: "Too long for a link", Icon: assets.IconLink,
		Text: fmt.Sprintf("This round's link has %d characters, and chat programs pass on only %d. Send it as a file. "+
			"The link still works if it is pasted into Topple whole, as from an email.", len(text), link.MaxClickable),
		Answers: []shell.Answer{
			{Label: "Save file", Do: func() { g.saveReplay(from, round) }},
			{Label: "Copy anyway", Do: copyIt},
			{Label: "Cancel"},
		},
	})
}

func (g *Game) saveReplay(from shell.Screen, round replay.Round) {
	g.export(from, "Replay", replay.Extension, func(context.Context) ([]byte, error) { return replay.EncodeFile(round), nil }, func() {})
}

// A gifJob is a GIF that is being made. It goes on when its screen closes.
type gifJob struct {
	percent atomic.Int32
}

func (g *Game) saveGIF(round replay.Round, guide *replay.Guide, shot replay.Shot) {
	if g.gif != nil {
		return
	}
	job := &gifJob{}
	g.gif = job
	g.export(g.Front(), "GIF", ".gif", func(ctx context.Context) ([]byte, error) {
		highlight, err := clip.NewHighlight(round, guide, shot)
		if err != nil {
			return nil, err
		}
		return highlight.GIF(ctx, func(share float64) { job.percent.Store(int32(100 * share)) })
	}, func() { g.gif = nil })
}

// gifButton draws Save GIF, or the progress bar that takes its place, and reports whether it was chosen.
func (g *Game) gifButton(r ui.Rect, compact, enabled bool) bool {
	u := g.UI
	if g.gif == nil {
		return u.Button(r, ui.Button{Label: "Save GIF", Icon: ui.With(assets.IconSave), Compact: compact, Disabled: !enabled})
	}
	// It stays a control, so that the focus does not wander to another.
	u.FocusRing(r, ui.ControlRadius, u.Control(r, "Save GIF", 0))
	u.Well(r)
	inside, text := r.Pad(ui.Gap, 0.75*ui.Grid), "Saving GIF…"
	if compact {
		text = "GIF"
	}
	u.Progress(inside.CutBottom(0.75*ui.Grid, 0), float64(g.gif.percent.Load())/100, paint.Accent)
	u.Text(inside, text, ui.Tag.Centered())
	return false
}

// export makes a file in the background, saves it under a new name and says where: in a dialog, if the
// player is still on the screen that it was asked from. Done comes first.
func (g *Game) export(from shell.Screen, what, extension string, content func(context.Context) ([]byte, error), done func()) {
	dir := filepath.Join(g.Dir, "exports")
	g.Go(func(ctx context.Context) func() {
		data, err := content(ctx)
		path := ""
		if err == nil {
			path, err = library.WriteNew(dir, "topple-"+library.Stamp(time.Now()), extension, data)
		}
		return func() {
			switch done(); {
			case err != nil:
				g.Warn(fmt.Errorf("the %s was not saved: %w", what, err))
			case g.Front() != from: // the player may be in the next round
				g.Notify(what + " saved as " + path)
			default:
				g.showSaved(what+" saved", path)
			}
		}
	})
}

func (g *Game) showSaved(title, path string) {
	g.Log.Info("saved", "text", path)
	g.Push(&shell.Dialog{
		Title: title, Icon: assets.IconCheck, Text: "Drag it from its folder into a chat.\n" + path,
		Answers: []shell.Answer{
			{Label: "Show folder", Do: func() { g.showFolder(filepath.Dir(path)) }},
			{Label: "Copy path", Do: func() { g.Copy(path, "Path copied") }},
			{Label: "Close"},
		},
	})
}

func (g *Game) showFolder(dir string) {
	g.inBackground(func() error { return register.ShowFolder(dir) })
}
