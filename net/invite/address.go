package invite

import (
	"errors"
	"fmt"
	"net"
	"net/netip"
	"regexp"
	"strconv"
	"strings"
)

// DefaultPort is where a relay listens unless it is told otherwise.
const DefaultPort = 28677

// maxHostLength is the longest name that DNS allows.
const maxHostLength = 253

var hostName = regexp.MustCompile(`^[a-z0-9_][a-z0-9_-]*(\.[a-z0-9_][a-z0-9_-]*)*\.?$`)

// relaySchemes gives the meaning of each kind of URL that a tunnel or a server's owner hands out.
var relaySchemes = map[string]struct {
	port int
	tls  bool
}{
	"ws":    {80, false},
	"http":  {80, false},
	"wss":   {443, true},
	"https": {443, true},
}

// ParseRelay reads the address of a relay: HOST, HOST:PORT, or a ws, wss, http or https URL. It returns
// an invite that lacks only its code. Port 443 means TLS unless the URL says otherwise.
func ParseRelay(text string) (Invite, error) {
	text = strings.TrimSpace(text)
	if len(text) > maxLength {
		return Invite{}, fmt.Errorf("the relay's address is over %d characters long", maxLength)
	}
	name, rest, isURL := strings.Cut(text, "://")
	if !isURL {
		address, err := parseAddress(strings.TrimSuffix(text, "/"), DefaultPort)
		if err != nil {
			return Invite{}, err
		}
		return Invite{Addresses: []string{address}, TLS: strings.HasSuffix(address, ":443")}, nil
	}
	scheme, known := relaySchemes[strings.ToLower(name)]
	if !known {
		return Invite{}, fmt.Errorf("a relay's address cannot start with %q; give HOST, HOST:PORT or an https:// address", name+"://")
	}
	authority, path, _ := strings.Cut(rest, "/")
	if path != "" {
		return Invite{}, fmt.Errorf("the relay's address ends in the path %q; a relay is served from the top of its host", "/"+path)
	}
	address, err := parseAddress(authority, scheme.port)
	if err != nil {
		return Invite{}, err
	}
	return Invite{Addresses: []string{address}, TLS: scheme.tls}, nil
}

// parseAddress returns HOST:PORT in its one spelling: lower case, with an IPv6 address in brackets.
func parseAddress(text string, defaultPort int) (string, error) {
	if text == "" {
		return "", errors.New("an address is missing; it looks like example.org:28677")
	}
	host, port, err := net.SplitHostPort(strings.ToLower(text))
	if err != nil {
		host, port = strings.Trim(strings.ToLower(text), "[]"), strconv.Itoa(defaultPort)
	}
	if ip, err := netip.ParseAddr(host); err == nil && ip.Zone() == "" {
		host = ip.Unmap().String()
	} else if len(host) > maxHostLength || !hostName.MatchString(host) {
		return "", fmt.Errorf("%q is not an address; one looks like example.org:28677, 192.0.2.7:28677 or [2001:db8::7]:28677", text)
	}
	number, err := strconv.ParseUint(port, 10, 16)
	if err != nil || number == 0 {
		return "", fmt.Errorf("the address %q has the port %q; ports run from 1 to 65535", text, port)
	}
	return net.JoinHostPort(host, strconv.FormatUint(number, 10)), nil
}
