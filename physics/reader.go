package physics

import (
	"encoding/binary"
	"errors"
	"fmt"
)

// reader takes a snapshot's contents from the front. After an error it gives zeros and empty lists.
type reader struct {
	rest []byte
	err  error
}

func (r *reader) fail(err error) {
	if r.err == nil {
		r.rest, r.err = nil, err
	}
}

func (r *reader) take(size int) []byte {
	if len(r.rest) < size {
		r.fail(errors.New("it ends too soon"))
		return make([]byte, size)
	}
	taken := r.rest[:size]
	r.rest = r.rest[size:]
	return taken
}

func (r *reader) count(limit int) int {
	count := int(binary.LittleEndian.Uint16(r.take(2)))
	if count > limit {
		r.fail(fmt.Errorf("it has a list of %d where %d is the most", count, limit))
		return 0
	}
	return count
}

func (r *reader) index(into *Index) {
	into.Bodies = readIDs(r, into.Bodies, MaxBodies)
	into.Joints = readIDs(r, into.Joints, MaxJoints)
	into.Entered = readIDs(r, into.Entered, MaxBodies)
}

func readIDs[ID ~uint32](r *reader, buffer []ID, limit int) []ID {
	ids := buffer[:0]
	for data := r.take(4 * r.count(limit)); len(data) > 0; data = data[4:] {
		ids = append(ids, ID(binary.LittleEndian.Uint32(data)))
	}
	return ids
}

func readEntries[Entry interface{ Validate() error }](r *reader, buffer []Entry, limit int) []Entry {
	entries := buffer[:0]
	for left := r.count(limit); left > 0 && r.err == nil; left-- {
		entries = append(entries, *new(Entry))
		entry := &entries[len(entries)-1]
		_, err := binary.Decode(r.take(binary.Size(entry)), binary.LittleEndian, entry)
		if err = errors.Join(err, (*entry).Validate()); err != nil {
			r.fail(fmt.Errorf("of something yet to enter, %w", err))
		}
	}
	return entries
}
