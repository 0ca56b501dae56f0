package e2e

import (
	"net"
	"net/http"
	"os/user"
	"slices"
	"testing"
	"time"

	"topple/net/invite"
)

func TestTablesBehindHAProxyMoveWhenARelayDiesAndNeverSplit(t *testing.T) {
	need(t, "haproxy")
	t.Setenv("GOMAXPROCS", "1") // sixty bots share this machine
	const tables = 20
	flags := []string{"--trusted-proxy=127.0.0.1", "--max-connections-per-address=1000"}
	doomed, survivor := startRelay(t, flags...), startRelay(t, flags...)
	front := startHAProxy(t, doomed, survivor)

	invites, links, bots := make([]invite.Invite, tables), make([]*slowLink, tables), make([][]*bot, tables)
	seat := func(i int, to invite.Invite, flags ...string) {
		bots[i] = append(bots[i], startBot(t, to, append(flags, "--throws-per-second=0.2")...))
	}
	for i := range tables {
		invites[i], links[i] = newInviteAt(front), newSlowLink(t, front, 0, 0)
		seat(i, invites[i], "--open")
		seat(i, links[i].carry(invites[i]), "--open")
		links[i].awaitWelcome(t, 1)
	}
	eventually(t, patience, "every player", func() bool {
		return doomed.metric("topple_members")+survivor.metric("topple_members") == 2*tables
	})
	time.Sleep(time.Second) // so that the last table has a check from before the move
	moved := doomed.metric("topple_tables")
	if t.Logf("%v tables are on the relay that dies", moved); moved == 0 || moved == tables || moved+survivor.metric("topple_tables") != tables {
		t.Fatal("the tables are not spread over both relays, each on one")
	}

	before := welcomes(links)
	doomed.kill()
	killed := time.Now()
	survivor.awaitMembers(2 * tables)
	eventually(t, patience, "the tables to resume", func() bool { return welcomes(links) >= before+int64(moved) })
	wantWithin(t, "resuming every table", time.Since(killed), 5*time.Second)

	revived := startRelayAt(t, doomed.address, flags...)
	eventually(t, patience, "HAProxy to use the revived relay", func() bool {
		newNeighbour(t.Context(), newInviteAt(front), nil).visit()
		time.Sleep(200 * time.Millisecond) // each is a wrong code
		return revived.metric(`topple_refusals_total{reason="no_table"}`) > 0
	})
	before = welcomes(links)
	for i := range tables {
		links[i].hangUp()
		seat(i, invites[i])
	}
	eventually(t, patience, "those who were cut off", func() bool { return welcomes(links) >= before+tables })
	survivor.awaitMembers(3 * tables)
	if split := revived.metric("topple_tables"); split > 0 {
		t.Errorf("%v tables are split", split)
	}

	time.Sleep(time.Second) // so that the newcomers have been welcomed, and have thrown
	reports := finish(slices.Concat(bots...)...)
	for table := range slices.Chunk(reports, 3) {
		wantChecksAgree(t, table...)
		wantEachThrowOnce(t, table[:2]...)
		if table[1].Reconnects == 0 {
			t.Error("a player who was cut off did not reconnect")
		}
	}
}

func welcomes(links []*slowLink) (count int64) {
	for _, link := range links {
		count += link.welcomes.Load()
	}
	return count
}

// startHAProxy runs the configuration that is shipped, and returns its address.
func startHAProxy(t *testing.T, one, two *relayProcess) string {
	front := freeAddress(t)
	me, err := user.Current()
	if err != nil {
		t.Fatal(err)
	}
	group, err := user.LookupGroupId(me.Gid)
	if err != nil {
		t.Fatal(err)
	}
	start(t, []string{
		"TOPPLE_USER=" + me.Username,
		"TOPPLE_GROUP=" + group.Name,
		"TOPPLE_BIND=" + front,
		"TOPPLE_HANDOVER=" + freeAddress(t),
		"TOPPLE_RELAY_1=" + one.address,
		"TOPPLE_RELAY_2=" + two.address,
	}, "haproxy", "-db", "-f", "../build/deploy/haproxy.cfg")
	eventually(t, patience, "HAProxy", func() bool {
		status, _ := fetch("http://" + front + "/healthz")
		return status == http.StatusOK
	})
	return front
}

// freeAddress returns an address on loopback at which nothing listens.
func freeAddress(t testing.TB) string {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer listener.Close()
	return listener.Addr().String()
}
