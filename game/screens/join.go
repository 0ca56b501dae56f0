package screens

import (
	"cmp"
	"context"
	"strings"

	"topple/assets"
	"topple/game/link"
	"topple/game/session"
	"topple/game/shell"
	"topple/game/ui"
	"topple/net/hosting"
	"topple/net/invite"
)

// maxInvite holds an invite with the most and the longest addresses.
const maxInvite = 4096

// joinScreen takes an invite, or a table that its host has listed on the local network.
type joinScreen struct {
	game   *Game
	name   nameField
	invite ui.Field
	watch  bool
	filled bool // an invite has just been pasted

	looking, browsing bool // the player has asked for the list; a search is under way
	tables            []hosting.Table
	scroll            ui.Scroll
}

func newJoin(g *Game) *joinScreen {
	return &joinScreen{game: g, name: newNameField(g), invite: ui.Field{Name: "Invite", Placeholder: "Paste your friend's invite", Limit: maxInvite}}
}

func (j *joinScreen) fill(to invite.Invite) {
	j.invite.Set(to.String())
	j.filled = true
}

// Update searches again and again, but only while the list is in front of a player who asked for it.
func (j *joinScreen) Update(a *shell.App) {
	if !j.looking || j.browsing {
		return
	}
	j.browsing = true
	a.Go(func(ctx context.Context) func() {
		tables, err := hosting.Browse(ctx)
		return func() {
			if j.tables, j.browsing = tables, false; err != nil {
				j.looking = false
				a.Warn(err)
			}
		}
	})
}

func (j *joinScreen) Draw(a *shell.App) {
	u := a.UI
	page, _, back := u.Page("Join a table", formWidth, 51*ui.Grid)
	if back {
		a.Pop(j)
	}
	j.name.draw(u, page.Row())
	if u.Toggle(page.CutTop(ui.RowHeight, ui.Space), "Just watch", "", j.watch) {
		j.watch = !j.watch
	}
	j.drawInvite(a, page.Row(), page.CutTop(7*ui.Grid, ui.Padding))
	header := page.CutTop(3*ui.Grid, ui.Gap)
	if j.looking {
		u.Spinner(header.CutRight(3*ui.Grid, 0))
	}
	u.Text(header, "On this network", ui.Strong)
	j.drawTables(u, page)
}

func (j *joinScreen) drawInvite(a *shell.App, row, below ui.Rect) {
	u, empty := a.UI, strings.TrimSpace(j.invite.Text()) == ""
	if j.invite.First = empty; j.filled {
		j.filled = false
		u.Refocus()
	}
	paste := row.CutRight(15*ui.Grid, ui.Gap)
	entered := u.Field(row, &j.invite)
	if u.Button(paste, ui.Button{Label: "Paste", Icon: ui.With(assets.IconLink)}) {
		a.Input.Paste()
	}
	if u.Button(below, ui.Button{Label: "Join", Icon: ui.With(assets.IconPlay), Primary: true, Disabled: empty}) || entered && !empty {
		j.join(j.invite.Text())
	}
}

func (j *joinScreen) join(text string) {
	if !strings.Contains(text, "://") { // someone who types an invite need not type its start
		text = invite.Prefix + strings.TrimSpace(text)
	}
	switch found, err := link.Find(text); {
	case err != nil:
		j.game.Tell("That invite does not work", err)
	case found.Kind == link.Invite:
		j.game.Join(found.Invite, j.watch)
	default:
		j.game.paste(text)
	}
}

func (j *joinScreen) drawTables(u *ui.UI, area ui.Rect) {
	if len(j.tables) == 0 {
		u.Well(area)
		if j.looking {
			u.Text(area, "None yet. A table shows here if its host has listed it.", ui.Caption.Centered())
		} else {
			j.looking = u.Button(area.Centered(28*ui.Grid, ui.RowHeight), ui.Button{Label: "Look for tables", Icon: ui.With(assets.IconEye)})
		}
		return
	}
	list := u.BeginScroll(&j.scroll, area, ui.Stack(len(j.tables), ui.RowHeight, ui.Gap))
	defer u.EndScroll()
	for _, t := range j.tables {
		label := cmp.Or(t.Name, "A table") + " · " + t.Invite.Addresses[0]
		if u.Button(list.Row(), ui.Button{Label: label, Icon: ui.With(assets.IconPeople)}) {
			j.game.Join(t.Invite, j.watch)
		}
	}
}

// Join connects to a table, without asking.
func (g *Game) Join(to invite.Invite, watch bool) {
	t := g.newTable(watch, func(o session.Options) *session.Session { return session.Join(to, o) })
	t.joined = to
	g.Push(&connectingScreen{game: g, table: t, doing: "Joining the table", detail: to.Addresses[0], failure: "Could not join"})
}
