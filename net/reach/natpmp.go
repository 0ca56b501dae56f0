package reach

import (
	"context"
	"fmt"
	"net/netip"
	"strings"
	"time"

	natpmp "github.com/jackpal/go-nat-pmp"
)

// natPMPTimeout allows each request its first three sends (RFC 6886, section 3.1). The library takes no
// context, so this is also how long it can keep a cancelled caller waiting.
const natPMPTimeout = 900 * time.Millisecond

// natPMPRouter speaks NAT-PMP, as in RFC 6886.
type natPMPRouter struct {
	client *natpmp.Client
}

func newNATPMP(gateway netip.Addr) natPMPRouter {
	return natPMPRouter{natpmp.NewClientWithTimeout(gateway.AsSlice(), natPMPTimeout)}
}

func (r natPMPRouter) address(context.Context) (netip.Addr, error) {
	result, err := r.client.GetExternalAddress()
	if err != nil {
		return netip.Addr{}, natPMPError(err)
	}
	return netip.AddrFrom4(result.ExternalIPAddress), nil
}

func (r natPMPRouter) forward(_ context.Context, inner, outer uint16) (uint16, time.Duration, error) {
	result, err := r.client.AddPortMappingWithDuration("tcp", int(inner), int(outer), lease)
	switch {
	case err != nil: // it has just given its address, so even silence is a refusal
		return 0, 0, fmt.Errorf("%w (NAT-PMP: %w)", ErrRefused, err)
	case result.MappedExternalPort == 0 || result.PortMappingLifetimeInSeconds == 0:
		return 0, 0, ErrRefused
	}
	return result.MappedExternalPort, time.Duration(result.PortMappingLifetimeInSeconds) * time.Second, nil
}

func (r natPMPRouter) remove(_ context.Context, inner, _ uint16) error {
	if _, err := r.client.AddPortMapping("tcp", int(inner), 0, 0); err != nil {
		return natPMPError(err)
	}
	return nil
}

// natPMPError tells a router's refusal from its silence, which the library does only in its text.
func natPMPError(err error) error {
	if strings.Contains(err.Error(), "result code") {
		return fmt.Errorf("%w (NAT-PMP: %w)", ErrRefused, err)
	}
	return fmt.Errorf("%w (NAT-PMP: %w)", ErrNoRouter, err)
}
