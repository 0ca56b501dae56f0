package session

import (
	"net"
	"slices"
	"testing"
	"time"

	"topple/net/invite"
	"topple/net/server"
	"topple/table"
)

// liveTableOfAge plays a table on simulated time, then moves its leader to a real relay, which reopens
// the table and fetches its record. So a table an hour old takes seconds to make.
func liveTableOfAge(b *testing.B, age time.Duration) (to invite.Invite, plays int) {
	room, players := roomOf(b, 0, 0)
	for room.net.Now() < age {
		_ = players[0].play(table.Rebuild(players[0].model.Table().State.RoundID))
		room.playFor(8*second, 500*ms)
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		b.Fatal(err)
	}
	b.Cleanup(server.Start(listener, server.Config{}).Stop)

	leader := players[0].Member
	to = invite.Invite{Addresses: []string{listener.Addr().String()}, Code: invite.Code(leader.code)}
	line := newSocketLine(to)
	line.started = line.started.Add(-room.net.Now())
	leader.link.lose()
	leader.link.line = line
	plays = len(players[0].record())
	b.Cleanup(run(line, leader).Close)
	time.Sleep(3 * second)
	return to, plays
}

func timeJoin(b *testing.B, to invite.Invite) time.Duration {
	dialled := time.Now()
	s := Join(to, Options{Name: "Newcomer", Predict: true})
	defer s.Close()
	for f := new(Frame); f.Status != Live; s.Frame(f) {
		if time.Sleep(50 * time.Microsecond); f.Status == Ended {
			b.Fatal(f.Err)
		}
	}
	return time.Since(dialled)
}

// BenchmarkJoin times joins on loopback, from dial to live play, in turn at a young table and an old one.
func BenchmarkJoin(b *testing.B) {
	young, _ := liveTableOfAge(b, 10*second)
	old, plays := liveTableOfAge(b, time.Hour)
	var atYoung, atOld []time.Duration
	for b.Loop() {
		time.Sleep(270 * ms) // within the rate at which a leader is asked for snapshots
		atYoung, atOld = append(atYoung, timeJoin(b, young)), append(atOld, timeJoin(b, old))
	}
	median := func(times []time.Duration) float64 {
		slices.Sort(times)
		return times[len(times)/2].Seconds() * 1000
	}
	b.ReportMetric(median(atYoung), "ms-at-10s")
	b.ReportMetric(median(atOld), "ms-at-1h")
	b.ReportMetric(median(atOld)/median(atYoung), "old/young")
	b.ReportMetric(float64(plays), "plays-at-1h")
}
