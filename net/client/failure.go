package client

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"net"
	"net/http"
	"os"

	"topple/net/socket"
)

// rank orders the outcomes of dialling. Of several failures, the player hears of the one that got furthest.
type rank int

const (
	reachedNothing rank = iota
	reachedSilence
	reachedStranger
	reachedOtherTable
	reachedLimit
	reachedShared
	reachedHost
)

// failure says why an address led to no relay, and what the player can do.
type failure struct {
	rank rank
	text string
}

func (f *failure) Error() string { return f.text }

func fail(rank rank, format string, args ...any) *failure {
	return &failure{rank: rank, text: fmt.Sprintf(format, args...)}
}

func notARelay(address string) *failure {
	return fail(reachedStranger, "what answers at %s is not a Topple relay; check the invite's address and port", address)
}

// refusedBy explains the HTTP status with which an address turned down the handshake.
func refusedBy(address string, status int) *failure {
	switch status {
	case socket.StatusNoTable:
		return fail(reachedOtherTable, "the host at %s has no table with that code; ask for a new invite", address)
	case socket.StatusTooMany:
		return fail(reachedLimit, "the relay at %s has had too many connections or wrong codes from your network; try again in a minute", address)
	case socket.StatusFull, http.StatusBadGateway, http.StatusGatewayTimeout:
		return fail(reachedLimit, "the relay at %s is full or down; try again soon", address)
	case http.StatusBadRequest, http.StatusMovedPermanently, http.StatusPermanentRedirect:
		return fail(reachedStranger, "%s turned the connection down; if it is an https address, the invite must end in ?tls=1", address)
	}
	return notARelay(address)
}

// explain words an error from before any HTTP response. The address accepted the connection if connected.
func explain(address string, err error, connected bool) *failure {
	timedOut := errors.Is(err, context.DeadlineExceeded) || errors.Is(err, os.ErrDeadlineExceeded)
	if bad, ok := errors.AsType[*tls.CertificateVerificationError](err); ok {
		return fail(reachedLimit, "the certificate of %s %s; tell whoever runs the relay", address, certificateFault(bad))
	}
	if _, ok := errors.AsType[tls.RecordHeaderError](err); ok {
		return fail(reachedStranger, "%s does not use TLS; take tls=1 out of the invite, or check its port", address)
	}
	if name, ok := errors.AsType[*net.DNSError](err); ok {
		return fail(reachedNothing, "the name %s cannot be found; check the invite and your internet connection", name.Name)
	}
	switch {
	case connected && timedOut:
		return fail(reachedSilence, "%s accepted the connection but said nothing; check the invite's address and port", address)
	case connected:
		return fail(reachedSilence, "%s hung up without answering as a Topple relay; check the invite, or try again soon", address)
	case timedOut:
		return fail(reachedNothing, "no answer from %s; the host may be offline, or behind a router or firewall that keeps you out", address)
	}
	return fail(reachedNothing, "cannot connect to %s; check that the table is still open and that you are online", address)
}

func certificateFault(err error) string {
	if _, ok := errors.AsType[x509.HostnameError](err); ok {
		return "is for another name"
	}
	if invalid, ok := errors.AsType[x509.CertificateInvalidError](err); ok && invalid.Reason == x509.Expired {
		return "is out of date, or this computer's clock is wrong"
	}
	return "is not from an authority that this computer trusts"
}
