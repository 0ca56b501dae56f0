package hosting

import (
	"errors"
	"fmt"
	"net/netip"
	"slices"
	"strings"

	"topple/net/invite"
	"topple/net/reach"
)

// maxLocal keeps an invite short on a computer with many networks.
const maxLocal = 3

const wayOut = "Let a friend host, or give the address of a relay or an https tunnel."

// Invite returns the link for friends. It follows the router if its address changes.
func (h *Host) Invite() invite.Invite {
	var internet []string
	if public, err := h.public(); err == nil && public.IsValid() {
		internet = append(internet, public.String())
	}
	// A public IPv6 address would let in friends from anywhere, so it is offered only on request.
	if i := slices.IndexFunc(h.local, isPublicIPv6); i >= 0 && h.options.Internet {
		internet = append(internet, h.at(h.local[i]))
	}
	return h.inviteFrom(internet)
}

// inviteFrom returns an invite with the given addresses, and then the local ones.
func (h *Host) inviteFrom(addresses []string) invite.Invite {
	local := slices.DeleteFunc(slices.Clone(h.local), netip.Addr.Is6)
	if len(local) == 0 {
		local = h.local
	}
	for _, address := range local[:min(len(local), maxLocal)] {
		if !slices.Contains(addresses, h.at(address)) {
			addresses = append(addresses, h.at(address))
		}
	}
	if len(addresses) == 0 {
		return h.own
	}
	return invite.Invite{Addresses: addresses, Code: h.own.Code}
}

// Advice says in plain sentences what the host asked for and did not get, and what to do. If all is
// well it is empty.
func (h *Host) Advice() string {
	var advice []string
	if _, err := h.public(); err != nil {
		advice = append(advice, fmt.Sprintf("Only players on this network can join: %s.", routerFault(err)), wayOut)
	} else if h.options.Relay == "" && len(h.local) == 0 {
		advice = append(advice, "This computer is on no network, so nobody else can join. Connect it, and host again.")
	} else if h.options.Internet && h.onlyThisComputer() {
		advice = append(advice, "Only this computer can join, because the table listens on "+h.own.Addresses[0]+". Host again without --listen.")
	}
	if h.unlisted != nil {
		advice = append(advice, fmt.Sprintf("The table is not listed: %v. Friends can still use the invite.", h.unlisted))
	}
	return strings.Join(advice, " ")
}

func routerFault(err error) string {
	switch {
	case errors.Is(err, reach.ErrNotPublic):
		return "your router's own address is not public, so your provider or a second router stands in between"
	case errors.Is(err, reach.ErrRefused):
		return "your router refused to open a port"
	}
	return "your router did not answer when asked to open a port (UPnP and NAT-PMP may be switched off)"
}

// public returns the router's forwarded address, which is not valid if none was asked for.
func (h *Host) public() (netip.AddrPort, error) {
	if h.mapping == nil {
		return netip.AddrPort{}, h.unmapped
	}
	return h.mapping.Address()
}

func (h *Host) at(address netip.Addr) string { return netip.AddrPortFrom(address, h.port).String() }

func (h *Host) onlyThisComputer() bool {
	return h.options.Relay == "" && (len(h.local) == 0 || h.local[0].IsLoopback())
}

// hasPublicIPv4 looks only at the address on the router's network: some VPNs hand out public-looking ones.
func (h *Host) hasPublicIPv4() bool { return h.local[0].Is4() && reach.Public(h.local[0]) }

func isPublicIPv6(address netip.Addr) bool { return address.Is6() && reach.Public(address) }
