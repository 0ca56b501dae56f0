// Package hosting gets a new table a relay and an invite, and finds tables on the local network.
//
// Nothing goes to the router or the local network unless an option asks for it, and Close undoes all
// that Start did.
package hosting

import (
	"context"
	"net"
	"net/netip"
	"strconv"
	"strings"

	"topple/net/invite"
	"topple/net/reach"
	"topple/net/server"
)

// Options say how to host. The zero Options run a relay in the game, for friends on this network.
type Options struct {
	// Listen is HOST:PORT, :PORT or PORT for the game's own relay. By default it is every address of this
	// computer, on invite.DefaultPort or, if that is taken, a free port.
	Listen string
	// Internet asks the router to forward a port.
	Internet bool
	// Relay is the address of a relay elsewhere, or of an https tunnel to Listen.
	Relay string
	// Listed shows the table, under Name, to everyone on the local network.
	Listed bool
	Name   string
}

// A Host is the place of one table. Its Invite and Advice may be read from any goroutine.
type Host struct {
	own     invite.Invite
	server  *server.Server
	port    uint16
	local   []netip.Addr // where the server listens
	mapping *reach.Mapping
	listing *reach.Listing

	options  Options
	unmapped error
	unlisted error
}

// Start makes a code and gets its relay ready. The table opens when the host's session joins at Own.
// With Options.Internet it takes up to four seconds. A router that will not help is no error, but Advice.
func Start(ctx context.Context, options Options) (*Host, error) {
	options.Relay = strings.TrimSpace(options.Relay)
	h := &Host{options: options}
	start := h.startOwnRelay
	if options.Relay != "" {
		start = h.useRelay
	}
	if err := start(ctx, invite.NewCode()); err != nil {
		return nil, err
	}
	if options.Listed {
		h.listing, h.unlisted = reach.List(Table{Name: options.Name, Invite: h.inviteFrom(nil)})
	}
	if err := ctx.Err(); err != nil {
		h.Close()
		return nil, err
	}
	return h, nil
}

func (h *Host) startOwnRelay(ctx context.Context, code invite.Code) error {
	listener, err := listen(h.options.Listen)
	if err != nil {
		return err
	}
	h.server = server.Start(listener, server.Config{Only: code})
	bound := listener.Addr().(*net.TCPAddr).AddrPort()
	self := bound.Addr().Unmap()
	h.port, h.local = bound.Port(), []netip.Addr{self}
	if self.IsUnspecified() {
		self, h.local = netip.AddrFrom4([4]byte{127, 0, 0, 1}), reach.Addresses()
	}
	h.own = invite.Invite{Addresses: []string{h.at(self)}, Code: code}
	if h.options.Internet && !h.onlyThisComputer() && !h.hasPublicIPv4() {
		h.mapping, h.unmapped = reach.Map(ctx, h.port)
	}
	return nil
}

// useRelay also runs the game's own relay if the address may be a tunnel's, since a player has one place
// to give either. It listens on loopback, and sits unused if the address leads elsewhere.
func (h *Host) useRelay(_ context.Context, code invite.Code) (err error) {
	if h.own, err = invite.ParseRelay(h.options.Relay); err != nil {
		return err
	}
	h.own.Code = code
	var listener net.Listener
	if h.options.Listen != "" {
		if listener, err = server.Listen(h.options.Listen); err != nil {
			return err
		}
	} else if h.own.TLS {
		// If the port is taken, a tunnel to it leads to another relay, which will do as well.
		listener, _ = server.Listen("127.0.0.1:" + strconv.Itoa(invite.DefaultPort))
	}
	if listener != nil {
		h.server = server.Start(listener, server.Config{Only: code})
	}
	return nil
}

func listen(address string) (net.Listener, error) {
	if address != "" {
		return server.Listen(address)
	}
	if listener, err := server.Listen(strconv.Itoa(invite.DefaultPort)); err == nil {
		return listener, nil
	}
	return server.Listen("0")
}

// Own returns the invite by which the host's own session opens the table.
func (h *Host) Own() invite.Invite { return h.own }

// Close takes the table off the list and the router. If the relay is the game's own, it tells the other
// players that the host has left. It takes up to three seconds if the router has gone.
func (h *Host) Close() {
	if h.listing != nil {
		h.listing.Close()
	}
	if h.server != nil {
		h.server.Dismiss()
	}
	if h.mapping != nil {
		_ = h.mapping.Close() // a mapping that cannot be removed runs out with its lease
	}
}

// A Table is one that its host has listed on the local network.
type Table = reach.Table

// Browse asks the local network for its tables, which takes a second.
func Browse(ctx context.Context) ([]Table, error) { return reach.Browse(ctx) }
