package screens

import (
	"strings"

	"topple/assets"
	"topple/game/settings"
	"topple/game/shell"
	"topple/game/ui"
	"topple/net/hosting"
	"topple/table"
)

// formWidth and formControl are the width of a page of labelled controls, and of the controls.
const formWidth, formControl = 72 * ui.Grid, 34 * ui.Grid

// maxAddress is the longest host name, with a scheme and a port.
const maxAddress = 300

// Where friends are.
const (
	nearby = iota
	internet
	throughRelay
)

var (
	reaches     = []string{nearby: "This network", internet: "The internet", throughRelay: "Through a relay"}
	reachAdvice = []string{
		nearby:       "For friends on the same Wi-Fi or cable as you.",
		internet:     "For friends anywhere. Topple asks your router to open a port while you play.",
		throughRelay: "For when your router will not help. Give the address of a relay, or of an https tunnel to this computer.",
	}
)

// nameField edits the player's name, wherever it is asked for.
type nameField struct {
	game  *Game
	field ui.Field
}

func newNameField(g *Game) nameField {
	n := nameField{g, ui.Field{Name: "Your name", Placeholder: "Player", Limit: table.MaxNameBytes}}
	n.field.Set(g.Name())
	return n
}

func (n *nameField) draw(u *ui.UI, row ui.Rect) {
	was := n.field.Text()
	u.Field(u.Labelled(row, n.field.Name, "", formControl), &n.field)
	if name := n.field.Text(); name != was {
		n.game.options.Name = ""
		n.game.Settings.Change(func(s *settings.Settings) { s.Name = name })
	}
}

// hostScreen asks who should be able to come. Nothing touches the network until the player says so.
type hostScreen struct {
	shell.Widgets
	game   *Game
	name   nameField
	reach  int
	relay  ui.Field
	listed bool
}

func newHost(g *Game) *hostScreen {
	h := &hostScreen{game: g, name: newNameField(g), relay: ui.Field{Name: "Relay", Placeholder: "relay.example.org", Limit: maxAddress}}
	h.relay.Set(g.Settings.Get().Relay)
	return h
}

func (h *hostScreen) Draw(a *shell.App) {
	u := a.UI
	page, _, back := u.Page("Host a table", formWidth, 42*ui.Grid)
	if back {
		a.Pop(h)
	}
	h.name.draw(u, page.CutTop(ui.RowHeight, ui.Space))
	u.Text(page.CutTop(3*ui.Grid, ui.Gap), "Where are your friends?", ui.Strong)
	h.reach = u.Choice(page.Row(), "Where", reaches, h.reach)
	u.Paragraph(page.CutTop(5*ui.Grid, ui.Gap), reachAdvice[h.reach], ui.Caption)
	entered := false
	if h.reach == throughRelay {
		entered = u.Field(u.Labelled(page.Row(), "Address", "", formControl), &h.relay)
	} else if u.Toggle(page.Row(), "List it on this network", "Anyone on it can then join without an invite.", h.listed) {
		h.listed = !h.listed
	}
	ready := h.reach != throughRelay || strings.TrimSpace(h.relay.Text()) != ""
	open := ui.Button{Label: "Open the table", Icon: ui.With(assets.IconPlay), Primary: true, Disabled: !ready}
	if u.Button(page.CutBottom(7*ui.Grid, 0), open) || entered && ready {
		h.open()
	}
}

func (h *hostScreen) open() {
	g := h.game
	options := hosting.Options{Listen: g.options.Listen, Name: g.Name(), Internet: h.reach == internet, Listed: h.listed}
	if h.reach == throughRelay {
		options.Relay, options.Listed = h.relay.Text(), false
		g.Settings.Change(func(s *settings.Settings) { s.Relay = options.Relay })
	}
	g.startHosting(options)
}
