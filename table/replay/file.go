package replay

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"

	"topple/physics"
)

const (
	// Extension ends the name of a replay file.
	Extension = ".topple"
	// MaxFileBytes is over three days of eight players who throw at every reload.
	MaxFileBytes = 64 << 20
	// MaxRounds bounds the rounds of a file, each of which takes far more memory than bytes.
	MaxRounds = 100_000

	// magic is spoilt, as PNG's is, by any program that takes the file for text.
	magic = "\x89topple\r\n"
)

// ErrNotAFile means that some bytes do not start as a replay file does.
var ErrNotAFile = errors.New("is not a Topple replay")

// Flaw is what is wrong with a file whose first rounds can still be played.
type Flaw uint8

// The flaws.
const (
	Sound   Flaw = iota
	Torn         // it stops in mid-write, as after a power cut
	Damaged      // it has been changed, and nothing after the change can be used
)

func (f Flaw) Error() string {
	if f == Torn {
		return "the file stops short, as after a crash or a broken download; it plays up to there"
	}
	return "the file is damaged part of the way through; it plays up to there"
}

// File is what a replay file holds.
type File struct {
	Rounds []Round // at least one
	Flaw   Flaw
}

// Appender turns rounds that grow into a file that only grows. The zero Appender starts a file.
type Appender struct {
	rounds int // how many it has begun
	checks int // how many of the last one's it has written
}

// Next returns the bytes that bring the file up to date. Rounds are those of the last call, of which the
// last may have grown, and any further ones.
func (a *Appender) Next(rounds []Round) (data []byte) {
	if a.rounds == 0 && len(rounds) > 0 {
		data = append([]byte(magic), versions()...)
	}
	for i := max(a.rounds-1, 0); i < len(rounds); i++ {
		if i == a.rounds {
			a.rounds, a.checks = i+1, 0
		}
		for ; a.checks < len(rounds[i].Checks); a.checks++ {
			data = appendChunk(data, &rounds[i], a.checks)
		}
	}
	return data
}

// EncodeFile returns a whole file.
func EncodeFile(rounds ...Round) []byte { return new(Appender).Next(rounds) }

// appendChunk adds the stretch that ends in one of a round's checks. A chunk stands or falls whole, so a
// file that is cut anywhere ends at a check.
func appendChunk(data []byte, round *Round, check int) []byte {
	var w bitWriter
	from := physics.Step(0)
	if w.flag(check == 0); check == 0 {
		w.setup(&round.Setup)
	} else {
		from = round.Checks[check-1].Step
	}
	w.stretch(from, round.Between(from, round.Checks[check].Step), round.Checks[check])
	start := len(data)
	data = append(binary.AppendUvarint(data, uint64(len(w.data))), w.data...)
	return binary.BigEndian.AppendUint32(data, crc32.ChecksumIEEE(data[start:]))
}

// DecodeFile reads as much of a file as is sound. Its errors follow the file's name in a sentence.
func DecodeFile(data []byte) (File, error) {
	switch {
	case !bytes.HasPrefix(data, []byte(magic)):
		return File{}, ErrNotAFile
	case len(data) > MaxFileBytes:
		return File{}, fmt.Errorf("is larger than the limit of %d MB", MaxFileBytes>>20)
	}
	rest, err := afterVersions(data[len(magic):])
	if err != nil {
		return File{}, err
	}
	var file File
	for len(rest) > 0 && file.Flaw == Sound {
		var body []byte
		if body, rest, file.Flaw = cutChunk(rest); file.Flaw == Sound && !file.add(body) {
			file.Flaw = Damaged
		}
		if len(file.Rounds) > MaxRounds {
			return File{}, fmt.Errorf("has more than the limit of %d rounds", MaxRounds)
		}
	}
	if len(file.Rounds) == 0 {
		return File{}, ErrDamaged
	}
	return file, nil
}

func cutChunk(data []byte) (body, rest []byte, flaw Flaw) {
	length, head := binary.Uvarint(data)
	if head < 0 || length > MaxFileBytes {
		return nil, nil, Damaged
	}
	end := head + int(length)
	switch {
	case head == 0 || end+crc32.Size > len(data):
		return nil, nil, Torn
	case binary.BigEndian.Uint32(data[end:]) == crc32.ChecksumIEEE(data[:end]):
		return data[head:end], data[end+crc32.Size:], Sound
	// After a power cut, a file system may give zeros for what it had no time to write.
	case len(bytes.TrimRight(data, "\x00")) < end+crc32.Size:
		return nil, nil, Torn
	}
	return nil, nil, Damaged
}

// add takes in a chunk, and reports whether it made sense. If not, the file is as it was.
func (f *File) add(chunk []byte) bool {
	in := bitReader{data: chunk}
	var round Round
	place := len(f.Rounds)
	switch {
	case in.flag():
		round.Setup = in.setup()
	case place == 0:
		return false
	default:
		place--
		round = f.Rounds[place]
	}
	if in.stretch(&round); !in.done() {
		return false
	}
	f.Rounds = append(f.Rounds[:place], round)
	return true
}
