// Package simnet is a simulated network with a relay at its centre, for tests.
//
// It runs on simulated time, and the same seed gives the same run. Like TCP, a connection delivers in
// order and loses nothing until it ends: a stall or a cut holds messages back.
package simnet

import (
	"container/heap"
	"fmt"
	"math/rand/v2"
	"time"

	"topple/net/relay"
	"topple/net/wire"
)

// Network is the relay, the lines to it and the clock.
type Network struct {
	now    time.Duration
	random *rand.Rand
	events events
	made   uint64 // events so far, which orders those due at one time

	table  *relay.Table // nil while the relay is down
	conns  map[relay.ConnID]*conn
	lastID relay.ConnID
}

// New returns a network whose relay is up and has no table yet.
func New(seed uint64) *Network {
	return &Network{random: rand.New(rand.NewPCG(seed, 0)), table: relay.NewTable(), conns: map[relay.ConnID]*conn{}}
}

// Now returns the simulated time.
func (n *Network) Now() time.Duration { return n.now }

// At runs do when the simulated time comes.
func (n *Network) At(at time.Duration, do func()) {
	n.made++
	heap.Push(&n.events, event{max(at, n.now), n.made, do})
}

// RunFor lets time pass.
func (n *Network) RunFor(d time.Duration) {
	for end := n.now + d; ; {
		next := end
		if len(n.events) > 0 {
			next = min(next, n.events[0].at)
		}
		if n.table != nil && !n.table.Expired(n.now) && n.table.NextAt() <= next {
			n.now = max(n.now, n.table.NextAt())
			n.table.Advance(n.now)
			n.emptyOutbox()
			continue
		}
		n.now = next
		if len(n.events) == 0 || n.events[0].at > end {
			return
		}
		heap.Pop(&n.events).(event).do()
	}
}

// KillRelay ends every connection and forgets the table.
func (n *Network) KillRelay() {
	n.table = nil
	for id := relay.ConnID(1); id <= n.lastID; id++ {
		n.carry(relay.Out{To: id, Close: true})
	}
}

// StartRelay starts a relay that knows nothing.
func (n *Network) StartRelay() {
	if n.table == nil {
		n.table = relay.NewTable()
	}
}

// deliver hands a member's message to the relay.
func (n *Network) deliver(c *conn, data []byte) {
	if n.conns[c.id] == nil {
		return
	}
	message, err := wire.Decode(data)
	if err != nil {
		panic(fmt.Sprintf("simnet: a member sent what the relay cannot read: %v", err))
	}
	n.table.Take(n.now, c.id, message)
	n.emptyOutbox()
}

func (n *Network) closeFromMember(c *conn) {
	if n.conns[c.id] != nil {
		delete(n.conns, c.id)
		n.table.Disconnect(n.now, c.id)
		n.emptyOutbox()
	}
}

func (n *Network) emptyOutbox() {
	for _, out := range n.table.TakeOutbox() {
		n.carry(out)
	}
}

func (n *Network) carry(out relay.Out) {
	if c := n.conns[out.To]; c != nil {
		c.signal(out.Signal())
	}
	if out.Close {
		delete(n.conns, out.To)
	}
}

type event struct {
	at    time.Duration
	order uint64
	do    func()
}

// events is a heap, soonest first.
type events []event

func (e events) Len() int      { return len(e) }
func (e events) Swap(i, j int) { e[i], e[j] = e[j], e[i] }
func (e *events) Push(x any)   { *e = append(*e, x.(event)) }

func (e events) Less(i, j int) bool {
	return e[i].at < e[j].at || e[i].at == e[j].at && e[i].order < e[j].order
}

func (e *events) Pop() any {
	last := (*e)[len(*e)-1]
	*e = (*e)[:len(*e)-1]
	return last
}
