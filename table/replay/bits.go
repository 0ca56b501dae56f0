package replay

import "encoding/binary"

// bitWriter packs fields with no padding between them, highest bit first.
type bitWriter struct {
	data []byte
	free int // bits of the last byte
}

func (w *bitWriter) number(value uint64, bits int) {
	for bits > 0 {
		if w.free == 0 {
			w.data, w.free = append(w.data, 0), 8
		}
		take := min(bits, w.free)
		bits, w.free = bits-take, w.free-take
		w.data[len(w.data)-1] |= byte(value>>bits&(1<<take-1)) << w.free
	}
}

func (w *bitWriter) flag(set bool) {
	if set {
		w.number(1, 1)
	} else {
		w.number(0, 1)
	}
}

// text writes a length as a varint, and then that many bytes.
func (w *bitWriter) text(text string) {
	for _, b := range append(binary.AppendUvarint(nil, uint64(len(text))), text...) {
		w.number(uint64(b), 8)
	}
}

// bitReader reads what a bitWriter wrote. Past the end it gives zeros, and remembers that it failed.
type bitReader struct {
	data   []byte
	at     int // in bits
	failed bool
}

func (r *bitReader) left() int { return 8*len(r.data) - r.at }

func (r *bitReader) number(bits int) (value uint64) {
	if bits > r.left() {
		r.failed = true
		return 0
	}
	for bits > 0 {
		unread := 8 - r.at%8
		take := min(bits, unread)
		value = value<<take | uint64(r.data[r.at/8]>>(unread-take))&(1<<take-1)
		bits, r.at = bits-take, r.at+take
	}
	return value
}

func (r *bitReader) flag() bool { return r.number(1) == 1 }

// ReadByte lets package binary read a varint.
func (r *bitReader) ReadByte() (byte, error) { return byte(r.number(8)), nil }

func (r *bitReader) text(limit int) string {
	length, err := binary.ReadUvarint(r)
	if err != nil || length > uint64(min(limit, r.left()/8)) {
		r.failed = true
		return ""
	}
	text := make([]byte, length)
	for i := range text {
		text[i] = byte(r.number(8))
	}
	return string(text)
}

// done reports whether all was read, and nothing is left but the zeros that fill the last byte.
func (r *bitReader) done() bool { return !r.failed && r.left() < 8 && r.number(r.left()) == 0 }
