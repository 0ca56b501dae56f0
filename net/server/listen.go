package server

import (
	"errors"
	"fmt"
	"net"
	"strconv"
	"strings"

	"topple/net/invite"
)

// Listen opens a TCP port given as HOST:PORT, :PORT or PORT, with an error that is fit to show.
func Listen(address string) (net.Listener, error) {
	address = strings.TrimSpace(address)
	if _, err := strconv.Atoi(address); err == nil {
		address = ":" + address
	}
	if _, _, err := net.SplitHostPort(address); err != nil {
		return nil, fmt.Errorf("cannot listen on %q; give HOST:PORT or just a port, such as %d", address, invite.DefaultPort)
	}
	listener, err := net.Listen("tcp", address)
	if failed, ok := errors.AsType[*net.OpError](err); ok {
		return nil, fmt.Errorf("cannot listen on %s (%w); choose another address or port", address, failed.Err)
	}
	return listener, err
}
