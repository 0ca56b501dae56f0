package physics

import (
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"errors"
	"fmt"

	"github.com/zeebo/xxh3"
)

// Snapshot is a world as bytes. In order, and little-endian, they are:
//
//	"TPLS" and a version byte
//	the index: the ids of the bodies, of the joints, and of the described bodies that have entered
//	the steps since the description began, and the bodies and joints that are yet to enter
//	the engine's state
//	an XXH3 hash of all the above
//
// Each list is a 16-bit count and its entries.
type Snapshot []byte

const (
	snapshotMagic   = "TPLS"
	snapshotVersion = 1
	hashSize        = 8

	// MaxSnapshotBytes is more than the snapshot of a world at all its limits.
	MaxSnapshotBytes = 4 << 20
)

// Index is what a snapshot holds, by id.
type Index struct {
	Bodies  []BodyID
	Joints  []JointID
	Entered []BodyID // described bodies that have had their entry, whether or not they are still there
}

// Snapshot returns the world as it is, without its step or its kept stops.
func (w *World) Snapshot() Snapshot {
	script := &w.now.script
	data := w.now.appendIndex(append([]byte(snapshotMagic), snapshotVersion))
	data = appendList(data, script.entered)
	data = binary.LittleEndian.AppendUint32(data, uint32(script.age))
	data = appendList(appendList(data, script.bodies), script.joints)
	data = w.now.engine.Encode(data)
	return binary.LittleEndian.AppendUint64(data, xxh3.Hash(data))
}

func (m *moment) appendIndex(data []byte) []byte {
	bodies, joints := m.engine.Counts()
	data = binary.LittleEndian.AppendUint16(data, uint16(bodies))
	for body := range m.engine.Bodies() {
		data = binary.LittleEndian.AppendUint32(data, uint32(body.ID))
	}
	data = binary.LittleEndian.AppendUint16(data, uint16(joints))
	for joint := range m.engine.Joints() {
		data = binary.LittleEndian.AppendUint32(data, uint32(joint.ID))
	}
	return data
}

func appendList[Entry any](data []byte, list []Entry) []byte {
	data = binary.LittleEndian.AppendUint16(data, uint16(len(list)))
	data, _ = binary.Append(data, binary.LittleEndian, list) // fails only for entries of no fixed size
	return data
}

// Restore replaces the world with a snapshot's, puts it at a step, and discards the kept stops.
// The snapshot may come from anyone: unless it is safe to step, Restore fails and changes nothing.
func (w *World) Restore(step Step, snapshot Snapshot) error {
	if step < 0 || step > MaxStep {
		return fmt.Errorf("cannot restore a snapshot at step %d; steps run from 0 to %d", step, MaxStep)
	}
	r, err := snapshot.open()
	if err != nil {
		return err
	}
	if w.trial == nil {
		w.trial = new(trial)
	}
	if err := w.trial.decode(&r); err != nil {
		return damaged(err)
	}
	w.now.copyFrom(&w.trial.moment)
	w.now.step, w.stops = step, w.stops[:0]
	return nil
}

// trial is where a snapshot is decoded and checked before it replaces anything.
type trial struct {
	moment
	listed    Index
	trueIndex []byte
}

func (t *trial) decode(r *reader) error {
	start, script := r.rest, &t.script
	r.index(&t.listed)
	script.entered = append(script.entered[:0], t.listed.Entered...)
	script.age = Step(binary.LittleEndian.Uint32(r.take(4)))
	script.bodies, script.joints = readEntries(r, script.bodies, MaxBodies), readEntries(r, script.joints, MaxJoints)
	if r.err != nil {
		return r.err
	}
	if script.age < 0 || script.age > MaxStep || len(script.entered)+len(script.bodies) > MaxBodies {
		return errors.New("its place in its description is impossible")
	}
	if err := t.engine.Decode(r.rest); err != nil {
		return err
	}
	if t.trueIndex = t.appendIndex(t.trueIndex[:0]); !bytes.HasPrefix(start, t.trueIndex) {
		return errors.New("its index does not match its contents")
	}
	return nil
}

// Index lists a snapshot's bodies and joints. It needs no engine.
func (s Snapshot) Index() (Index, error) {
	r, err := s.open()
	if err != nil {
		return Index{}, err
	}
	var index Index
	if r.index(&index); r.err != nil {
		return Index{}, damaged(r.err)
	}
	return index, nil
}

// MarshalText returns the snapshot in base64.
func (s Snapshot) MarshalText() ([]byte, error) { return base64.StdEncoding.AppendEncode(nil, s), nil }

// UnmarshalText reads a snapshot from base64, which may be wrapped, and checks its version and its hash.
func (s *Snapshot) UnmarshalText(text []byte) error {
	data, err := base64.StdEncoding.AppendDecode(nil, bytes.Join(bytes.Fields(text), nil))
	if err != nil {
		return damaged(err)
	}
	if _, err := Snapshot(data).open(); err != nil {
		return err
	}
	*s = data
	return nil
}

func damaged(cause error) error {
	return fmt.Errorf("the snapshot is damaged: %w; take it again", cause)
}

// open checks what surrounds a snapshot's contents, and returns a reader of them.
func (s Snapshot) open() (reader, error) {
	const head = len(snapshotMagic) + 1
	switch end := len(s) - hashSize; {
	case end < head || !bytes.HasPrefix(s, []byte(snapshotMagic)):
		return reader{}, damaged(errors.New("it does not begin as snapshots do"))
	case s[head-1] != snapshotVersion:
		return reader{}, fmt.Errorf("the snapshot is of version %d and this Topple reads version %d; use the release that took it", s[head-1], snapshotVersion)
	case len(s) > MaxSnapshotBytes:
		return reader{}, damaged(fmt.Errorf("it is over %d bytes long", MaxSnapshotBytes))
	case xxh3.Hash(s[:end]) != binary.LittleEndian.Uint64(s[end:]):
		return reader{}, damaged(errors.New("it was cut short or altered"))
	default:
		return reader{rest: s[head:end]}, nil
	}
}
