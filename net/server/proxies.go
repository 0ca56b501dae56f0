package server

import (
	"fmt"
	"net/http"
	"net/netip"
	"slices"
	"strings"
)

// Proxies are the addresses whose word is taken on where a request came from.
type Proxies []netip.Prefix

// ParseProxies reads IP addresses and networks.
func ParseProxies(texts []string) (Proxies, error) {
	var ps Proxies
	for _, text := range texts {
		network, err := netip.ParsePrefix(strings.TrimSpace(text))
		if address, ok := parseHost(strings.TrimSpace(text)); ok {
			network = netip.PrefixFrom(address, address.BitLen())
		} else if err != nil {
			return nil, fmt.Errorf("%q is neither an IP address nor a network such as 10.0.0.0/24", text)
		}
		ps = append(ps, network)
	}
	return ps, nil
}

func (ps Proxies) contain(address netip.Addr) bool {
	return slices.ContainsFunc(ps, func(p netip.Prefix) bool { return p.Contains(address) })
}

// origin returns the address behind a request from peer. Each proxy appends its own peer to
// X-Forwarded-For, so the list can be believed from the right, as far as the first that is no proxy.
func (ps Proxies) origin(peer netip.Addr, header http.Header) netip.Addr {
	hops := strings.Split(strings.Join(header.Values("X-Forwarded-For"), ","), ",")
	for _, hop := range slices.Backward(hops) {
		address, ok := parseHost(strings.TrimSpace(hop))
		if !ok || !ps.contain(peer) {
			break
		}
		peer = address
	}
	return peer
}

// parseHost reads an IP address with or without a port.
func parseHost(text string) (netip.Addr, bool) {
	address, err := netip.ParseAddr(text)
	if err != nil {
		withPort, _ := netip.ParseAddrPort(text)
		address = withPort.Addr()
	}
	return address.Unmap().WithZone(""), address.IsValid()
}
