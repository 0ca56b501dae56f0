package screens

import (
	"sort"

	"topple/assets"
	"topple/game/paint"
	"topple/game/ui"
	"topple/scenes"
	"topple/table/replay"
)

// A gallery is a page of pictures to choose from.
const (
	galleryWidth, galleryHeight = 128 * ui.Grid, 72 * ui.Grid
	narrowestTile, usualTile    = 26 * ui.Grid, 30 * ui.Grid
)

// galleryPage is ui.Page for a gallery that may hold any number of tiles.
func galleryPage(u *ui.UI, title string) (page, header ui.Rect, back bool) {
	return u.Page(title, galleryWidth, galleryHeight)
}

// fittedPage is galleryPage for a known number of tiles, and no larger than they need.
func fittedPage(u *ui.UI, title string, tiles int) (page, header ui.Rect, back bool) {
	width := min(ui.Stack(tiles, usualTile, ui.Space)+ui.ScrollBar, galleryWidth, u.Bounds.W-2*ui.Space-2*ui.Padding)
	return u.Page(title, width, min(galleryCells(ui.Rect{W: width}).Height(tiles), galleryHeight))
}

func galleryCells(area ui.Rect) ui.Cells { return ui.PictureCells(area.W-ui.ScrollBar, narrowestTile) }

// drawGallery lays out a scrolling grid, and draws the tiles in view and a row beyond for the focus to go to.
func drawGallery(u *ui.UI, area ui.Rect, scroll *ui.Scroll, count int, draw func(i int, r ui.Rect, cells ui.Cells)) {
	cells := galleryCells(area)
	content := u.BeginScroll(scroll, area, cells.Height(count))
	defer u.EndScroll()
	first := sort.Search(count, func(i int) bool { return cells.At(content, i).Y > area.Y-3*cells.H })
	for i := first; i < count && cells.At(content, i).Y < area.Y+area.H+2*cells.H; i++ {
		draw(i, cells.At(content, i), cells)
	}
}

// An offer is one tile of the choice of scenes.
type offer struct {
	label  string
	scene  *scenes.Scene // nil for a cup with another scene in each round
	cup    scenes.Mode   // of that cup
	level  bool          // it is on the ladder, and shows its stars
	stars  int
	locked bool
	next   bool // the focus starts here
}

func offersOf(list []*scenes.Scene) (offers []offer) {
	for _, scene := range list {
		offers = append(offers, offer{label: scene.Label(), scene: scene})
	}
	return offers
}

// drawOffers lays out every offer, in view or not, so that the focus can start on any.
func (g *Game) drawOffers(area ui.Rect, scroll *ui.Scroll, offers []offer, choose func(offer)) {
	u := g.UI
	cells := galleryCells(area)
	content := u.BeginScroll(scroll, area, cells.Height(len(offers)))
	defer u.EndScroll()
	for i, o := range offers {
		r := cells.At(content, i)
		tile := ui.Tile{Label: o.label, Locked: o.locked, First: o.next || i == 0 && !o.level}
		if w, h := u.PictureSize(cells); o.scene == nil {
			tile.Icon, tile.Picture = ui.With(assets.IconTrophy), g.covers.Get(g.App, o.cup, w, h)
		} else if scroll.Shows(r) {
			tile.Picture = g.thumbnails.Get(g.App, o.scene, w, h)
		}
		if o.level && !o.locked {
			tile.Trailing = 6.5 * ui.Grid
		}
		chosen, trailing := u.Tile(r, tile)
		if tile.Trailing > 0 {
			u.Stars(trailing, o.stars, 2*ui.Grid)
		}
		if chosen {
			choose(o)
		}
	}
}

// A preview is what the tile of a round, or of a file of rounds, shows.
type preview struct {
	round *replay.Round // nil if the file does not open
	tag   string        // on the picture
	note  string        // beside the label
}

// sceneOf names a round's scene without unpacking it.
func sceneOf(round *replay.Round) string {
	if scene, found := scenes.Builtin(round.Setup.Scene); found {
		return scene.Label()
	}
	return "Custom tower"
}

func (g *Game) drawPoster(r ui.Rect, cells ui.Cells, tile ui.Tile, c preview) (chosen bool) {
	u := g.UI
	if w, h := u.PictureSize(cells); c.round != nil {
		tile.Picture = g.posters.Get(g.App, c.round, w, h)
	}
	tile.Trailing = u.Width(c.note, ui.Caption)
	chosen, trailing := u.Tile(r, tile)
	u.Text(trailing, c.note, ui.Caption.In(paint.Cream.Fade(0.7)))
	if c.tag != "" {
		drawTag(u, r.Inset(ui.Gap/4), assets.IconFilm, c.tag)
	}
	return chosen
}

// drawTag sets a few words in the top left corner of a picture.
func drawTag(u *ui.UI, picture ui.Rect, icon assets.Icon, text string) {
	const mark = 1.75 * ui.Grid
	picture = picture.Inset(ui.Gap)
	tag := ui.Rect{X: picture.X, Y: picture.Y, W: min(picture.W, u.Width(text, ui.Tag)+mark+2.75*ui.Grid), H: 3 * ui.Grid}
	u.Fill(tag, tag.H/2, paint.Ink.Fade(0.8))
	tag = tag.Pad(ui.Gap, 0)
	u.Icon(tag.CutLeft(mark, ui.Gap/2), icon, mark, paint.Gold)
	u.Text(tag, text, ui.Tag)
}
