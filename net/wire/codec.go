package wire

import (
	"errors"
	"fmt"
	"reflect"

	"github.com/fxamacker/cbor/v2"
)

const (
	// MaxSnapshotBytes holds the largest world that the engine allows, with its table and scene.
	MaxSnapshotBytes = 3 << 20
	// MaxMessageBytes bounds a message that can carry a snapshot.
	MaxMessageBytes = MaxSnapshotBytes + RecordLimit
	// maxSmallBytes bounds the others that a member sends. A full Packet is the largest.
	maxSmallBytes = 40 << 10
)

// kind is a message type, how to read it, and its greatest size.
type kind struct {
	of       reflect.Type
	decode   func([]byte) (Message, error)
	maxBytes int
}

// kinds is indexed by a message's first byte. Hello and Refusal keep their places in every version.
var kinds = []kind{
	kindOf[Hello](maxSmallBytes),
	kindOf[Refusal](maxSmallBytes),
	kindOf[Welcome](MaxMessageBytes),
	kindOf[Turn](MaxMessageBytes),
	kindOf[Packet](maxSmallBytes),
	kindOf[Ping](maxSmallBytes),
	kindOf[Pong](maxSmallBytes),
	kindOf[Check](maxSmallBytes),
	kindOf[Agreed](maxSmallBytes),
	kindOf[Rerun](maxSmallBytes),
	kindOf[WantStart](maxSmallBytes),
	kindOf[Start](MaxSnapshotBytes + maxSmallBytes),
	kindOf[BadStart](maxSmallBytes),
	kindOf[WantHistory](maxSmallBytes),
	kindOf[History](MaxSnapshotBytes + maxSmallBytes),
	kindOf[Aim](maxSmallBytes),
	kindOf[Quality](maxSmallBytes),
	kindOf[Kick](maxSmallBytes),
	kindOf[Lock](maxSmallBytes),
	kindOf[Bye](maxSmallBytes),
}

const helloKind = 0

var decoder = must(cbor.DecOptions{
	MaxArrayElements: 2 * RecordLimit / playOverhead,
	MaxMapPairs:      16,
	MaxNestedLevels:  8,
	IndefLength:      cbor.IndefLengthForbidden,
	TagsMd:           cbor.TagsForbidden,
}.DecMode())

func kindOf[M Message](maxBytes int) kind {
	return kind{reflect.TypeFor[M](), func(data []byte) (Message, error) {
		var message M
		if err := decoder.Unmarshal(data, &message); err != nil {
			return nil, err
		}
		return message, message.check()
	}, maxBytes}
}

// SizeLimit returns the greatest size of a message that begins with this byte, or 0 if none does.
func SizeLimit(first byte) int {
	if int(first) >= len(kinds) {
		return 0
	}
	return kinds[first].maxBytes
}

// Encode returns a message's bytes.
func Encode(message Message) []byte {
	body := must(cbor.Marshal(message))
	if hello, is := message.(Hello); is {
		return append([]byte{helloKind, hello.Protocol}, body...)
	}
	of := reflect.TypeOf(message)
	for i := range kinds {
		if kinds[i].of == of {
			return append(append(make([]byte, 0, 1+len(body)), byte(i)), body...)
		}
	}
	panic(fmt.Sprintf("wire: %v is not in the list of kinds", of))
}

// Decode reads a message from anyone. The result shares no memory with data.
func Decode(data []byte) (Message, error) {
	if len(data) < 2 || len(data) > SizeLimit(data[0]) {
		return nil, errors.New("a message is of no known kind, or of the wrong size for its kind")
	}
	if data[0] == helloKind {
		return decodeHello(data[1], data[2:])
	}
	return kinds[data[0]].read(data[1:])
}

func decodeHello(protocol uint8, body []byte) (Message, error) {
	if protocol != ProtocolVersion {
		return Hello{Protocol: protocol}, nil
	}
	message, err := kinds[helloKind].read(body)
	if err != nil {
		return nil, err
	}
	hello := message.(Hello)
	hello.Protocol = protocol
	return hello, nil
}

func (k kind) read(body []byte) (Message, error) {
	message, err := k.decode(body)
	if err != nil {
		return nil, fmt.Errorf("reading a %s message: %w", k.of.Name(), err)
	}
	return message, nil
}

// must is for failures that only a mistake in this package's own types can cause.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
