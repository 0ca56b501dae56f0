package server

import (
	"net/http"
	"testing"

	"topple/net/invite"
	"topple/net/socket"
	"topple/net/wire"
)

func TestOnlyTheSecretTakesASeatOrPlaysForIt(t *testing.T) {
	relay, code := startRelay(t, Config{}), invite.NewCode()
	ann := relay.join(opening(code))
	ann.throw(ann.welcome.Member, 1, "ann's")
	ann.awaitPlay("ann's")

	// All that Bo can learn of Ann is in the roster, so he comes back claiming her line of it.
	seen := relay.join(newHello(code)).welcome
	claim := newHello(code)
	copy(claim.Secret[:], seen.Roster.Member(ann.welcome.Member).Secret[:])
	seen.Roster.Member(ann.welcome.Member).Secret = claim.Secret.Hash()
	seen.Roster.BeginEpoch(0, 1)
	claim.Resume = &wire.Resume{Applied: seen.Turn.Number, Roster: seen.Roster}
	bo := relay.join(claim)
	if bo.welcome.Member == ann.welcome.Member {
		t.Fatal("a forged roster took Ann's seat")
	}
	bo.throw(ann.welcome.Member, 1, "forged")
	if play := ann.awaitPlay("forged"); play.Member != bo.welcome.Member {
		t.Errorf("Bo's play was sealed as member %d's", play.Member)
	}

	if again := relay.join(ann.hello); again.welcome.Member != ann.welcome.Member || again.welcome.Accepted != 1 {
		t.Errorf("Ann's own secret gave %+v", again.welcome)
	}
}

func TestNobodyEntersWithoutTheCode(t *testing.T) {
	code := invite.NewCode()
	for name, config := range map[string]Config{"shared": {}, "host": {Only: code}} {
		t.Run(name, func(t *testing.T) {
			relay := startRelay(t, config)
			relay.join(opening(code))
			// A proxy's log shows the path.
			for _, hello := range []wire.Hello{newHello(invite.NewCode()), opening(invite.NewCode()), newHello("")} {
				stranger := relay.dial(code)
				stranger.send(hello)
				stranger.wantRefusal(wire.NoTable)
			}
			stranger := relay.dial(code)
			stranger.throw(1, 1, "no hello")
			stranger.wantRefusal(wire.Malformed)
		})
	}
}

func TestHostsRelayServesOnlyItsOwnTable(t *testing.T) {
	code := invite.NewCode()
	relay := startRelay(t, Config{Only: code})
	relay.wantStatus(invite.NewCode(), socket.StatusNoTable)
	relay.wantStatus(code, http.StatusSwitchingProtocols)
}

func TestReconnectingPassesNeitherAKickNorALock(t *testing.T) {
	relay, code := startRelay(t, Config{}), invite.NewCode()
	ann := relay.join(opening(code))
	bo := relay.join(newHello(code))
	bo.send(wire.Kick{Member: ann.welcome.Member})
	bo.sync()
	ann.send(wire.Kick{Member: bo.welcome.Member})
	bo.wantRefusal(wire.YouWereKicked)

	relay.greet(bo.hello).wantRefusal(wire.YouWereKicked)
	relay.greet(newHello(code)).wantRefusal(wire.TableLocked)
	relay.greet(opening(code)).wantRefusal(wire.TableLocked)
	watcher := newHello(code)
	watcher.Watch = true
	relay.greet(watcher).wantRefusal(wire.TableLocked)

	forged := newHello(code)
	roster := bo.welcome.Roster
	roster.Members = []wire.Member{{ID: ann.welcome.Member, Secret: forged.Secret.Hash()}}
	roster.LastID = ann.welcome.Member
	roster.BeginEpoch(0, 1)
	forged.Resume = &wire.Resume{Applied: 1000, Roster: roster}
	relay.greet(forged).wantRefusal(wire.TableLocked)

	ann.send(wire.Lock{Locked: false})
	ann.sync()
	relay.greet(bo.hello).wantRefusal(wire.YouWereKicked)
	relay.join(newHello(code))
}

func TestAnotherProtocolIsToldWhoMustUpdate(t *testing.T) {
	relay, hello := startRelay(t, Config{}), opening(invite.NewCode())
	hello.Protocol++
	relay.greet(hello).wantRefusal(wire.UpdateRelay)
}
