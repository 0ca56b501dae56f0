package reach

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"log"
	"net"
	"slices"
	"strings"
	"sync"
	"time"
	"unicode"

	"github.com/hashicorp/mdns"

	"topple/net/invite"
)

const (
	service        = "_topple._tcp"
	listingVersion = "1"
	browseTime     = time.Second
	maxListed      = 64
	// maxName in runes keeps an encoded name within maxField bytes, the longest string of a TXT record.
	maxName  = 40
	maxField = 255
)

var errNoNetwork = errors.New("this computer is on no local network")

// quiet takes the library's complaints about other programs' mDNS packets.
var quiet = log.New(io.Discard, "", 0)

// A Table is one that its host has listed on the local network.
type Table struct {
	Name   string // printable, and at most 40 characters
	Invite invite.Invite
}

// A Listing answers mDNS queries with a table, and so gives its code to the whole local network.
type Listing struct {
	servers []*mdns.Server
}

// List lists a table on every local network until Close.
func List(table Table) (*Listing, error) {
	fields := table.fields()
	if slices.ContainsFunc(fields, func(field string) bool { return len(field) > maxField }) {
		return nil, errors.New("the invite is too long to list")
	}
	// The instance's name is random, so that it needs no escaping and clashes with nobody's.
	instance := "topple-" + strings.ToLower(rand.Text()[:12])
	listing, failure := &Listing{}, errNoNetwork
	for _, l := range multicastLinks() {
		// DNS-SD wants an address and a port. Browse reads only the invite, which may name a relay elsewhere.
		zone, err := mdns.NewMDNSService(instance, service, "", instance+".local.", invite.DefaultPort,
			[]net.IP{l.prefix.Addr().AsSlice()}, fields)
		if err != nil {
			failure = err
		} else if server, err := mdns.NewServer(&mdns.Config{Zone: zone, Iface: &l.iface, Logger: quiet}); err != nil {
			failure = err
		} else {
			listing.servers = append(listing.servers, server)
		}
	}
	if len(listing.servers) == 0 {
		return nil, failure
	}
	return listing, nil
}

// Close takes the table off the list.
func (l *Listing) Close() {
	for _, server := range l.servers {
		_ = server.Shutdown() // it never fails
	}
}

// Browse asks every local network for its tables, and returns those that answer in a second, by name.
func Browse(ctx context.Context) ([]Table, error) {
	networks := multicastLinks()
	entries := make(chan *mdns.ServiceEntry, maxListed*len(networks))
	failures := make([]error, len(networks))
	var queries sync.WaitGroup
	for i, l := range networks {
		queries.Go(func() {
			failures[i] = mdns.QueryContext(ctx, &mdns.QueryParam{
				Service: service, Timeout: browseTime, Interface: &l.iface, Entries: entries, DisableIPv6: true, Logger: quiet,
			})
		})
	}
	// A query goes on writing to the entries that it has sent, so none is read before all have ended.
	queries.Wait()
	close(entries)
	if !slices.Contains(failures, nil) {
		return nil, fmt.Errorf("cannot look for tables: %w", cmp.Or(errors.Join(failures...), errNoNetwork))
	}
	var tables []Table
	for entry := range entries {
		if table, ok := tableFrom(entry.InfoFields); ok && strings.HasSuffix(entry.Name, "."+service+".local.") {
			tables = append(tables, table)
		}
	}
	order := func(a, b Table) int {
		return cmp.Or(cmp.Compare(a.Name, b.Name), cmp.Compare(a.Invite.String(), b.Invite.String()))
	}
	slices.SortFunc(tables, order)
	tables = slices.CompactFunc(tables, func(a, b Table) bool { return order(a, b) == 0 })
	return tables[:min(len(tables), maxListed)], nil
}

func multicastLinks() []link {
	all := slices.DeleteFunc(links(), func(l link) bool {
		return !l.prefix.Addr().Is4() || l.iface.Flags&net.FlagMulticast == 0 || l.iface.Flags&net.FlagPointToPoint != 0
	})
	return slices.CompactFunc(all, func(a, b link) bool { return a.iface.Index == b.iface.Index })
}

// fields returns the table's TXT record.
func (t Table) fields() []string {
	return []string{
		"txtvers=" + listingVersion,
		"name=" + base64.RawURLEncoding.EncodeToString([]byte(printable(t.Name))),
		"invite=" + t.Invite.String(),
	}
}

func tableFrom(fields []string) (Table, bool) {
	values := map[string]string{}
	for _, field := range fields {
		key, value, _ := strings.Cut(field, "=")
		values[key] = value
	}
	name, nameErr := base64.RawURLEncoding.DecodeString(values["name"])
	to, inviteErr := invite.Parse(values["invite"])
	return Table{printable(string(name)), to}, values["txtvers"] == listingVersion && nameErr == nil && inviteErr == nil
}

func printable(name string) string {
	runes := slices.DeleteFunc([]rune(name), func(r rune) bool { return !unicode.IsGraphic(r) })
	return string(runes[:min(len(runes), maxName)])
}
