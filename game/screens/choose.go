package screens

import (
	"fmt"
	"strconv"

	"topple/assets"
	"topple/game/input"
	"topple/game/paint"
	"topple/game/shell"
	"topple/game/ui"
	"topple/scenes"
	"topple/table"
)

// modes has each mode's name, what it is, and what its countdown says to do.
var modes = [...]struct{ title, about, goal string }{
	scenes.Free:       {title: "Free play", about: "No clock and no limits. Knock it down, and build it again."},
	scenes.Rush:       {"Rush", "Race to topple the most blocks. A cup is five rounds.", "Knock blocks off the plinths"},
	scenes.Siege:      {"Siege", "Two teams, two forts. Knock off their crowns. Best of three.", "Knock off the other side's crowns"},
	scenes.Demolition: {title: "Demolition", about: "Clear the gold in as few throws as you can."},
}

var (
	modeTabs   = []scenes.Mode{scenes.Demolition, scenes.Rush, scenes.Siege, scenes.Free}
	botLevels  = []string{"Easy", "Normal", "Hard"}
	botCounts  = []int{1, 3, 5, 7}
	botOptions = []string{"1 bot", "3 bots", "5 bots", "7 bots"}
)

// normalBot is an index into botLevels.
const normalBot = int(table.Normal - table.Easy)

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

// chooseScreen picks a mode and a scene, for a new solo table or for the current one.
type chooseScreen struct {
	game     *Game
	tab      int
	tabs     []string
	offers   []offer
	scroll   ui.Scroll
	botCount int // an index into botCounts
	botLevel int
}

func newChoose(g *Game, mode scenes.Mode) *chooseScreen {
	c := &chooseScreen{game: g, botCount: 1, botLevel: normalBot}
	for tab, m := range modeTabs {
		if c.tabs = append(c.tabs, modes[m].title); m == mode {
			c.tab = tab
		}
	}
	c.list()
	return c
}

func (c *chooseScreen) mode() scenes.Mode { return modeTabs[c.tab] }

// list gathers the offers of the chosen mode.
func (c *chooseScreen) list() {
	c.offers, c.scroll = nil, ui.Scroll{}
	list := scenes.MadeFor(c.mode())
	switch c.mode() {
	case scenes.Demolition:
		c.listLadder()
		list = nil
	case scenes.Free:
		list = scenes.All()
	default:
		c.offers = []offer{{label: "Mixed cup", cup: c.mode()}}
	}
	c.offers = append(c.offers, offersOf(list)...)
}

func offersOf(list []*scenes.Scene) (offers []offer) {
	for _, scene := range list {
		offers = append(offers, offer{label: scene.Label(), scene: scene})
	}
	return offers
}

func (c *chooseScreen) listLadder() {
	l := c.game.ladder()
	next, _ := l.next()
	for level, scene := range l.levels {
		c.offers = append(c.offers, offer{
			label: strconv.Itoa(level+1) + ". " + scene.Label(), scene: scene,
			level: true, stars: l.stars(level), locked: !l.open(level), next: level == next,
		})
	}
}

func (c *chooseScreen) setTab(tab int) {
	if tab = (tab + len(modeTabs)) % len(modeTabs); tab != c.tab {
		c.tab = tab
		c.list()
	}
}

func (c *chooseScreen) Update(a *shell.App) {
	if a.Input.AnyPad(input.PadLB).Pressed {
		c.setTab(c.tab - 1)
	}
	if a.Input.AnyPad(input.PadRB).Pressed {
		c.setTab(c.tab + 1)
	}
}

func (c *chooseScreen) Draw(a *shell.App) {
	u, title := a.UI, "Solo"
	if c.game.currentTable() != nil {
		title = "Games"
	}
	page, header, back := u.Page(title, 128*ui.Grid, 72*ui.Grid)
	if back {
		a.Pop(c)
	}
	mine := header.CutRight(19*ui.Grid, ui.Gap)
	c.setTab(u.Choice(header.CutRight(min(header.W, 64*ui.Grid), 0), "Mode", c.tabs, c.tab))
	if u.Button(mine, ui.Button{Label: "My towers", Icon: ui.With(assets.IconTower)}) {
		c.game.showTowers()
	}
	c.drawAbout(u, page.CutTop(ui.SmallRow, ui.Space))
	c.game.drawOffers(page, &c.scroll, c.offers, c.choose)
}

// needsBots reports whether the player would otherwise have nobody to play against.
func (c *chooseScreen) needsBots() bool {
	t := c.game.currentTable()
	return (c.mode() == scenes.Rush || c.mode() == scenes.Siege) && (t == nil || t.seated().Count() < 2)
}

func (c *chooseScreen) drawAbout(u *ui.UI, row ui.Rect) {
	if c.needsBots() {
		c.botLevel = u.Choice(row.CutRight(24*ui.Grid, ui.Gap), "Bots' level", botLevels, c.botLevel)
		c.botCount = u.Choice(row.CutRight(31*ui.Grid, ui.Space), "Bots", botOptions, c.botCount)
	} else if c.mode() == scenes.Demolition {
		l := c.game.ladder()
		total := fmt.Sprintf("%d / %d", l.totalStars(), 3*len(l.levels))
		row.CutRight(ui.ScrollBar, 0)
		u.Text(row.CutRight(u.Width(total, ui.Strong), ui.Gap), total, ui.Strong)
		u.Icon(row.CutRight(ui.IconSize, ui.Space), assets.IconStar, ui.IconSize, paint.Gold)
	}
	about, font := modes[c.mode()].about, ui.Body.In(ui.Muted)
	if u.Width(about, font) > row.W {
		font = ui.Caption
	}
	u.Paragraph(row.Centered(row.W, u.Height(about, row.W, font)), about, font)
}

func (g *Game) drawOffers(area ui.Rect, scroll *ui.Scroll, offers []offer, choose func(offer)) {
	u := g.UI
	cells := ui.PictureCells(area.W-ui.ScrollBar, 26*ui.Grid)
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

func (c *chooseScreen) choose(o offer) {
	chosen := choice{mode: c.mode(), scene: o.scene}
	if c.needsBots() {
		chosen.bots, chosen.level = botCounts[c.botCount], table.Easy+table.Level(c.botLevel)
	}
	c.game.play(chosen)
}
