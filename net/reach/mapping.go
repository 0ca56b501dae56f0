package reach

import (
	"context"
	"errors"
	"net/netip"
	"sync"
	"time"
)

// The reasons why a router forwards no port.
var (
	ErrNoRouter  = errors.New("no router answers UPnP or NAT-PMP")
	ErrRefused   = errors.New("the router refuses to forward a port")
	ErrNotPublic = errors.New("the router's own address is not public")
)

const (
	// mapTimeout leaves time to advise the host within five seconds.
	mapTimeout = 4 * time.Second
	// unmapTimeout bounds how long a router that has gone can hold up leaving.
	unmapTimeout = 2 * time.Second
	// lease is how long a mapping outlives a game that crashed.
	lease = 10 * time.Minute
	// renewEvery is also how soon a router that restarted, and so forgot the mapping, has it again.
	renewEvery = time.Minute
)

// A router forwards TCP ports by one protocol. Its errors match one of this package's.
type router interface {
	address(ctx context.Context) (netip.Addr, error)
	// forward asks for the outer port, and returns the one that it was given and for how long.
	forward(ctx context.Context, inner, outer uint16) (uint16, time.Duration, error)
	remove(ctx context.Context, inner, outer uint16) error
}

// A Mapping is a port on the router that leads to this computer. It is renewed until Close.
type Mapping struct {
	router router
	inner  uint16
	stop   context.CancelFunc
	done   chan struct{}

	mu      sync.Mutex
	public  netip.AddrPort
	expires time.Time
	failure error // of the latest renewal
}

// Map asks the router, by NAT-PMP and then UPnP, to forward a port to this computer's. It gives up
// after four seconds with an error that matches ErrNoRouter, ErrRefused or ErrNotPublic.
func Map(ctx context.Context, port uint16) (*Mapping, error) {
	gateway, ok := defaultRouter()
	if !ok {
		return nil, ErrNoRouter
	}
	ctx, cancel := context.WithTimeout(ctx, mapTimeout)
	defer cancel()
	mapping, pmpErr := mapWith(ctx, newNATPMP(gateway), port)
	if pmpErr == nil {
		return mapping, nil
	}
	upnp, err := findUPnP(ctx, gateway)
	if err == nil {
		if mapping, err = mapWith(ctx, upnp, port); err == nil {
			return mapping, nil
		}
	}
	if errors.Is(err, ErrNoRouter) || errors.Is(pmpErr, ErrNotPublic) {
		return nil, pmpErr
	}
	return nil, err
}

func mapWith(ctx context.Context, r router, port uint16) (*Mapping, error) {
	m := &Mapping{router: r, inner: port, done: make(chan struct{})}
	granted, err := m.request(ctx, port)
	if err != nil {
		return nil, err
	}
	ctx, m.stop = context.WithCancel(context.Background())
	go m.renew(ctx, granted)
	return m, nil
}

// request makes or renews the mapping, and returns how long it lasts.
func (m *Mapping) request(ctx context.Context, outer uint16) (time.Duration, error) {
	address, err := m.router.address(ctx)
	if err != nil {
		return 0, err
	}
	if !Public(address) {
		return 0, ErrNotPublic
	}
	outer, granted, err := m.router.forward(ctx, m.inner, outer)
	if err != nil {
		return 0, err
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	m.public, m.expires = netip.AddrPortFrom(address, outer), time.Now().Add(granted)
	return granted, nil
}

func (m *Mapping) renew(ctx context.Context, granted time.Duration) {
	defer close(m.done)
	for {
		select {
		case <-ctx.Done():
			return
		case <-time.After(min(max(granted/3, time.Second), renewEvery)):
		}
		asking, cancel := context.WithTimeout(ctx, mapTimeout)
		renewed, err := m.request(asking, m.public.Port())
		cancel()
		if err == nil {
			granted = renewed
		}
		m.mu.Lock()
		m.failure = err
		m.mu.Unlock()
	}
}

// Address returns where the internet reaches the port now: a provider may change a router's address.
// If the mapping ran out because the router would not renew it, the error says why.
func (m *Mapping) Address() (netip.AddrPort, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.failure != nil && time.Now().After(m.expires) {
		return netip.AddrPort{}, m.failure
	}
	return m.public, nil
}

// Close removes the mapping from the router.
func (m *Mapping) Close() error {
	m.stop()
	<-m.done
	ctx, cancel := context.WithTimeout(context.Background(), unmapTimeout)
	defer cancel()
	return m.router.remove(ctx, m.inner, m.public.Port())
}
