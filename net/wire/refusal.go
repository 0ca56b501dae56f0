package wire

// Reason is why the relay turns a connection away. Its numbers never change, so that any version of
// the game can explain a refusal by any version of the relay.
type Reason uint8

const (
	UpdateGame Reason = iota + 1
	UpdateRelay
	UpdateOthers
	NoTable
	TableFull
	TableLocked
	YouWereKicked
	HostLeft
	Disagrees
	Malformed
	TooFast
	TooLarge
	RelayFull
	TooManyConnections
	TooManyWrongCodes
	TooManyTables
	TooSlow
)

var explanations = map[Reason]string{
	UpdateGame:         "this table runs a newer version of Topple; update yours to join",
	UpdateRelay:        "the relay runs an older version of Topple; whoever runs it must update",
	UpdateOthers:       "this table runs an older version of Topple; its players must update",
	NoTable:            "no table has this code; check the invite, or ask the host for a new one",
	TableFull:          "this table is full; try again when someone has left",
	TableLocked:        "this table is locked; ask its leader to open it",
	YouWereKicked:      "the leader removed you from this table",
	HostLeft:           "the host left, and the table has closed",
	Disagrees:          "your game keeps getting different results from the others; reinstall Topple, and report it if that does not help",
	Malformed:          "the relay could not read a message from this game; check that both are up to date",
	TooFast:            "this game sent more than the relay allows",
	TooLarge:           "this game sent a larger message than the relay allows",
	RelayFull:          "the relay has no room for another table; try later, or use another relay",
	TooManyConnections: "the relay has too many connections from your address; try again in a minute",
	TooManyWrongCodes:  "too many wrong codes came from your address; try again in a minute",
	TooManyTables:      "too many tables are open from your address; try again in a few minutes",
	TooSlow:            "the connection was too slow for the relay; try again",
}

// Refusal is a connection's last message. As an error it reads well to a player.
type Refusal struct {
	unchecked
	_      struct{} `cbor:",toarray"`
	Reason Reason
}

func (r Refusal) Error() string {
	if text, known := explanations[r.Reason]; known {
		return text
	}
	return "the relay refused for a reason that this version of Topple does not know; update it"
}

// CheckProtocol returns the refusal, if any, that a Hello's protocol version earns.
func (h Hello) CheckProtocol() (refusal Refusal, refused bool) {
	switch {
	case h.Protocol < ProtocolVersion:
		return Refusal{Reason: UpdateGame}, true
	case h.Protocol > ProtocolVersion:
		return Refusal{Reason: UpdateRelay}, true
	}
	return Refusal{}, false
}
