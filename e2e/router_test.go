package e2e

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"topple/net/hosting"
	"topple/net/invite"
)

// These tests run in network namespaces of their own, joined only to each other:
//
//	host ───┐
//	        ├─ lan ── router ── wan ── outside
//	inside ─┘

const (
	// publicAddress is not from a range for documentation, since miniupnpd forwards nothing for those.
	publicAddress  = "11.0.0.1"
	carrierAddress = "100.64.0.1"
)

const routerRules = `table inet filter {
	chain miniupnpd {}
	chain prerouting_miniupnpd {}
	chain postrouting_miniupnpd {}
	chain forward {
		type filter hook forward priority 0; policy drop
		ct state established,related accept
		iifname lan accept
		jump miniupnpd
	}
	chain prerouting { type nat hook prerouting priority -100; jump prerouting_miniupnpd; }
	chain postrouting { type nat hook postrouting priority 100; jump postrouting_miniupnpd; oifname wan masquerade; }
}`

func TestFriendsJoinThroughAHomeRouter(t *testing.T) {
	for _, protocol := range []string{"upnp", "natpmp"} {
		t.Run(protocol, func(t *testing.T) {
			t.Parallel()
			n := newHomeNetwork(t, publicAddress)
			n.startRouter("enable_"+protocol+"=yes", "allow 1024-65535 192.168.77.0/24 1024-65535")
			host, hosted := n.host.startHost()
			to, err := invite.Parse(hosted.Invite)
			if want := []string{"11.0.0.1:28677", "[2001:db8::2]:28677", "192.168.77.2:28677"}; err != nil ||
				!slices.Equal(to.Addresses, want) || hosted.Advice != "" || !n.forwards() {
				t.Fatalf("hosting gave %+v", hosted)
			}

			listed := n.inside.browse()
			if len(listed) != 1 || listed[0].Name != "Zoë's table" || len(n.outside.browse()) != 0 {
				t.Fatalf("the list at home is %+v, and must be empty outside", listed)
			}
			bots := []*bot{
				n.host.startBot(hosted.Own, "--open", "--seconds=6"),
				n.outside.startBot(hosted.Invite, "--seconds=4"),
				n.inside.startBot(hosted.Invite, "--seconds=4"),
				n.inside.startBot(listed[0].Invite.String(), "--seconds=4"),
			}
			if _, second := n.inside.startHost(); !strings.Contains(second.Invite, publicAddress) || strings.Contains(second.Invite, to.Addresses[0]) {
				t.Errorf("a second host at home got %+v", second)
			}
			wantChecksAgree(t, reportsOf(bots)...)

			if host.signal(syscall.SIGTERM); host.wait(patience) != nil || n.forwards() {
				t.Error("the mapping outlived the host")
			}
		})
	}
}

func TestHostIsAdvisedWhenOnlyItsOwnNetworkCanJoin(t *testing.T) {
	const allow, deny = "allow 1024-65535 192.168.77.0/24 1024-65535", "deny 0-65535 0.0.0.0/0 0-65535"
	for name, router := range map[string]struct {
		address string
		config  []string
		want    string
	}{
		"UPnP refuses":       {publicAddress, []string{"enable_upnp=yes", deny}, "refused to open a port"},
		"NAT-PMP refuses":    {publicAddress, []string{"enable_natpmp=yes", deny}, "refused to open a port"},
		"behind another NAT": {carrierAddress, []string{"enable_upnp=yes", "enable_natpmp=yes", allow}, "is not public"},
		"says nothing":       {publicAddress, nil, "did not answer"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			n := newHomeNetwork(t, router.address)
			if router.config != nil {
				n.startRouter(router.config...)
			} else {
				n.router.run("nft add chain inet filter input '{ type filter hook input priority 0; policy drop; }'")
			}
			_, hosted := n.host.startHost()
			for _, want := range []string{"Only players on this network", router.want, "Let a friend host", "relay or an https tunnel"} {
				if !strings.Contains(hosted.Advice, want) {
					t.Errorf("the advice %q lacks %q", hosted.Advice, want)
				}
			}
			if strings.Contains(hosted.Invite, router.address) || n.forwards() {
				t.Errorf("the invite %s has the router's address, or a port is forwarded", hosted.Invite)
			}
			wantWithin(t, "the advice", hosted.Took, 5*time.Second)
		})
	}
}

// A namespace is a computer with no network but what the test gives it. It lasts as long as its process.
type namespace struct {
	t   *testing.T
	pid string
}

func newNamespace(t *testing.T) namespace {
	holder := start(t, nil, "unshare", "--net", "sh", "-c", "echo $$; exec sleep 600")
	n := namespace{t, holder.lastWordOfFirstLine()}
	n.run("ip link set lo up")
	return n
}

func (n namespace) command(args ...string) []string {
	return append([]string{"nsenter", "--target", n.pid, "--net"}, args...)
}

func (n namespace) start(env []string, args ...string) *process {
	command := n.command(args...)
	return start(n.t, env, command[0], command[1:]...)
}

