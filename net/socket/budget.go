package socket

import "sync/atomic"

// Allowance is how many bytes a connection may always hold, whatever others have taken from its budget.
// Live play stays far below it; only snapshots and history need more.
const Allowance = 64 << 10

// A Budget bounds the bytes that a group of connections hold in memory. One may take half of it.
type Budget struct {
	Limit int
	used  atomic.Int64
}

// Take counts more bytes for a connection that held some already, and reports whether it may have
// them. They count either way until Release.
func (b *Budget) Take(held, more int) bool {
	used := b.used.Add(int64(more))
	return held+more <= Allowance || held+more <= b.Limit/2 && used <= int64(b.Limit)
}

// Release gives bytes back.
func (b *Budget) Release(bytes int) { b.used.Add(-int64(bytes)) }
