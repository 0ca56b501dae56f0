package screens

import (
	"context"
	"strings"

	"topple/assets"
	"topple/game/session"
	"topple/game/settings"
	"topple/game/shell"
	"topple/game/ui"
	"topple/net/hosting"
)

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

// startHosting makes a place for a table, which can take seconds, and then opens it.
func (g *Game) startHosting(options hosting.Options) {
	c := g.pushHosting()
	if options.Internet {
		c.detail = "Asking your router for a port"
	}
	ctx, cancel := context.WithCancel(context.Background())
	c.cancel = cancel
	g.Go(func(context.Context) func() {
		host, err := hosting.Start(ctx, options)
		return func() {
			switch {
			case ctx.Err() == nil && err == nil:
				c.table = g.hostedTable(host, options)
			case ctx.Err() == nil:
				c.fail(err)
			case err == nil:
				g.inBackground(func() error { host.Close(); return nil })
			}
		}
	})
}

// Host opens a table at a place that was made with these options, and closes the place when done with it.
func (g *Game) Host(host *hosting.Host, options hosting.Options) {
	g.pushHosting().table = g.hostedTable(host, options)
}

func (g *Game) pushHosting() *connectingScreen {
	c := &connectingScreen{game: g, doing: "Opening your table", failure: "Could not host"}
	g.Push(c)
	return c
}

func (g *Game) hostedTable(host *hosting.Host, options hosting.Options) *tableScreen {
	t := g.newTable(false, func(o session.Options) *session.Session {
		o.Open = true
		return session.Join(host.Own(), o)
	})
	t.host, t.relayed = host, options.Relay != "" && options.Listen == ""
	return t
}
