// Package reach finds the ways by which friends can get to a table on this computer: its own addresses,
// a port that the router forwards, and a listing on the local network.
//
// Only Map, List and Browse send anything, and the game calls them only at a player's request. What a
// router or a neighbour answers is untrusted.
package reach

import (
	"net"
	"net/netip"
	"slices"
	"strings"

	"github.com/jackpal/gateway"
)

// containerBridges start the names of interfaces that lead only to this computer's own containers.
var containerBridges = []string{"docker", "br-", "veth", "virbr", "podman", "cni", "lxcbr", "lxdbr"}

// notRouted are the ranges, beside the private ones, that providers use inside their own networks.
var notRouted = []netip.Prefix{
	netip.MustParsePrefix("0.0.0.0/8"),
	netip.MustParsePrefix("100.64.0.0/10"), // carrier-grade NAT, RFC 6598
	netip.MustParsePrefix("192.0.0.0/24"),  // DS-Lite, RFC 6333
	netip.MustParsePrefix("198.18.0.0/15"),
	netip.MustParsePrefix("240.0.0.0/4"),
}

// Public reports whether the internet can route to an address.
func Public(address netip.Addr) bool {
	return address.IsGlobalUnicast() && !address.IsPrivate() &&
		!slices.ContainsFunc(notRouted, func(p netip.Prefix) bool { return p.Contains(address) })
}

// link is one of this computer's addresses, with the network and the interface that it is on.
type link struct {
	prefix netip.Prefix
	iface  net.Interface
}

// Addresses returns this computer's addresses that another computer could use, starting with the one on
// the router's network. Those of a VPN are among them, since friends use one to share a network.
func Addresses() []netip.Addr {
	router, _ := defaultRouter() // a network without one still has addresses
	var near, others []netip.Addr
	for _, l := range links() {
		if l.prefix.Contains(router) {
			near = append(near, l.prefix.Addr())
		} else {
			others = append(others, l.prefix.Addr())
		}
	}
	return append(near, others...)
}

func links() []link {
	var found []link
	ifaces, _ := net.Interfaces() // if they cannot be read, there are none to offer
	for _, iface := range ifaces {
		bridge := slices.ContainsFunc(containerBridges, func(s string) bool { return strings.HasPrefix(iface.Name, s) })
		if bridge || iface.Flags&net.FlagUp == 0 || iface.Flags&net.FlagLoopback != 0 {
			continue
		}
		addresses, _ := iface.Addrs()
		for _, address := range addresses {
			// Two computers joined by a bare cable have only link-local IPv4 addresses.
			prefix, err := netip.ParsePrefix(address.String())
			if err == nil && (prefix.Addr().IsGlobalUnicast() || prefix.Addr().Is4()) {
				found = append(found, link{prefix, iface})
			}
		}
	}
	return found
}

func defaultRouter() (netip.Addr, bool) {
	ip, err := gateway.DiscoverGateway()
	address, ok := netip.AddrFromSlice(ip)
	return address.Unmap(), err == nil && ok && !ip.IsUnspecified()
}
