package socket

import (
	"net"
	"sync"
	"time"
)

// maxBatch is about what fits in one packet.
const maxBatch = 1400

// A Batcher is a socket on which an Outbox sends small messages together. A system call and a packet's
// headers cost far more than any message of live play.
type Batcher struct {
	net.Conn

	mu       sync.Mutex // the reader writes too, to answer pings
	holding  bool
	held     []byte
	deadline time.Time
}

// batcher is a Batcher, or a type that embeds one.
type batcher interface {
	hold()
	release() error
}

func (b *Batcher) hold() {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.holding = true
}

func (b *Batcher) release() error {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.holding = false
	return b.flush()
}

func (b *Batcher) flush() (err error) {
	if len(b.held) > 0 {
		_, err = b.Conn.Write(b.held)
		b.held = b.held[:0]
	}
	return err
}

// SetWriteDeadline passes over a repeat. The WebSocket library sets one before every write, and each
// would move a timer.
func (b *Batcher) SetWriteDeadline(deadline time.Time) error {
	b.mu.Lock()
	defer b.mu.Unlock()
	if deadline.Equal(b.deadline) && !deadline.IsZero() {
		return nil
	}
	b.deadline = deadline
	return b.Conn.SetWriteDeadline(deadline)
}

func (b *Batcher) Write(p []byte) (int, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.holding && len(b.held)+len(p) <= maxBatch {
		b.held = append(b.held, p...)
		return len(p), nil
	}
	if err := b.flush(); err != nil {
		return 0, err
	}
	return b.Conn.Write(p)
}
