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

// lobbyScreen shows who is at the table, by side, with the invite and all that the leader can do about them.
type lobbyScreen struct {
	table    *tableScreen
	botLevel int // an index into botLevels
}

func (t *tableScreen) showPlayers() { t.game.Push(&lobbyScreen{table: t, botLevel: normalBot}) }

func (l *lobbyScreen) Update(a *shell.App) {
	if a.Input.AnyPad(input.PadSelect).Pressed {
		a.Pop(l)
	}
	if a.Input.Shortcut('c') && l.table.online() {
		l.table.copyInvite()
	}
}

// editable reports whether moves take effect now. A solo match is paused, so they would not.
func (l *lobbyScreen) editable() bool { return !l.table.paused }

func (l *lobbyScreen) Draw(a *shell.App) {
	u, t := a.UI, l.table
	seats := 3*ui.Grid + ui.Gap + ui.Stack(seatsPerSide, seatRow, ui.Gap)
	height := seats + ui.Space + ui.RowHeight
	if t.online() {
		height += ui.RowHeight + ui.Space
	}
	page, header, back := u.Page("Players", 90*ui.Grid, height)
	if back {
		a.Pop(l)
	}
	if t.online() {
		l.drawDoor(a, header, page.CutTop(ui.RowHeight, ui.Space))
	}
	columns := page.CutTop(seats, ui.Space)
	for side, name := range [...]string{table.Left: "Left side", table.Right: "Right side"} {
		l.drawSide(u, columns.Column(side, 2, ui.Space), table.Side(side), name)
	}
	l.drawFooter(u, page)
}

