// Package link is the text form of topple:// links: it writes them, and finds them in pasted text.
//
// A replay or scene link is topple://KIND/DATA. DATA is base32 without padding, of the payload's
// length as a varint, the payload, and a CRC-32 of the kind and all before it. The length says where
// a link ends, however it was wrapped and whatever follows it, and the checksum catches any change.
// Payloads carry their own versions. The wrapping is frozen: another would come under a new KIND.
package link

import (
	"encoding/base32"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"strings"

	"topple/net/invite"
)

// MaxClickable is the longest link that chat messages, browsers and desktops all pass on whole.
const MaxClickable = 2000

// MaxText is the most bytes that Find searches: several times an hour of Free play's link.
const MaxText = 8 << 20

const scheme = "topple://"

// Kind is what a link leads to, as the link spells it.
type Kind string

// The kinds of link.
const (
	Invite Kind = "join"
	Replay Kind = "replay"
	Scene  Kind = "scene"
)

// Link is what a link holds.
type Link struct {
	Kind   Kind
	Data   []byte        // a Replay's or a Scene's payload, as Format was given it
	Invite invite.Invite // an Invite's table
}

// The ways in which Find fails, for errors.Is.
var (
	ErrNone     = errors.New("there is no Topple link in that text; one starts with " + scheme)
	ErrCutShort = errors.New("is cut short or damaged; copy the whole of it again")
	ErrChanged  = errors.New("was changed or cut short on its way here; ask for it again")
	ErrNewer    = errors.New("is of a kind that this Topple does not know; check its spelling, or update the game")
)

// Lower case survives the programs that fold links, and is easier on the eye.
var digits = base32.NewEncoding("abcdefghijklmnopqrstuvwxyz234567").WithPadding(base32.NoPadding)

// Format returns the link for a Replay's or a Scene's payload. An invite formats itself.
func Format(kind Kind, data []byte) string {
	return scheme + string(kind) + "/" + encode(kind, data)
}

func encode(kind Kind, data []byte) string {
	frame := append(binary.AppendUvarint(nil, uint64(len(data))), data...)
	sum := crc32.Update(crc32.ChecksumIEEE([]byte(kind)), crc32.IEEETable, frame)
	return digits.EncodeToString(binary.BigEndian.AppendUint32(frame, sum))
}

// decode reads the payload at the start of a run of digits, which may go on past it.
func decode(kind Kind, run string) ([]byte, error) {
	const group = 8 // digits that make five bytes, which is enough for any length
	if len(run) < group {
		return nil, ErrCutShort
	}
	head, _ := digits.DecodeString(run[:group]) // a run holds only digits
	size, sizeBytes := binary.Uvarint(head)
	if sizeBytes <= 0 || size > MaxText {
		return nil, ErrChanged
	}
	length := digits.EncodedLen(sizeBytes + int(size) + crc32.Size)
	if len(run) < length {
		return nil, ErrCutShort
	}
	frame, _ := digits.DecodeString(run[:length])
	data := frame[sizeBytes:][:size]
	if encode(kind, data) != run[:length] {
		return nil, ErrChanged
	}
	return data, nil
}

// Sentence sets a link in the words that a Copy button gives. Chat programs do not make these links
// clickable, so it says what to do with one.
func Sentence(kind Kind, link string) string {
	lead := map[Kind]string{
		Invite: "Join my table in Topple!",
		Replay: "Watch my Topple replay!",
		Scene:  "Knock down my Topple tower!",
	}[kind]
	return fmt.Sprintf("%s Copy this message, open Topple and paste it: %s", lead, link)
}

// Is reports whether a command's argument is meant as a link, sound or not, rather than as a file.
func Is(argument string) bool {
	_, err := Find(argument)
	return !errors.Is(err, ErrNone) || strings.HasPrefix(strings.ToLower(argument), "topple:")
}
