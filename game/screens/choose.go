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

var (
	modeTabs   = []scenes.Mode{scenes.Demolition, scenes.Rush, scenes.Siege, scenes.Free}
	botLevels  = []string{"Easy", "Normal", "Hard"}
	botCounts  = []int{1, 3, 5, 7}
	botOptions = []string{"1 bot", "3 bots", "5 bots", "7 bots"}
)

// normalBot is an index into botLevels.
const normalBot = int(table.Normal - table.Easy)

func botLevelAt(index int) table.Level { return table.Easy + table.Level(index) }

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
	page, header, back := galleryPage(u, title)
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
	return playsCups(c.mode()) && (t == nil || t.alone())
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

func (c *chooseScreen) choose(o offer) {
	chosen := choice{mode: c.mode(), scene: o.scene}
	if c.needsBots() {
		chosen.bots, chosen.level = botCounts[c.botCount], botLevelAt(c.botLevel)
	}
	c.game.play(chosen)
}
