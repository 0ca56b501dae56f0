package physics_test

import (
	"bytes"
	"encoding/binary"
	"slices"
	"strings"
	"testing"

	"github.com/zeebo/xxh3"

	. "topple/physics"
)

// sealed puts a true hash after some contents, as a hostile sender would.
func sealed(contents []byte) Snapshot {
	return binary.LittleEndian.AppendUint64(slices.Clone(contents), xxh3.Hash(contents))
}

func unsealed(s Snapshot) []byte { return slices.Clone(s[:len(s)-8]) }

// smallSnapshot has a little of every table, so that changing its bytes reaches every check.
func smallSnapshot(t testing.TB, step int) Snapshot {
	late := pin(1, 2, 0, 0.5)
	late.Step = 100
	w := NewWorld(0)
	must(t, w.Reset(sleepy(joined(describe(
		ground(), box(0, 0.25, 0.5, 0.5), box(0.1, 0.75, 0.5, 0.5), moving(bouncy(ball(3, 0.25, 0.25), 0.5), 2, 0),
		box(6, 1, 2, 0.25), entering(ball(0, 5, 0.25), 100),
	), pin(0, 4, 5, 1), rod(3, 4, Vec{X: 3, Y: 0.25}, Vec{X: 7, Y: 1}), late))))
	advance(w, step)
	return w.Snapshot()
}

// wantSafe restores a snapshot and, if it is accepted, takes ten steps to a state that is accepted too.
func wantSafe(t *testing.T, snapshot Snapshot) (accepted bool) {
	w := NewWorld(0)
	_, indexErr := snapshot.Index()
	if w.Restore(0, snapshot) != nil {
		return false
	}
	must(t, indexErr)
	advance(w, 10)
	must(t, NewWorld(0).Restore(0, w.Snapshot()))
	return true
}

func FuzzSnapshot(f *testing.F) {
	for _, step := range []int{0, 20, 95} {
		f.Add(unsealed(smallSnapshot(f, step)))
	}
	f.Fuzz(func(t *testing.T, contents []byte) { wantSafe(t, sealed(contents)) })
}

func TestSnapshotWithAnyByteChangedIsRefusedOrSafe(t *testing.T) {
	original, accepted := unsealed(smallSnapshot(t, 95)), 0
	for at := range original {
		for _, flip := range []byte{0x01, 0x40, 0x80, 0x7f} {
			contents := slices.Clone(original)
			contents[at] ^= flip
			if wantSafe(t, sealed(contents)) {
				accepted++
			}
		}
		if wantSafe(t, sealed(original[:at])) {
			t.Errorf("the first %d of %d bytes are accepted", at, len(original))
		}
	}
	if accepted == 0 {
		t.Error("no changed snapshot was stepped")
	}
}

func TestBadSnapshotSaysWhyAndChangesNothing(t *testing.T) {
	good := smallSnapshot(t, 20)
	changed := func(at int) []byte {
		contents := slices.Clone(good)
		contents[at]++
		return contents
	}
	for cause, bad := range map[string]Snapshot{
		"does not begin as":    Snapshot("a picture of a cat"),
		"of version 2":         changed(4),
		"cut short or altered": changed(200),
		"index does not match": sealed(unsealed(changed(7))),
		"bytes too many":       sealed(append(unsealed(good), 0)),
		"bytes long":           sealed(append(unsealed(good), make([]byte, MaxSnapshotBytes)...)),
	} {
		l := start(t, yard()).run(5)
		l.Keep()
		before := l.Snapshot()
		if err := l.Restore(9, bad); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("got %v; want an error with %q", err, cause)
		}
		if !bytes.Equal(l.Snapshot(), before) || l.Step() != 5 || !l.Rewind(5) {
			t.Errorf("%s: the world has changed", cause)
		}
	}
}

func TestSnapshotTextMayBeWrapped(t *testing.T) {
	want := smallSnapshot(t, 20)
	text, err := want.MarshalText()
	must(t, err)
	var got Snapshot
	must(t, got.UnmarshalText(bytes.Join(slices.Collect(slices.Chunk(text, 76)), []byte("\r\n  "))))
	wantSame(t, "snapshot", got, want)
	if got.UnmarshalText(text[:len(text)-8]) == nil {
		t.Error("text that is cut short is accepted")
	}
}

func TestOneWrongBitChangesTheChecksumAndIsNamed(t *testing.T) {
	d := weightless(describe(box(0, 0, 1, 1), moving(box(5, 0, 1, 1), 0, 1)))
	right := start(t, d)
	d.Bodies[1].Velocity.Y = 1.0000001
	wrong := start(t, d)
	if right.Checksum() == wrong.Checksum() {
		t.Error("the checksums are equal")
	}
	wantSame(t, "difference", FirstDifference(right.World, wrong.World), "velocities[1].linear.Y: 1 against 1.0000001, of body 1")
}
