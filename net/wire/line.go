package wire

// Signal is something that happened on a member's line to the relay, real or simulated.
type Signal struct {
	Kind SignalKind
	Data []byte // with Received
	Err  error  // with DialFailed, fit to show a player
}

// SignalKind tells signals apart.
type SignalKind uint8

const (
	Connected SignalKind = iota + 1
	Received
	Disconnected
	DialFailed
)
