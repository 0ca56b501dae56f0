package server

import (
	"bytes"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/netip"
	"testing"
	"testing/synctest"
	"time"

	"github.com/gorilla/websocket"

	"topple/net/invite"
	"topple/net/socket"
	"topple/net/wire"
)

// behindProxy lets a test come from any address, by claiming it.
func behindProxy(change func(*Limits)) Config {
	config := Config{Limits: DefaultLimits, TrustedProxies: Proxies{netip.MustParsePrefix("127.0.0.1/32")}}
	change(&config.Limits)
	return config
}

func TestBadMessagesEndOnlyTheirSender(t *testing.T) {
	padded := func(message wire.Message, size int) func(*peer) {
		return func(p *peer) { p.sendBytes(append(wire.Encode(message), make([]byte, size)...)) }
	}
	flood := func(kind int, data []byte) func(*peer) {
		return func(p *peer) {
			for range 3 * messageBurst {
				_ = p.ws.WriteMessage(kind, data)
			}
		}
	}
	for name, bad := range map[string]struct {
		act  func(*peer)
		want wire.Reason
	}{
		"an empty message":     {func(p *peer) { p.sendBytes(nil) }, wire.Malformed},
		"an unknown kind":      {func(p *peer) { p.sendBytes(bytes.Repeat([]byte{0xff}, 100)) }, wire.Malformed},
		"trailing bytes":       {padded(wire.Ping{}, 3), wire.Malformed},
		"a relay's own kind":   {func(p *peer) { p.send(wire.Turn{}) }, wire.Malformed},
		"an oversized packet":  {padded(wire.Packet{}, 50<<10), wire.TooLarge},
		"an oversized welcome": {padded(wire.Welcome{}, maxMessageBytes), wire.TooLarge},
		"a flood of messages":  {flood(websocket.BinaryMessage, wire.Encode(wire.Aim{})), wire.TooFast},
		"a flood of pings":     {flood(websocket.PingMessage, nil), wire.TooFast},
		"a flood of pongs":     {flood(websocket.PongMessage, nil), wire.TooFast},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			relay, code := startRelay(t, Config{}), invite.NewCode()
			ann, bo := relay.join(opening(code)), relay.join(newHello(code))
			bad.act(bo)
			bo.wantRefusal(bad.want)
			ann.throw(0, 1, "still playing")
			ann.awaitPlay("still playing")
		})
	}
}

func TestLargestSnapshotReachesANewcomer(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		relay := startSimulatedRelay(t, Config{})
		if got := relay.join(newHello(leaderOfLargeScene(relay))).welcome; len(got.Start.Snapshot) != wire.MaxSnapshotBytes {
			t.Errorf("the Welcome's snapshot has %d bytes", len(got.Start.Snapshot))
		}
	})
}

func TestFloodOfLargeMessagesIsRefused(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ann := startSimulatedRelay(t, Config{}).join(opening(invite.NewCode()))
		start := wire.Encode(wire.Start{Snapshot: make([]byte, 1<<20)})
		sent := make(chan struct{})
		go func() {
			defer close(sent)
			for range 2 * byteBurst / len(start) {
				ann.sendBytes(start)
			}
		}()
		for _, data, err := ann.ws.ReadMessage(); !bytes.Equal(data, wire.Encode(wire.Refusal{Reason: wire.TooFast})); _, data, err = ann.ws.ReadMessage() {
			if err != nil {
				t.Fatal(err)
			}
		}
		<-sent
	})
}

func TestConnectionsThatSayNothingAreClosed(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		relay, began := startSimulatedRelay(t, Config{}), time.Now()
		mute, _ := relay.dialer.NetDial("", "")
		relay.dial(invite.NewCode()).wantRefusal(wire.TooSlow)
		_, _ = io.Copy(io.Discard, mute)
		if took := time.Since(began); took < handshakeTimeout || took > handshakeTimeout+linger {
			t.Errorf("they were closed after %v", took)
		}
		relay.awaitMetric("topple_connections", 0)
	})
}

