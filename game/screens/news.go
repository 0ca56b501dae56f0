package screens

import (
	"topple/game/session"
	"topple/net/wire"
	"topple/table"
)

// news is what the player was last told of the table. It follows only what is certain.
type news struct {
	players  table.Players
	leader   wire.MemberID
	status   session.Status
	repairs  int
	result   table.Result
	cupOver  bool
	round    table.RoundID
	improved bool // the latest result beat the player's best
}

func (n *news) start(f *session.Frame) {
	*n = news{players: f.Certain.Round.Players, leader: f.Leader, status: f.Status, result: f.Certain.Results[0], cupOver: f.Certain.Cup.Over}
	n.round = f.Certain.RoundID
}

// follow tells what has changed. It adds the ends of rounds and cups to the frame's events.
func (n *news) follow(t *tableScreen) {
	f := &t.frame
	n.followResults(t)
	n.followPlayers(t)
	n.followRounds(t)
	if f.Leader != n.leader && t.leads() && len(f.Members) > 1 {
		t.game.Notify("You lead the table now")
	}
	if f.Status == session.Live && n.status == session.Reconnecting {
		t.game.Notify("Back at the table")
	}
	if f.Stats.Repairs > n.repairs {
		t.game.Notify("The table was out of step, and has been put right")
	}
	n.leader, n.status, n.repairs = f.Leader, f.Status, f.Stats.Repairs
}

func (n *news) followResults(t *tableScreen) {
	f := &t.frame
	announce := func(kind table.EventKind) {
		f.Events = append(f.Events, table.Event{Step: f.View.Step, Kind: kind, Round: f.Certain.RoundID, Seat: table.NoSeat})
	}
	if result := f.Certain.Results[0]; result != n.result {
		n.result = result
		n.improved = result.Seated&t.mine() != 0 && t.game.recordClear(result)
		announce(table.RoundEnded)
		logResult(t.game.Log, result)
	}
	if f.Certain.Cup.Over && !n.cupOver {
		announce(table.CupEnded)
	}
	n.cupOver = f.Certain.Cup.Over
}

// followRounds brings back a player who is in a menu when a timed round begins. One who may be in the
// middle of something is only told.
func (n *news) followRounds(t *tableScreen) {
	certain := &t.frame.Certain
	began := certain.RoundID != n.round && certain.Cup.Rounds > 0
	if n.round = certain.RoundID; !began || !t.online() {
		return
	}
	switch t.game.Front().(type) {
	case *tableScreen, *resultsScreen, *podiumScreen:
	case *pauseScreen, *playersScreen:
		t.game.PopTo(t)
	default:
		t.game.Notify("A round of " + modes[certain.Round.Setup.Mode].title + " is starting at your table")
	}
}

func (n *news) followPlayers(t *tableScreen) {
	certain := &t.frame.Certain
	for seat, now := range certain.Round.Players {
		switch was := n.players[seat]; {
		case isPerson(now) && !isPerson(was) && certain.Seats[seat].Member != t.frame.Me:
			t.game.Notify(now.Name + " joined")
		case isPerson(was) && !isPerson(now):
			t.game.Notify(was.Name + " left")
		}
	}
	n.players = certain.Round.Players
}

func isPerson(p table.Player) bool { return p.Seated && p.Level == table.Human }
