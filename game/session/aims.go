package session

import (
	"encoding/binary"
	"slices"
	"time"

	"topple/net/wire"
	"topple/scenes"
	"topple/table"
)

const (
	// A changed preview is sent every aimEvery, and an unchanged one every aimRefresh.
	aimEvery   = 100 * time.Millisecond
	aimRefresh = time.Second
	// aimBytes is a seat with its flag, then a packed shot.
	aimBytes   = 5
	pullingBit = 0x80
)

// Preview is where a seat's launcher stands and points, before it throws.
type Preview struct {
	Known   bool // false for a seat that has shown nothing
	Pulling bool // the player is drawing a throw, so its arc shows
	Aim     table.Aim
	Ball    scenes.BallKind
}

// aims holds every seat's preview, and sends those of this member's seats.
type aims struct {
	previews [table.MaxSeats]Preview
	owners   [table.MaxSeats]wire.MemberID
	sent     []byte
	sentAt   time.Duration
}

// Aim shows the others where one of this member's seats is aiming.
func (m *Member) Aim(seat table.Seat, preview Preview) {
	m.aims.set(&m.model.Table().State, m.id, seat, preview)
}

func (a *aims) set(state *table.State, member wire.MemberID, seat table.Seat, preview Preview) {
	if state.Holds(member, seat) {
		preview.Known = true
		a.previews[seat], a.owners[seat] = preview, member
	}
}

// current returns the previews of those who still hold their seats, and are here.
func (a *aims) current(state *table.State) (previews [table.MaxSeats]Preview) {
	for seat := range table.Seat(table.MaxSeats) {
		if state.Holds(a.owners[seat], seat) {
			previews[seat] = a.previews[seat]
			previews[seat].Pulling = previews[seat].Pulling && !state.Round.Players[seat].Away
		}
	}
	return previews
}

func (m *Member) sendAims() {
	a := &m.aims
	if m.now-a.sentAt < aimEvery {
		return
	}
	body := make([]byte, 0, table.MaxSeats*aimBytes)
	for seat, preview := range a.current(&m.model.Table().State) {
		if preview.Known && a.owners[seat] == m.id {
			body = appendPreview(body, table.Seat(seat), preview)
		}
	}
	if len(body) > 0 && (!slices.Equal(body, a.sent) || m.now-a.sentAt >= aimRefresh) {
		a.sent, a.sentAt = append(a.sent[:0], body...), m.now
		m.link.send(wire.Aim{Body: a.sent})
	}
}

func appendPreview(body []byte, seat table.Seat, preview Preview) []byte {
	first := byte(seat)
	if preview.Pulling {
		first |= pullingBit
	}
	return binary.LittleEndian.AppendUint32(append(body, first), table.PackShot(preview.Aim, preview.Ball))
}

func (m *Member) takeAims(message wire.Aim) {
	for body := message.Body; len(body) >= aimBytes; body = body[aimBytes:] {
		preview := Preview{Pulling: body[0]&pullingBit != 0}
		preview.Aim, preview.Ball = table.UnpackShot(binary.LittleEndian.Uint32(body[1:]))
		m.aims.set(&m.model.Table().State, message.Member, table.Seat(body[0]&^pullingBit), preview)
	}
}