func TestPeerThatStopsReadingIsDroppedAndTheOthersTurnsStayOnTime(t *testing.T) {
	for name, neglect := range map[string]func(*peer){
		// A pipe has no buffer, so this stands for a socket whose buffers have filled.
		"writes block": func(*peer) {},
		// And this for one whose buffers take everything.
		"pings go unanswered": func(p *peer) {
			p.ws.SetPingHandler(func(string) error { return nil })
			for _, err := p.next(); err == nil; _, err = p.next() {
			}
		},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				relay, code, began := startSimulatedRelay(t, Config{}), invite.NewCode(), time.Now()
				ann := relay.join(opening(code))
				go neglect(relay.join(newHello(code)))
				for time.Since(began) < (maxUnanswered+2)*pingEvery {
					if turn := await[wire.Turn](ann, nil); time.Since(began) != turn.Number.End().Time() {
						t.Fatalf("turn %d came at %v", turn.Number, time.Since(began))
					}
				}
				if members := relay.metrics()["topple_members"]; members != 1 {
					t.Errorf("%v members are connected", members)
				}
			})
		})
	}
}

func TestEmptyTableExpiresAndFreesItsPlace(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		limits := DefaultLimits
		limits.Tables, limits.TablesPerAddress = 1, 1
		relay, code := startSimulatedRelay(t, Config{Limits: limits}), invite.NewCode()
		relay.join(opening(code)).ws.Close()
		time.Sleep(time.Minute)
		relay.greet(opening(invite.NewCode())).wantRefusal(wire.RelayFull)
		time.Sleep(2 * time.Minute)
		relay.greet(newHello(code)).wantRefusal(wire.NoTable)
		relay.join(opening(invite.NewCode()))
	})
}

func TestOneAddressCannotTakeEveryTable(t *testing.T) {
	relay := startRelay(t, behindProxy(func(l *Limits) { l.TablesPerAddress = 2 }))
	relay.claiming("2001:db8::1").join(opening(invite.NewCode()))
	relay.claiming("2001:db8::2").join(opening(invite.NewCode()))
	relay.claiming("2001:db8::3").greet(opening(invite.NewCode())).wantRefusal(wire.TooManyTables)
	relay.claiming("2001:db8:1::1").join(opening(invite.NewCode()))
}

func TestFullTableWithAllItsWatchersCanShareOneAddress(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		relay, code := startSimulatedRelay(t, Config{}), invite.NewCode()
		for range wire.MaxPlayers + wire.MaxWatchers {
			for range 6 { // they all came early, and retried
				relay.greet(newHello(code)).wantRefusal(wire.NoTable)
				time.Sleep(10 * time.Millisecond)
			}
		}
		for i := range wire.MaxPlayers + wire.MaxWatchers {
			hello := opening(code)
			hello.Watch = i >= wire.MaxPlayers
			relay.join(hello)
		}
		relay.greet(newHello(code)).wantRefusal(wire.TableFull)
	})
}

func TestConnectionsPastALimitAreToldSo(t *testing.T) {
	code := invite.NewCode()
	for want, limits := range map[int]Limits{
		socket.StatusTooMany: {Connections: 100, ConnectionsPerAddress: 20, WrongCodesPerMinute: 1},
		socket.StatusFull:    {Connections: 20, ConnectionsPerAddress: 100, WrongCodesPerMinute: 1},
	} {
		relay := startRelay(t, Config{Limits: limits})
		first := relay.dial(code)
		for range 19 {
			relay.dial(code)
		}
		relay.wantStatus(code, want)
		first.ws.Close()
		relay.awaitMetric("topple_connections", 19)
		relay.dial(code)
	}
}

func TestSocketsThatSayNothingCountAgainstTheirAddress(t *testing.T) {
	relay := startRelay(t, Config{})
	for range DefaultLimits.ConnectionsPerAddress + 3*refusalRoom {
		conn, err := net.Dial("tcp", relay.address)
		if err != nil {
			t.Fatal(err)
		}
		defer conn.Close()
	}
	relay.wantStatus(invite.NewCode(), socket.StatusTooMany)
	relay.awaitMetric("topple_connections", float64(DefaultLimits.ConnectionsPerAddress+refusalRoom))
}

