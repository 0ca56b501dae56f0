package screens

import (
	"context"
	"fmt"
	"image"
	"maps"
	"sync"

	"topple/assets"
	"topple/game/editor"
	"topple/game/shell"
	"topple/game/towers"
	"topple/game/ui"
	"topple/scenes"
)

// A towerCard is a listed file, once it has been read.
type towerCard struct {
	scene *scenes.Scene
	err   error
}

// A towerStart is one of the tiles before the towers.
type towerStart struct {
	entry
	picture func(width, height int) *image.RGBA
}

// towersScreen is My towers. It reads and draws only the towers in view, however many there are.
type towersScreen struct {
	shell.Widgets
	game    *Game
	starts  []towerStart
	entries []towers.Entry
	listing int // changes and listings under way; until they end, entries may be wrong
	cards   map[towers.Entry]towerCard
	reading bool
	scroll  ui.Scroll
}

func (g *Game) showTowers() {
	s := &towersScreen{game: g, cards: map[towers.Entry]towerCard{}}
	pictureOf := func(scene *scenes.Scene) func(w, h int) *image.RGBA {
		return func(w, h int) *image.RGBA { return g.thumbnails.Get(g.App, scene, w, h) }
	}
	s.starts = []towerStart{
		{entry{"New tower", assets.IconPlus, s.startNew}, pictureOf(bareTower())},
		{entry{"Start from a scene", assets.IconTower, s.startFromScene}, func(w, h int) *image.RGBA { return g.covers.Get(g.App, scenes.Free, w, h) }},
	}
	if t := g.currentTable(); t != nil {
		show := func() { g.Push(&towerScreen{game: g, scene: t.frame.View.Scene}) }
		s.starts = append(s.starts, towerStart{entry{"On the table now", assets.IconPeople, show}, pictureOf(t.frame.View.Scene)})
	}
	s.list()
	g.Push(s)
}

// bareTower is made once, since pictures are kept by their scene's address.
var bareTower = sync.OnceValue(func() *scenes.Scene { return editor.New("").Scene() })

func (s *towersScreen) startNew() {
	s.game.Push(s.game.buildAnew(editor.New(fmt.Sprint("Tower ", len(s.entries)+1))))
}

func (s *towersScreen) startFromScene() {
	s.game.Push(&startsScreen{game: s.game, offers: offersOf(scenes.All())})
}

func (g *Game) buildAnew(tower *editor.Tower) *buildScreen {
	return newBuild(g, tower, towers.In(g.Dir).NewFile())
}

// changeTower does something to a tower's file in the background, calls done with the outcome, and
// has My towers look again.
func (g *Game) changeTower(file towers.File, change func() error, done func(error)) {
	s, showing := shell.Find[*towersScreen](g.App)
	if showing {
		s.listing++
	}
	g.Go(func(context.Context) func() {
		err := change()
		return func() {
			if done(err); showing {
				// Some disks keep times too coarsely for the new Entry to differ.
				maps.DeleteFunc(s.cards, func(e towers.Entry, _ towerCard) bool { return e.File == file })
				s.listing--
				s.list()
			}
		}
	})
}

func (s *towersScreen) list() {
	s.listing++
	s.game.Go(func(context.Context) func() {
		entries, err := towers.In(s.game.Dir).List()
		return func() {
			s.entries = entries
			if s.listing--; err != nil {
				s.game.Warn(err)
			}
		}
	})
}

// read loads some towers, unless others are still being read.
func (s *towersScreen) read(wanted []towers.Entry) {
	if s.reading || len(wanted) == 0 {
		return
	}
	s.reading = true
	s.game.Go(func(context.Context) func() {
		cards := map[towers.Entry]towerCard{}
		for _, e := range wanted {
			scene, err := e.File.Load()
			cards[e] = towerCard{scene, err}
		}
		return func() {
			if s.reading = false; s.listing == 0 {
				maps.Copy(s.cards, cards)
			}
		}
	})
}

func (s *towersScreen) Draw(a *shell.App) {
	u := a.UI
	page, header, back := galleryPage(u, "My towers")
	if back {
		a.Pop(s)
	}
	u.Text(header.Pad(ui.ScrollBar, 0), "Towers save themselves as you build.", ui.Caption.Right())
	var unread []towers.Entry
	drawGallery(u, page, &s.scroll, len(s.starts)+len(s.entries), func(i int, r ui.Rect, cells ui.Cells) {
		if i < len(s.starts) {
			s.starts[i].draw(u, r, cells, i == 0)
			return
		}
		e := s.entries[i-len(s.starts)]
		card, read := s.cards[e]
		if s.drawTower(a, r, cells, e.File, card); !read {
			unread = append(unread, e)
		}
	})
	s.read(unread)
}

func (s towerStart) draw(u *ui.UI, r ui.Rect, cells ui.Cells, first bool) {
	tile := ui.Tile{Label: s.label, Picture: s.picture(u.PictureSize(cells)), Icon: ui.With(s.icon), First: first, Selected: first}
	if chosen, _ := u.Tile(r, tile); chosen {
		s.do()
	}
}

func (s *towersScreen) drawTower(a *shell.App, r ui.Rect, cells ui.Cells, file towers.File, card towerCard) {
	u, tile := a.UI, ui.Tile{Name: file.Name()}
	if card.err != nil {
		tile.Label, tile.Icon = "Cannot be read: "+file.Name(), ui.With(assets.IconWarning)
	} else if card.scene != nil {
		tile.Label = card.scene.Label()
	}
	if w, h := u.PictureSize(cells); card.scene != nil && s.scroll.Shows(r) {
		tile.Picture = s.game.thumbnails.Get(a, card.scene, w, h)
	}
	if chosen, _ := u.Tile(r, tile); chosen && s.listing == 0 {
		s.open(file)
	}
}

// open reads the file again, which another window or a text editor may have changed since the listing.
func (s *towersScreen) open(file towers.File) {
	g := s.game
	g.fetch(func(context.Context) (Opening, error) {
		scene, err := file.Load()
		page := &towerScreen{game: g, scene: scene, file: file, editable: err == nil && editor.Keeps(scene)}
		return func(g *Game) { g.Push(page) }, err
	}, func(err error) {
		g.Push(&shell.Dialog{
			Title: "This tower cannot be read", Text: shell.Sentence(err) + " The file has been left as it is.", Icon: assets.IconWarning, Cautious: true,
			Answers: []shell.Answer{{Label: "Delete…", Do: func() { g.askToDelete(file, file.Name(), func() {}) }}, {Label: "OK"}},
		})
	})
}

// startsScreen picks a built-in scene to start a tower from.
type startsScreen struct {
	shell.Widgets
	game   *Game
	offers []offer
	scroll ui.Scroll
}

func (s *startsScreen) Draw(a *shell.App) {
	u := a.UI
	page, _, back := galleryPage(u, "Start from a scene")
	if back {
		a.Pop(s)
	}
	s.game.drawOffers(page, &s.scroll, s.offers, func(o offer) { a.Replace(s, s.game.buildAnew(editor.Open(o.scene))) })
}
