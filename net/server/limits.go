package server

import (
	"time"

	"topple/net/wire"
)

// Limits are the bounds that depend on the size of a server and of its community.
type Limits struct {
	Tables      int
	Connections int
	// An address is one IPv4 address or one IPv6 /64: about one home.
	TablesPerAddress int
	// ConnectionsPerAddress is also how many an address may open in a second.
	ConnectionsPerAddress int
	// WrongCodesPerMinute counts an address's different codes that name no table, so that retrying one is
	// free. Opening a table counts too, since it shows that the code was not in use.
	WrongCodesPerMinute int
}

// DefaultLimits suit a small server. One address can hold three full tables with all their watchers.
var DefaultLimits = Limits{
	Tables:                500,
	Connections:           4000,
	TablesPerAddress:      32,
	ConnectionsPerAddress: 128,
	WrongCodesPerMinute:   60,
}

// The bounds that follow from the game itself.
const (
	// handshakeTimeout is allowed for each of TLS, the HTTP request and the Hello.
	handshakeTimeout = 5 * time.Second
	maxHeaderBytes   = 16 << 10

	// A player sends under 50 messages a second. The burst covers those that a stalled link held back,
	// and the requests for a whole record.
	messagesPerSecond = 200
	messageBurst      = 1000
	// A player sends under 3 KB a second. Snapshots and history that the relay asks for are free, up to
	// maxAskedFor at a time: otherwise a neighbour could get the leader refused by joining again and again.
	bytesPerSecond = 256 << 10
	byteBurst      = 4 << 20
	maxAskedFor    = 10 * maxMessageBytes

	// An address that has been sent more than this in snapshots and history must wait before it connects
	// again, so that joining over and over cannot keep the relay or a leader busy.
	downloadPerSecond = 1 << 20
	downloadBurst     = 64 << 20

	// maxMessageBytes holds the largest snapshot. Most kinds of message have a smaller limit of their own.
	maxMessageBytes = wire.MaxSnapshotBytes + 64<<10
	// bufferedPerAddress bounds what an address's connections hold, queued or half read. One connection
	// may take half, which is the largest Welcome and the turns behind it.
	bufferedPerAddress = 2 * (wire.MaxMessageBytes + 1<<20)
	// kernelSendBuffer keeps the kernel from queueing megabytes for a peer that does not read.
	kernelSendBuffer = 128 << 10

	// A peer that leaves maxUnanswered pings in a row unanswered has stopped reading, or gone.
	pingEvery     = 5 * time.Second
	maxUnanswered = 2

	// linger is the time that a refused peer has to read the reason.
	linger = 500 * time.Millisecond
	// refusalRoom is how many connections past a limit get as far as being told the reason over TLS.
	refusalRoom = 16
)
