package socket

import "net/http"

// A relay says what kind it is by the WebSocket subprotocol that it picks, which every proxy passes on.
const (
	// HostRelay serves one table, and has found that the URL's path is that table's.
	HostRelay = "topple-host"
	// SharedRelay serves many tables, and does not say which before it is given a code.
	SharedRelay = "topple"
)

// The statuses with which a relay refuses a handshake.
const (
	// StatusNoTable is a host's answer to another table's path. Any web server would say 404.
	StatusNoTable = http.StatusGone
	// StatusTooMany answers an address that is past one of its limits.
	StatusTooMany = http.StatusTooManyRequests
	// StatusFull says that the relay holds all the connections it may. A proxy with no relay says it too.
	StatusFull = http.StatusServiceUnavailable
)