func TestGuesserIsShutOutForAMinute(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		relay, code := startSimulatedRelay(t, Config{}), invite.NewCode()
		for range DefaultLimits.WrongCodesPerMinute - 1 {
			relay.greet(newHello(invite.NewCode())).wantRefusal(wire.NoTable)
		}
		early := relay.dial(code)
		relay.join(opening(code))
		early.send(newHello(code))
		early.wantRefusal(wire.TooManyWrongCodes)
		relay.wantStatus(code, socket.StatusTooMany)
		time.Sleep(time.Minute)
		relay.join(newHello(code))
	})
}

func TestForwardedAddressIsBelievedOnlyFromAConfiguredProxy(t *testing.T) {
	config, code := behindProxy(func(l *Limits) { l.ConnectionsPerAddress = 1 }), invite.NewCode()
	proxied := startRelay(t, config)
	proxied.claiming("192.0.2.1").dial(code)
	proxied.claiming("192.0.2.2").dial(code)
	proxied.claiming("192.0.2.3, 192.0.2.1").wantStatus(code, socket.StatusTooMany)
	proxied.claiming("192.0.2.2:4000, 127.0.0.1").wantStatus(code, socket.StatusTooMany)
	proxied.claiming("nonsense").wantStatus(code, http.StatusSwitchingProtocols)

	config.TrustedProxies = nil
	direct := startRelay(t, config)
	direct.claiming("192.0.2.1").dial(code)
	direct.claiming("192.0.2.2").wantStatus(code, socket.StatusTooMany)
}

func TestAddressesAreForgottenOnceNothingCountsAgainstThem(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		relay := startSimulatedRelay(t, Config{})
		for i := range 100 {
			h, _ := relay.homes.connect(time.Now(), netip.MustParseAddr(fmt.Sprint("192.0.2.", i)))
			relay.homes.tryCode(time.Now(), h, "guess", false)
			relay.homes.disconnect(h)
		}
		time.Sleep(time.Minute)
		relay.dial(invite.NewCode())
		if remembered := len(relay.homes.byNetwork); remembered != 1 {
			t.Errorf("%d addresses are remembered", remembered)
		}
	})
}

// leaderOfLargeScene opens a table whose leader supplies the largest snapshot whenever it is asked.
func leaderOfLargeScene(relay site) invite.Code {
	code := invite.NewCode()
	ann := relay.join(opening(code))
	await(ann, func(turn wire.Turn) bool { return turn.Number.End() > wire.StepsPerCheck })
	_ = ann.ws.SetReadDeadline(time.Time{})
	go func() {
		for message, err := ann.next(); err == nil; message, err = ann.next() {
			if _, asked := message.(wire.WantStart); asked {
				ann.send(wire.Start{Step: wire.StepsPerCheck, Snapshot: make([]byte, wire.MaxSnapshotBytes)})
			}
		}
	}()
	return code
}

func TestAddressThatNeverReadsItsWelcomesHoldsOnlyItsBudget(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		relay := startSimulatedRelay(t, Config{})
		code := leaderOfLargeScene(relay)
		const watchers, affordable = 12, bufferedPerAddress / (wire.MaxSnapshotBytes + 1000)
		for range watchers {
			hello := newHello(code)
			hello.Watch = true
			relay.greet(hello)
		}
		relay.awaitMetric(`topple_drops_total{reason="full_queue"}`, watchers-affordable)
		time.Sleep(time.Minute)
		relay.awaitMetric("topple_members", 1)
		relay.join(newHello(code))
	})
}

func TestJoiningOverAndOverMustPauseAndCostsTheLeaderNothing(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		relay := startSimulatedRelay(t, Config{})
		code := leaderOfLargeScene(relay)
		hello := newHello(code)
		joins := 0
		for p, _ := relay.tryDial(code); p != nil; p, _ = relay.tryDial(code) {
			p.send(hello)
			if welcome := await[wire.Welcome](p, nil); len(welcome.Start.Snapshot) == 0 {
				t.Fatal("the leader is gone")
			}
			if joins++; joins > 2*downloadBurst/wire.MaxSnapshotBytes {
				t.Fatal("it is never made to wait")
			}
		}
		if joins < downloadBurst/wire.MaxSnapshotBytes {
			t.Errorf("it had to wait after only %d joins", joins)
		}
		time.Sleep(5 * time.Second)
		relay.join(hello)
	})
}