func (n namespace) run(script ...string) string {
	n.t.Helper()
	p := n.start(nil, "sh", "-ec", strings.Join(script, "\n"))
	if err := p.wait(patience); err != nil {
		n.t.Fatalf("%s: %v", script, err)
	}
	return p.stdout.String()
}

func (n namespace) startBot(link string, flags ...string) *bot {
	return &bot{n.start(newHome(n.t), append([]string{topple, "bot", link, "--json"}, flags...)...)}
}

type homeNetwork struct {
	host, inside, router, outside namespace
}

func newHomeNetwork(t *testing.T, routerAddress string) homeNetwork {
	need(t, "unshare", "nsenter", "ip", "nft", "miniupnpd")
	if exec.Command("unshare", "--net", "true").Run() != nil {
		lacking(t, "the right to make network namespaces")
	}
	n := homeNetwork{newNamespace(t), newNamespace(t), newNamespace(t), newNamespace(t)}
	n.router.run(
		"ip link add lan type bridge",
		"ip link add port0 master lan up type veth peer eth0 netns "+n.host.pid,
		"ip link add port1 master lan up type veth peer eth0 netns "+n.inside.pid,
		"ip link add wan up type veth peer eth0 netns "+n.outside.pid,
		"ip address add 192.168.77.1/24 dev lan; ip link set lan up",
		"ip address add "+routerAddress+"/24 dev wan",
		"echo 1 > /proc/sys/net/ipv4/ip_forward",
		"nft '"+routerRules+"'")
	const connect = "ip link set eth0 up; ip address add %s/24 dev eth0; ip route add default via %s"
	n.host.run(fmt.Sprintf(connect, "192.168.77.2", "192.168.77.1"), "ip address add 2001:db8::2/64 dev eth0 nodad")
	n.inside.run(fmt.Sprintf(connect, "192.168.77.3", "192.168.77.1"))
	n.outside.run(fmt.Sprintf(connect, routerAddress+"0", routerAddress))
	return n
}

func (n homeNetwork) startRouter(config ...string) {
	t := n.router.t
	dir := t.TempDir()
	file := filepath.Join(dir, "miniupnpd.conf")
	for _, protocol := range []string{"enable_upnp", "enable_natpmp"} {
		if !slices.Contains(config, protocol+"=yes") {
			config = append(config, protocol+"=no")
		}
	}
	config = append([]string{
		"ext_ifname=wan", "listening_ip=lan", "secure_mode=yes",
		"upnp_table_name=filter", "upnp_nat_table_name=filter", "uuid=3d3cec3a-8cf0-11e0-98ee-001a6bd2d07b",
	}, config...)
	if err := os.WriteFile(file, []byte(strings.Join(config, "\n")+"\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	n.router.start(nil, "miniupnpd", "-d", "-f", file, "-P", filepath.Join(dir, "pid"))
	eventually(t, patience, "miniupnpd", func() bool {
		sockets := n.router.run("ss --udp --listening --numeric")
		return strings.Contains(sockets, ":1900") || strings.Contains(sockets, ":5351")
	})
}

func (n homeNetwork) forwards() bool {
	return strings.Contains(n.router.run("nft list ruleset"), "192.168.77.2")
}

// hosted is what a window would show of a table that it hosts.
type hosted struct {
	Own, Invite, Advice string
	Took                time.Duration
}

func (n namespace) startHost() (p *process, result hosted) {
	p = n.playRole("host", &result)
	return p, result
}

func (n namespace) browse() (tables []hosting.Table) {
	n.playRole("browse", &tables)
	return tables
}

// roleVariable makes the test binary call package hosting as the window does, with no display.
const roleVariable = "TOPPLE_E2E_ROLE"

func (n namespace) playRole(role string, result any) *process {
	n.t.Helper()
	p := n.start([]string{roleVariable + "=" + role}, os.Args[0])
	p.lastWordOfFirstLine()
	if err := json.Unmarshal([]byte(p.stdout.String()), result); err != nil {
		n.t.Fatalf("%s: %v", &p.stdout, err)
	}
	return p
}

func init() {
	if role := os.Getenv(roleVariable); role != "" {
		if err := playRole(role); err != nil {
			fmt.Println(err)
			os.Exit(1)
		}
		os.Exit(0)
	}
}

func playRole(role string) error {
	ctx, stop := signal.NotifyContext(context.Background(), syscall.SIGTERM)
	defer stop()
	out, began := json.NewEncoder(os.Stdout), time.Now()
	if role == "browse" {
		tables, err := hosting.Browse(ctx)
		return errors.Join(err, out.Encode(tables))
	}
	host, err := hosting.Start(ctx, hosting.Options{Internet: true, Listed: true, Name: "Zoë's table"})
	if err != nil {
		return err
	}
	defer host.Close()
	err = out.Encode(hosted{host.Own().String(), host.Invite().String(), host.Advice(), time.Since(began)})
	<-ctx.Done()
	return err
}
