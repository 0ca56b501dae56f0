package server

import (
	"hash/maphash"
	"net/netip"
	"slices"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"topple/net/socket"
)

// A home is what the relay knows of one address. Its fields are guarded by the lock of homes.
type home struct {
	network     netip.Prefix
	buffered    socket.Budget
	dials       *rate.Limiter
	downloads   *rate.Limiter // may run into debt
	connections int
	tables      int
	wrongCodes  []wrongCode
}

type wrongCode struct {
	hash uint64
	at   time.Time
}

// homes holds each address to its limits.
type homes struct {
	limits Limits
	seed   maphash.Seed

	mu        sync.Mutex
	byNetwork map[netip.Prefix]*home
	swept     time.Time
}

const sweepEvery = 10 * time.Second

// connect counts a connection until disconnect, and returns how far that puts its home over the limit.
func (hs *homes) connect(now time.Time, address netip.Addr) (h *home, excess int) {
	hs.mu.Lock()
	defer hs.mu.Unlock()
	hs.sweep(now)
	network, limit := networkOf(address), hs.limits.ConnectionsPerAddress
	if h = hs.byNetwork[network]; h == nil {
		h = &home{network: network, dials: rate.NewLimiter(rate.Limit(limit), 2*limit+refusalRoom)}
		h.downloads = rate.NewLimiter(downloadPerSecond, downloadBurst)
		h.buffered.Limit = bufferedPerAddress
		hs.byNetwork[network] = h
	}
	h.connections++
	if !h.dials.AllowN(now, 1) || h.downloads.TokensAt(now) < 0 {
		return h, refusalRoom + 1
	}
	return h, h.connections - limit
}

func (hs *homes) disconnect(h *home) {
	hs.mu.Lock()
	defer hs.mu.Unlock()
	h.connections--
}

// openTable counts a table until closeTable, unless the home has all that it may.
func (hs *homes) openTable(h *home) bool {
	hs.mu.Lock()
	defer hs.mu.Unlock()
	if h.tables >= hs.limits.TablesPerAddress {
		return false
	}
	h.tables++
	return true
}

func (hs *homes) closeTable(h *home) {
	hs.mu.Lock()
	defer hs.mu.Unlock()
	h.tables--
}

// tryCode reports whether the home may learn if a code is right. A guesser is refused the right code
// too: otherwise the limit would not slow it down.
func (hs *homes) tryCode(now time.Time, h *home, code string, right bool) bool {
	hs.mu.Lock()
	defer hs.mu.Unlock()
	h.forget(now)
	if len(h.wrongCodes) >= hs.limits.WrongCodesPerMinute {
		return false
	}
	hash := maphash.String(hs.seed, code)
	if !right && !slices.ContainsFunc(h.wrongCodes, func(w wrongCode) bool { return w.hash == hash }) {
		h.wrongCodes = append(h.wrongCodes, wrongCode{hash, now})
	}
	return true
}

func (h *home) forget(now time.Time) {
	h.wrongCodes = slices.DeleteFunc(h.wrongCodes, func(w wrongCode) bool { return now.Sub(w.at) >= time.Minute })
}

// sweep drops the homes of which nothing needs to be remembered.
func (hs *homes) sweep(now time.Time) {
	if now.Sub(hs.swept) < sweepEvery {
		return
	}
	hs.swept = now
	for network, h := range hs.byNetwork {
		if h.forget(now); h.connections == 0 && h.tables == 0 && len(h.wrongCodes) == 0 && h.downloads.TokensAt(now) >= downloadBurst {
			delete(hs.byNetwork, network)
		}
	}
}

// networkOf groups IPv6 addresses by /64, since one home has all of those.
func networkOf(address netip.Addr) netip.Prefix {
	return netip.PrefixFrom(address, min(address.BitLen(), 64)).Masked()
}
