package rigid

import (
	"encoding/binary"
	"errors"
	"fmt"

	"github.com/zeebo/xxh3"
)

// Checksum returns a hash of every bit of the state.
func (w *World) Checksum() uint64 {
	sum := xxh3.Hash(w.settings.bytes())
	for _, part := range w.parts() {
		sum = xxh3.HashSeed(part.bytes(), sum)
	}
	return sum
}

// Encode appends the state: its settings, then each table as a 16-bit count and its rows.
func (w *World) Encode(data []byte) []byte {
	data = append(data, w.settings.bytes()...)
	for _, part := range w.parts() {
		data = binary.LittleEndian.AppendUint16(data, uint16(part.rows()))
		data = append(data, part.bytes()...)
	}
	return data
}

// Decode replaces the state with one that Encode wrote. The data may come from anyone: unless it is
// a state that is safe to step, the result is an error and an empty world.
func (w *World) Decode(data []byte) error {
	w.Clear()
	err := w.read(data)
	if err == nil {
		err = w.verify()
	}
	if err != nil {
		w.Clear()
	}
	return err
}

var errShort = errors.New("it ends too soon")

func (s *state) read(data []byte) error {
	data = data[copy(s.settings.bytes(), data):]
	for _, part := range s.parts() {
		if len(data) < 2 {
			return errShort
		}
		rows := int(binary.LittleEndian.Uint16(data))
		if data = data[2:]; len(data) < rows*part.rowSize() {
			return errShort
		}
		part.resize(rows)
		data = data[copy(part.bytes(), data):]
	}
	if len(data) > 0 {
		return fmt.Errorf("it has %d bytes too many", len(data))
	}
	return nil
}
