package screens

import (
	"strconv"

	"topple/assets"
	"topple/game/input"
	"topple/game/paint"
	"topple/game/shell"
	"topple/game/ui"
	"topple/net/wire"
	"topple/scenes"
	"topple/table"
)

const (
	seatRow      = 7 * ui.Grid
	seatsPerSide = table.MaxSeats / 2
)

// playersScreen shows who is at the table, by side, with the invite and all that the leader can do about them.
type playersScreen struct {
	table    *tableScreen
	botLevel int // an index into botLevels
}

func (t *tableScreen) showPlayers() { t.game.Push(&playersScreen{table: t, botLevel: normalBot}) }

func (p *playersScreen) Update(a *shell.App) {
	if a.Input.AnyPad(input.PadSelect).Pressed {
		a.Pop(p)
	}
	if a.Input.Shortcut('c') && p.table.online() {
		p.table.copyInvite()
	}
}

// editable reports whether moves take effect now. A solo match is paused, so they would not.
func (p *playersScreen) editable() bool { return !p.table.paused }

func (p *playersScreen) Draw(a *shell.App) {
	u, t := a.UI, p.table
	seats := 3*ui.Grid + ui.Gap + ui.Stack(seatsPerSide, seatRow, ui.Gap)
	height := seats + ui.Space + ui.RowHeight
	if t.online() {
		height += ui.RowHeight + ui.Space
	}
	page, header, back := u.Page("Players", 90*ui.Grid, height)
	if back {
		a.Pop(p)
	}
	if t.online() {
		p.drawDoor(a, header, page.CutTop(ui.RowHeight, ui.Space))
	}
	columns := page.CutTop(seats, ui.Space)
	for side, name := range sideNames {
		p.drawSide(u, columns.Column(side, 2, ui.Space), table.Side(side), name)
	}
	p.drawFooter(u, page)
}

// drawDoor draws the ways in: the invite, the lock, and who has come to watch.
func (p *playersScreen) drawDoor(a *shell.App, header, row ui.Rect) {
	u, t := a.UI, p.table
	lock := ui.Button{Label: "Lock the table", Icon: ui.With(assets.IconUnlock), Disabled: !t.leads()}
	if t.frame.Locked {
		lock.Label, lock.Icon, lock.Selected = "Locked", ui.With(assets.IconLock), true
	}
	if (t.leads() || t.frame.Locked) && u.Button(header.CutRight(23*ui.Grid, ui.Gap), lock) {
		t.session.Lock(!t.frame.Locked)
	}
	if n := len(t.onlookers()); n > 0 {
		if u.Button(header.CutRight(21*ui.Grid, 0), ui.Button{Label: strconv.Itoa(n) + " watching", Icon: ui.With(assets.IconEye), Disabled: !t.leads()}) {
			p.askToKick("Remove everyone who is watching?", t.onlookers()...)
		}
	}
	if u.Button(row.CutRight(23*ui.Grid, ui.Gap), ui.Button{Label: "Copy invite", Icon: ui.With(assets.IconCopy)}) {
		t.copyInvite()
	}
	u.Well(row)
	u.Text(row.Pad(ui.Space, 0), t.inviteText(u), ui.Caption.In(paint.Cream))
}

// onlookers returns the other members who have no seat.
func (t *tableScreen) onlookers() (members []wire.MemberID) {
	for _, peer := range t.frame.Members {
		if peer.ID != t.frame.Me && t.seatsWhere(func(s *table.SeatView) bool { return s.Member == peer.ID }) == 0 {
			members = append(members, peer.ID)
		}
	}
	return members
}

func (p *playersScreen) askToKick(question string, members ...wire.MemberID) {
	t := p.table
	kick := func() {
		for _, member := range members {
			t.session.Kick(member)
		}
	}
	t.game.Push(&shell.Dialog{
		Title: question, Text: "This also locks the table, until you open it again.", Icon: assets.IconLock,
		Answers: []shell.Answer{{Label: "Remove", Do: kick}, {Label: "Cancel"}},
	})
}

func (p *playersScreen) drawSide(u *ui.UI, column ui.Rect, side table.Side, name string) {
	u.Text(column.CutTop(3*ui.Grid, ui.Gap).Pad(ui.Gap/2, 0), name, ui.Tag.In(ui.Muted))
	seats := p.table.seatsWhere(func(s *table.SeatView) bool { return s.Lane.Side() == side })
	for seat := range table.Seat(table.MaxSeats) {
		if seats.Has(seat) {
			p.drawSeat(u, column.CutTop(seatRow, ui.Gap), seat)
		}
	}
	for range seatsPerSide - seats.Count() {
		row := column.CutTop(seatRow, ui.Gap)
		u.Outline(row, ui.ControlRadius, 0.75*ui.Stroke, paint.Cream.Fade(0.07))
		u.Text(row, "Empty seat", ui.Caption.In(ui.Muted.Fade(0.55)).Centered())
	}
}

