package screens

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"

	"topple/assets"
	"topple/game/library"
	"topple/game/shell"
	"topple/game/ui"
	"topple/scenes"
	"topple/table/replay"
)

// maxPreviews is more than a page shows, and bounds what a long scroll holds on to.
const maxPreviews = 96

// replaysScreen lists the saved tables, newest first. It reads only the files whose tiles can be seen.
type replaysScreen struct {
	shell.Widgets
	game     *Game
	listed   bool
	saved    []library.Saved
	labels   []string
	previews map[string]preview
	reading  bool
	deleting bool
	scroll   ui.Scroll
}

func newReplays(g *Game) *replaysScreen {
	s := &replaysScreen{game: g, previews: map[string]preview{}}
	s.list(func() error { return nil })
	return s
}

// list makes a change to the library, and then reads what is in it.
func (s *replaysScreen) list(change func() error) {
	g := s.game
	g.Go(func(context.Context) func() {
		errChange := change()
		saved, err := g.library().List()
		labels := dateLabels(saved, time.Now())
		return func() {
			if !s.listed && g.Front() == s {
				g.UI.Refocus()
			}
			s.saved, s.labels, s.listed = saved, labels, true
			if err := errors.Join(errChange, err); err != nil {
				g.Tell("Replays", err)
			}
		}
	})
}

// dateLabels names files by when they were played. No two labels are the same.
func dateLabels(saved []library.Saved, now time.Time) (labels []string) {
	const day = "2 Jan 2006"
	near, seen := map[string]string{now.Format(day): "Today", now.AddDate(0, 0, -1).Format(day): "Yesterday"}, map[string]int{}
	for _, file := range saved {
		date := file.Changed.Format(day)
		label := cmp.Or(near[date], date) + file.Changed.Format(", 15:04")
		if seen[label]++; seen[label] > 1 {
			label += fmt.Sprintf(" (%d)", seen[label])
		}
		labels = append(labels, label)
	}
	return labels
}

func (s *replaysScreen) Draw(a *shell.App) {
	u := a.UI
	if len(s.saved) == 0 {
		s.drawEmpty(a)
		return
	}
	page, header, back := galleryPage(u, "Replays")
	if back {
		a.Pop(s)
	}
	remove := ui.Button{Label: "Delete…", Icon: ui.With(assets.IconTrash), Selected: s.deleting}
	if u.Button(header.CutRight(u.ButtonWidth(remove), ui.Gap), remove) {
		s.deleting = !s.deleting
	}
	folder := ui.Button{Label: "Show folder", Icon: ui.With(assets.IconEye)}
	if u.Button(header.CutRight(u.ButtonWidth(folder), ui.Space), folder) {
		s.game.showFolder(s.game.library().Dir)
	}
	if s.deleting {
		u.Text(header, "Choose one to delete", ui.Body.In(ui.Muted).Right())
	}
	drawGallery(u, page, &s.scroll, len(s.saved), s.drawTile)
}

func (s *replaysScreen) drawEmpty(a *shell.App) {
	u := a.UI
	page, _, back := u.Page("Replays", formWidth, 24*ui.Grid)
	if back {
		a.Pop(s)
	}
	if !s.listed {
		u.Spinner(page.Centered(ui.RowHeight, ui.RowHeight))
		return
	}
	page = page.Pad(8*ui.Grid, 0)
	u.Icon(page.CutTop(8*ui.Grid, ui.Space), assets.IconFilm, 8*ui.Grid, ui.KeyColor)
	u.Text(page.CutTop(4*ui.Grid, ui.Gap), "Nothing here yet", ui.Large.Centered())
	u.Paragraph(page, "Every round that you play is saved here. To watch a friend's, paste their link or drop their file on this window.", ui.Body.In(ui.Muted).Centered())
}

func (s *replaysScreen) drawTile(i int, r ui.Rect, cells ui.Cells) {
	g, path := s.game, s.saved[i].Path
	c, tile := preview{}, ui.Tile{Label: s.labels[i], First: i == 0}
	if s.scroll.Shows(r) {
		c = s.previewOf(path)
	}
	if s.deleting {
		tile.Icon = ui.With(assets.IconTrash)
	} else if c.round == nil && c.tag != "" {
		tile.Icon = ui.With(assets.IconWarning)
	}
	switch chosen := g.drawPoster(r, cells, tile, c); {
	case chosen && s.deleting:
		s.offerToDelete(path, tile.Label)
	case chosen:
		g.fetch(func(context.Context) (Opening, error) { return readFile(path) }, func(err error) { g.Tell("That replay does not open", err) })
	}
}

// previewOf returns a file's preview, or the zero preview until the file has been read.
func (s *replaysScreen) previewOf(path string) preview {
	c, known := s.previews[path]
	if !known && !s.reading {
		s.reading = true
		s.game.Go(func(context.Context) func() {
			read := readPreview(path)
			return func() {
				if len(s.previews) >= maxPreviews {
					clear(s.previews)
				}
				s.previews[path], s.reading = read, false
			}
		})
	}
	return c
}

// readPreview shows a table by its first round of a game, since most tables begin in the lobby.
func readPreview(path string) preview {
	file, err := library.Load(path)
	if errors.Is(err, replay.ErrNewer) {
		return preview{tag: "Needs an update"}
	} else if err != nil {
		return preview{tag: "Does not open"}
	}
	round := file.Rounds[max(0, slices.IndexFunc(file.Rounds, func(r replay.Round) bool { return r.Setup.Mode != scenes.Free }))]
	c := preview{&round, modes[round.Setup.Mode].title + " · " + sceneOf(&round), count(len(file.Rounds), "round")}
	if len(file.Rounds) == 1 {
		c.note = replay.Clock(round.End().Step)
	}
	return c
}

func (s *replaysScreen) offerToDelete(path, label string) {
	s.game.Push(&shell.Dialog{
		Title: "Delete this replay?", Icon: assets.IconTrash, Cautious: true,
		Text: fmt.Sprintf("%s (%s) will be gone for good, with all its rounds.", label, filepath.Base(path)),
		Answers: []shell.Answer{
			{Label: "Delete", Do: func() { s.list(func() error { return os.Remove(path) }) }},
			{Label: "Keep it"},
		},
	})
}
