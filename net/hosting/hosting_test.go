package hosting

import (
	"net"
	"net/netip"
	"slices"
	"strings"
	"testing"

	"go.uber.org/goleak"

	"topple/net/client"
	"topple/net/invite"
	"topple/net/reach"
	"topple/net/wire"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func open(t *testing.T, to invite.Invite) *client.Conn {
	t.Helper()
	conn, err := client.Dial(t.Context(), to)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(conn.Close)
	conn.Send(wire.Encode(wire.Hello{Protocol: wire.ProtocolVersion, Code: string(to.Code), Open: true}))
	if message, err := wire.Decode(<-conn.Received()); err != nil {
		t.Fatal(err)
	} else if _, welcomed := message.(wire.Welcome); !welcomed {
		t.Fatalf("the relay answered %v", message)
	}
	return conn
}

func TestHostLeavesAndHostsAgainOnTheSamePort(t *testing.T) {
	options := Options{Listen: "127.0.0.1:0"}
	var earlier invite.Invite
	for range 3 {
		host, err := Start(t.Context(), options)
		if err != nil {
			t.Fatal(err)
		}
		if earlier.Code != "" {
			if _, err := client.Dial(t.Context(), earlier); err == nil || !strings.Contains(err.Error(), "no table with that code") {
				t.Errorf("the last table's invite gave %v", err)
			}
		}
		friend := open(t, host.Invite())
		host.Close()
		var last []byte
		for last = range friend.Received() {
		}
		if message, _ := wire.Decode(last); message != (wire.Refusal{Reason: wire.HostLeft}) {
			t.Errorf("the friend's last message was %v", message)
		}
		earlier, options.Listen = host.Invite(), host.Own().Addresses[0]
	}
}

func TestBadAddressesNameTheirFault(t *testing.T) {
	taken, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer taken.Close()
	for want, options := range map[string]Options{
		"choose another address": {Listen: taken.Addr().String()},
		"give HOST:PORT":         {Listen: "here"},
		"is not an address":      {Relay: "my relay"},
	} {
		if _, err := Start(t.Context(), options); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%+v: got %v, want %q", options, err, want)
		}
	}
}

func TestTunnelsAddressGoesInTheInviteAndTheGameServesBehindIt(t *testing.T) {
	free, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	free.Close()
	host, err := Start(t.Context(), Options{Relay: "https://tunnel.example/", Listen: free.Addr().String()})
	if err != nil {
		t.Fatal(err)
	}
	defer host.Close()
	to := host.Invite()
	if want := "topple://join/tunnel.example:443/" + string(to.Code) + "?tls=1"; to.String() != want || host.Advice() != "" {
		t.Errorf("got %s with the advice %q", to, host.Advice())
	}
	open(t, invite.Invite{Addresses: []string{free.Addr().String()}, Code: to.Code})
}

func TestInviteCarriesIPv6OnlyWhenTheInternetWasAskedFor(t *testing.T) {
	host := Host{port: 9, local: []netip.Addr{
		netip.MustParseAddr("192.168.1.5"), netip.MustParseAddr("fd00::5"), netip.MustParseAddr("2001:db8::5"),
	}}
	if got := host.Invite().Addresses; !slices.Equal(got, []string{"192.168.1.5:9"}) {
		t.Errorf("at home: %v", got)
	}
	host.options.Internet, host.unmapped = true, reach.ErrRefused
	if got := host.Invite().Addresses; !slices.Equal(got, []string{"[2001:db8::5]:9", "192.168.1.5:9"}) {
		t.Errorf("for the internet: %v", got)
	}
}
