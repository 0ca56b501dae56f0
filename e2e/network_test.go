package e2e

import (
	"fmt"
	"net"
	"slices"
	"sync"
	"syscall"
	"testing"
	"time"

	"topple/net/invite"
	"topple/net/wire"
)

const ms = time.Millisecond

// party is bots at one table, each with a link of its own. They sit in order, and the first leads.
type party struct {
	relay *relayProcess
	bots  []*bot
	links []*slowLink
}

func newParty(t *testing.T, jitter time.Duration, roundTrips []time.Duration, flags ...string) *party {
	p := &party{relay: startRelay(t)}
	to := p.relay.newInvite()
	for _, roundTrip := range roundTrips {
		link := newSlowLink(t, p.relay.address, roundTrip, jitter)
		p.links = append(p.links, link)
		p.bots = append(p.bots, startBot(t, link.carry(to), append(flags, "--open")...))
		link.awaitWelcome(t, 1)
		time.Sleep(roundTrip/2 + 100*ms) // so that it takes its seat before the next
	}
	return p
}

// playFor lengthens a test's play under -timing, for figures that need many throws.
func playFor(d time.Duration) time.Duration {
	if *timing {
		d *= 5
	}
	time.Sleep(d)
	return d
}

func TestEightPlayersNearAndFarAllPlayAtFullSpeedOnLittleBandwidth(t *testing.T) {
	t.Parallel()
	p := newParty(t, 20*ms, []time.Duration{0, 40 * ms, 80 * ms, 120 * ms, 180 * ms, 240 * ms, 320 * ms, 400 * ms}, "--throws-per-second=2")
	for _, link := range p.links {
		link.up.bytes.Store(0)
		link.down.bytes.Store(0)
	}
	seconds := playFor(6 * time.Second).Seconds()
	var up, down float64
	for _, link := range p.links {
		up, down = max(up, float64(link.up.bytes.Load())/seconds), max(down, float64(link.down.bytes.Load())/seconds)
	}
	if t.Logf("at most %.0f B/s up and %.0f B/s down", up, down); max(up, down) > 3000 {
		t.Error("that is over 3 KB/s")
	}

	reports := finish(p.bots...)
	made, late, prompt := 0, 0, 0
	for i, report := range reports {
		t.Logf("%v: speed %.4f, %d throws, %d late, own ball within %d steps",
			p.links[i].roundTrip, report.Speed, report.ThrowsMade, report.ThrowsLate, report.OwnThrowStepsMax)
		made, late = made+report.ThrowsMade, late+report.ThrowsLate
		if report.OwnThrowStepsMax == 1 {
			prompt++
		}
	}
	wantAtLeast(t, "players whose every ball came on the next step", float64(prompt), 8, 4)
	wantAtLeast(t, "the share of throws applied where they were scheduled", 1-float64(late)/float64(made), 0.99, 0.7)
	wantFullSpeed(t, reports...)
	wantEachThrowOnce(t, reports...)
	wantChecksAgree(t, reports...)
}

func TestAPlayer800msAwayStillPlaysWithInputDelay(t *testing.T) {
	t.Parallel()
	p := newParty(t, 20*ms, []time.Duration{0, 800 * ms})
	playFor(3 * time.Second)
	reports := finish(p.bots...)
	if t.Logf("its own ball came within %d steps", reports[1].OwnThrowStepsMax); reports[1].OwnThrowStepsMax <= 1 {
		t.Error("it had no input delay")
	}
	wantFullSpeed(t, reports...)
	wantEachThrowOnce(t, reports...)
	wantChecksAgree(t, reports...)
}

// Each leader in turn comes to grief, and the lead passes to the next victim.
func TestLeadersWhoFreezeDieOrStopReadingCostTheOthersNothing(t *testing.T) {
	t.Parallel()
	p := newParty(t, 0, slices.Repeat([]time.Duration{40 * ms}, 5))
	frozen, killed, deaf := p.bots[0], p.bots[1], p.links[2]
	frozen.signal(syscall.SIGSTOP)
	time.Sleep(2 * time.Second)
	killed.kill()
	time.Sleep(time.Second)
	deaf.down.stalled.Store(true)
	time.Sleep(7 * time.Second)
	frozen.signal(syscall.SIGCONT)
	deaf.down.stalled.Store(false)
	time.Sleep(2 * time.Second)

	reports := finish(p.bots[3], p.bots[4], frozen, p.bots[2])
	wantFullSpeed(t, reports[:2]...)
	wantEachThrowOnce(t, reports...)
	wantChecksAgree(t, reports...)
	if reports[2].Seat != 0 || reports[3].Seat != 2 {
		t.Errorf("those who came back sit at %d and %d", reports[2].Seat, reports[3].Seat)
	}
}

func TestPlayerIsBackInItsSeatAfterACutAndTheTableOutlivesItsRelay(t *testing.T) {
	t.Parallel()
	p := newParty(t, 0, []time.Duration{40 * ms, 100 * ms}, "--throws-per-second=4")
	cut := p.links[1]
	cut.stall(true)
	time.Sleep(5 * time.Second)
	welcomes := cut.welcomes.Load()
	cut.stall(false)
	wantWithin(t, "being back after the cut", cut.awaitWelcome(t, welcomes+1), 2*time.Second)

	for _, end := range []syscall.Signal{syscall.SIGKILL, syscall.SIGTERM} {
		time.Sleep(time.Second)
		welcomes = cut.welcomes.Load()
		p.relay.signal(end)
		if err := p.relay.wait(patience); end == syscall.SIGTERM && err != nil {
			t.Errorf("the relay's clean stop ended with %v", err)
		}
		p.relay = startRelayAt(t, p.relay.address)
		wantWithin(t, fmt.Sprint("being back after the relay was ", end), cut.awaitWelcome(t, welcomes+1), 5*time.Second)
	}
	time.Sleep(time.Second)

	reports := finish(p.bots...)
	wantEachThrowOnce(t, reports...)
	wantChecksAgree(t, reports...)
	if back := reports[1]; back.Seat != 1 || back.Reconnects < 3 {
		t.Errorf("it sits at %d after %d reconnections", back.Seat, back.Reconnects)
	}
}

func TestEachWayOfNotGettingInHasItsOwnMessage(t *testing.T) {
	t.Parallel()
	relay := startRelay(t)
	// occupied returns a table of players who only hold their places.
	occupied := func(players int, rulesAhead uint16, first ...wire.Message) invite.Invite {
		to := relay.newInvite()
		for range players {
			n := newNeighbour(t.Context(), to, nil)
			n.hello.Open, n.hello.Rules = true, n.hello.Rules+rulesAhead
			n.visit(first...)
		}
		return to
	}
	silent, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer silent.Close()
	dead, err := net.Dial("tcp", silent.Addr().String()) // its own end is a port where nothing can listen
	if err != nil {
		t.Fatal(err)
	}
	defer dead.Close()
	cases := map[string]invite.Invite{
		"no table has this code": relay.newInvite(),
		"table is full":          occupied(wire.MaxPlayers, 0),
		"table is locked":        occupied(1, 0, wire.Lock{Locked: true}),
		"update yours":           occupied(1, 1),
		"cannot connect":         newInviteAt(dead.LocalAddr().String()),
		"said nothing":           newInviteAt(silent.Addr().String()),
	}
	var waiting sync.WaitGroup
	for want, to := range cases {
		b, began := startBot(t, to), time.Now()
		waiting.Go(func() {
			b.wantFailure(want)
			wantWithin(t, want, time.Since(began), 5*time.Second)
		})
	}
	waiting.Wait()
}