// drawDoor draws the ways in: the invite, the lock, and who has come to watch.
func (l *lobbyScreen) drawDoor(a *shell.App, header, row ui.Rect) {
	u, t := a.UI, l.table
	lock := ui.Button{Label: "Lock the table", Icon: ui.With(assets.IconUnlock), Disabled: !t.leads()}
	if t.frame.Locked {
		lock.Label, lock.Icon, lock.Selected = "Locked", ui.With(assets.IconLock), true
	}
	if (t.leads() || t.frame.Locked) && u.Button(header.CutRight(23*ui.Grid, ui.Gap), lock) {
		t.session.Lock(!t.frame.Locked)
	}
	if n := len(t.onlookers()); n > 0 {
		if u.Button(header.CutRight(21*ui.Grid, 0), ui.Button{Label: strconv.Itoa(n) + " watching", Icon: ui.With(assets.IconEye), Disabled: !t.leads()}) {
			l.askToKick("Remove everyone who is watching?", t.onlookers()...)
		}
	}
	if u.Button(row.CutRight(23*ui.Grid, ui.Gap), ui.Button{Label: "Copy invite", Icon: ui.With(assets.IconCopy)}) {
		t.copyInvite()
	}
	u.Well(row)
	u.Text(row.Pad(ui.Space, 0), t.invite().String(), ui.Caption.In(paint.Cream))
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

func (l *lobbyScreen) askToKick(question string, members ...wire.MemberID) {
	t := l.table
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

func (l *lobbyScreen) drawSide(u *ui.UI, column ui.Rect, side table.Side, name string) {
	u.Text(column.CutTop(3*ui.Grid, ui.Gap).Pad(ui.Gap/2, 0), name, ui.Tag.In(ui.Muted))
	seats := l.table.seatsWhere(func(s *table.SeatView) bool { return s.Lane.Side() == side })
	for seat := range table.Seat(table.MaxSeats) {
		if seats.Has(seat) {
			l.drawSeat(u, column.CutTop(seatRow, ui.Gap), seat)
		}
	}
	for range seatsPerSide - seats.Count() {
		row := column.CutTop(seatRow, ui.Gap)
		u.Outline(row, ui.ControlRadius, 1.5, paint.Cream.Fade(0.07))
		u.Text(row, "Empty seat", ui.Caption.In(ui.Muted.Fade(0.55)).Centered())
	}
}

func (l *lobbyScreen) drawSeat(u *ui.UI, row ui.Rect, seat table.Seat) {
	t := l.table
	s := &t.frame.View.Seats[seat]
	u.Well(row)
	row = row.Inset(ui.Gap)
	u.Badge(row.CutLeft(row.H, ui.Gap), paint.Players[seat], 4*ui.Grid)
	if l.editable() {
		l.drawSeatButtons(u, &row, seat)
	}
	name := row.CutTop(2.75*ui.Grid, 0)
	u.Text(name.CutLeft(min(name.W-3*ui.Grid, u.Width(s.Name, ui.Strong)), ui.Gap), s.Name, ui.Strong)
	if s.Level == table.Human && s.Member == t.frame.Leader && s.Slot == 0 && t.online() {
		u.Icon(name.CutLeft(ui.Space, 0), assets.IconCrown, ui.Space, paint.Gold)
	}
	if trip, known := t.roundTrip(seat); known {
		drawSignal(u, row.CutLeft(1.5*ui.Grid, 0.75*ui.Grid), bars(trip, s.Away))
	}
	u.Text(row, t.describe(seat), ui.Caption)
}

func (l *lobbyScreen) drawSeatButtons(u *ui.UI, row *ui.Rect, seat table.Seat) {
	t := l.table
	s, mine := &t.frame.View.Seats[seat], t.mine().Has(seat)
	press := func(label string, icon assets.Icon) bool {
		return u.Button(row.CutRight(row.H, ui.Gap/2), ui.Button{Label: label, Icon: ui.With(icon), Compact: true})
	}
	switch remove := "Remove " + s.Name; {
	case mine && t.mine().Count() > 1 && press(remove, assets.IconClose):
		t.session.Play(table.Stand(seat))
	case !mine && t.leads() && s.Level != table.Human && press(remove, assets.IconClose):
		t.session.Play(table.RemoveBot(seat))
	case !mine && t.leads() && s.Level == table.Human && press(remove, assets.IconClose):
		l.askToKick(remove+"?", s.Member)
	}
	across := [...]assets.Icon{table.Left: assets.IconNext, table.Right: assets.IconBack}[s.Lane.Side()]
	if (mine || t.leads()) && t.frame.View.Mode == scenes.Free && press("Move "+s.Name+" across", across) {
		t.session.Play(table.SwitchSide(seat))
	}
}

// describe says in a few words who or what plays a seat.
func (t *tableScreen) describe(seat table.Seat) string {
	s := &t.frame.View.Seats[seat]
	trip, _ := t.roundTrip(seat)
	switch device := t.sofa.DeviceIn(s.Slot); {
	case s.Level != table.Human:
		return botLevels[s.Level-table.Easy] + " bot"
	case s.Away:
		return "Reconnecting"
	case !t.mine().Has(seat):
		return strconv.FormatInt(trip.Milliseconds(), 10) + " ms"
	case t.mine().Count() == 1:
		return "You"
	default:
		return controlDevices[min(device, input.FirstPad)].label
	}
}

func (l *lobbyScreen) drawFooter(u *ui.UI, row ui.Rect) {
	t := l.table
	switch {
	case !t.leads():
		u.Text(row, "The leader, who wears the crown, starts games and adds bots.", ui.Caption.Centered())
		return
	case !l.editable():
		u.Text(row, "Seats can be changed in Free play.", ui.Caption.Centered())
		return
	}
	bots, start := row.Column(0, 2, ui.Space), row.Column(1, 2, ui.Space)
	add := ui.Button{Label: "Add bot", Icon: ui.With(assets.IconBot), Disabled: t.seated().Count() == table.MaxSeats}
	if u.Button(bots.CutLeft(17*ui.Grid, ui.Gap), add) {
		t.session.Play(table.AddBot(table.Easy + table.Level(l.botLevel)))
	}
	l.botLevel = u.Choice(bots, "Bot's level", botLevels, l.botLevel)
	if u.Button(start, ui.Button{Label: "Start a game", Icon: ui.With(assets.IconPlay), Primary: true}) {
		t.chooseMatch()
	}
}