func (p *playersScreen) drawSeat(u *ui.UI, row ui.Rect, seat table.Seat) {
	t := p.table
	s := &t.frame.View.Seats[seat]
	u.Well(row)
	row = row.Inset(ui.Gap)
	u.Badge(row.CutLeft(row.H, ui.Gap), paint.Players[seat], 4*ui.Grid)
	if p.editable() {
		p.drawSeatButtons(u, &row, seat)
	}
	name := row.CutTop(2.75*ui.Grid, 0)
	u.Text(name.CutLeft(min(name.W-3*ui.Grid, u.Width(s.Name, ui.Strong)), ui.Gap), s.Name, ui.Strong)
	if t.isLeader(s) && t.online() {
		u.Icon(name.CutLeft(ui.Space, 0), assets.IconCrown, ui.Space, paint.Gold)
	}
	if signal, known := signalOf(t.network(), seat); known {
		signal.draw(u, row.CutLeft(markSize, markSize/2))
	}
	u.Text(row, t.describe(seat), ui.Caption)
}

func (p *playersScreen) drawSeatButtons(u *ui.UI, row *ui.Rect, seat table.Seat) {
	t := p.table
	s, mine := &t.frame.View.Seats[seat], t.mine().Has(seat)
	press := func(label string, icon assets.Icon) bool {
		return u.Button(row.CutRight(row.H, ui.Gap/2), ui.Button{Label: label, Icon: ui.With(icon), Compact: true})
	}
	switch remove := "Remove " + s.Name; {
	case mine && t.mine().Count() > 1 && press(remove, assets.IconClose):
		t.session.Play(table.Stand(seat))
	case !mine && t.leads() && s.Level != table.Human && press(remove, assets.IconClose):
		p.changeBots(table.RemoveBot(seat))
	case !mine && t.leads() && s.Level == table.Human && press(remove, assets.IconClose):
		p.askToKick(remove+"?", s.Member)
	}
	across := [...]assets.Icon{table.Left: assets.IconNext, table.Right: assets.IconBack}[s.Lane.Side()]
	if (mine || t.leads()) && t.frame.View.Mode == scenes.Free && press("Move "+s.Name+" across", across) {
		t.session.Play(table.SwitchSide(seat))
	}
}

// changeBots makes the bots the player's own choice, so that they stay for the next game.
func (p *playersScreen) changeBots(move table.Move) {
	p.table.session.Play(move)
	p.table.standIns = false
}

// describe says in a few words who or what plays a seat.
func (t *tableScreen) describe(seat table.Seat) string {
	s := &t.frame.View.Seats[seat]
	signal, _ := signalOf(t.network(), seat)
	switch device := t.sofa.DeviceIn(s.Slot); {
	case s.Level != table.Human:
		return botLevels[s.Level-table.Easy] + " bot"
	case s.Away || signal.lost:
		return "Reconnecting"
	case !t.mine().Has(seat):
		return signal.String()
	case t.mine().Count() == 1:
		return "You"
	default:
		return controlDevices[min(device, input.FirstPad)].label
	}
}

func (p *playersScreen) drawFooter(u *ui.UI, row ui.Rect) {
	t := p.table
	switch {
	case !t.leads():
		u.Text(row, "The leader, who wears the crown, starts games and adds bots.", ui.Caption.Centered())
		return
	case !p.editable():
		u.Text(row, "Seats can be changed in Free play.", ui.Caption.Centered())
		return
	}
	bots, start := row.Column(0, 2, ui.Space), row.Column(1, 2, ui.Space)
	add := ui.Button{Label: "Add bot", Icon: ui.With(assets.IconBot), Disabled: t.seated().Count() == table.MaxSeats}
	if u.Button(bots.CutLeft(17*ui.Grid, ui.Gap), add) {
		p.changeBots(table.AddBot(botLevelAt(p.botLevel)))
	}
	p.botLevel = u.Choice(bots, "Bot's level", botLevels, p.botLevel)
	if u.Button(start, ui.Button{Label: "Start a game", Icon: ui.With(assets.IconPlay), Primary: true}) {
		t.chooseMatch()
	}
}
