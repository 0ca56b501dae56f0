package table

import (
	"bytes"
	"errors"
	"fmt"
	"sync"

	"github.com/fxamacker/cbor/v2"
	"github.com/zeebo/xxh3"

	"topple/net/wire"
	"topple/physics"
	"topple/scenes"
)

// MaxSnapshotBytes bounds what Decode reads. Rush for eight takes about 20 KB.
const MaxSnapshotBytes = 8 << 20

// snapshot is a table as it travels.
type snapshot struct {
	_       struct{} `cbor:",toarray"`
	Version int
	Step    physics.Step
	State   cbor.RawMessage // read only once Version is known
	World   []byte
}

// State is encoded by reflection, so a new field is in snapshots and checks from the start. Its
// strings hold packed scenes as well as text, and a slice that is empty must equal one that is nil.
//
// Replays hold checksums of this encoding of a Round, so the names and the order of its fields are
// frozen, and a new one needs the tag cbor:",omitzero". That tag does nothing in Ball and Block, which
// are arrays, so they cannot grow: more about a ball or a block goes in a new list in Round.
// Package cbor writes fields as they are declared but does not promise to, so an upgrade of it must pass
// TestEveryProcessorGetsTheseBits.
var (
	encoder, _ = cbor.EncOptions{String: cbor.StringToByteString, NilContainers: cbor.NilContainerAsEmpty}.UserBufferEncMode()
	decoder, _ = cbor.DecOptions{
		ByteStringToString: cbor.ByteStringToStringAllowed,
		MaxArrayElements:   physics.MaxBodies,
		ExtraReturnErrors:  cbor.ExtraDecErrorUnknownField,
	}.DecMode()
)

func encode(value any) []byte {
	data, _ := encoder.Marshal(value) // numbers, strings and lists of them always encode
	return data
}

// checksumBuffers spares a check from allocating, since a table makes several every second.
var checksumBuffers = sync.Pool{New: func() any { return new(bytes.Buffer) }}

func checksum(value any, seed uint64) uint64 {
	buffer := checksumBuffers.Get().(*bytes.Buffer)
	defer checksumBuffers.Put(buffer)
	buffer.Reset()
	_ = encoder.MarshalToBuffer(value, buffer) // as in encode
	return xxh3.HashSeed(buffer.Bytes(), seed)
}

// Checksum covers the whole table: its step, its state and its world.
func (t *Table) Checksum() uint64 {
	return checksum(&t.State, t.World.Checksum()+uint64(t.Step()))
}

// RoundChecksum covers only the world and the round, so a replay of the round alone reaches it.
func (t *Table) RoundChecksum() uint64 {
	return checksum(&t.State.Round, t.World.Checksum())
}

// Encode returns the whole table, with its step and any custom scene.
func (t *Table) Encode() []byte {
	return encode(snapshot{Version: RulesVersion, Step: t.Step(), State: encode(&t.State), World: t.World.Snapshot()})
}

// Open returns the table that a Start holds, verified against its check. At step 0 that is a new table.
func Open(start wire.Start) (*Table, error) {
	t := New(0)
	if start.Step == 0 {
		return t, nil
	}
	if err := t.Decode(start.Snapshot); err != nil {
		return nil, err
	}
	if t.Step() != physics.Step(start.Step) || t.Checksum() != start.Sum {
		return nil, errors.New("the table's snapshot does not match its check")
	}
	return t, nil
}

// Decode makes t the table that Encode wrote. It trusts nothing: what it accepts is safe to step and
// draw. If it fails, t is unchanged.
func (t *Table) Decode(data []byte) error {
	if err := t.decode(data); err != nil {
		return fmt.Errorf("table snapshot: %w", err)
	}
	return nil
}

func (t *Table) decode(data []byte) error {
	if len(data) > MaxSnapshotBytes {
		return fmt.Errorf("it is larger than the limit of %d MB", MaxSnapshotBytes>>20)
	}
	var read snapshot
	if err := decoder.Unmarshal(data, &read); err != nil {
		return err
	}
	if read.Version != RulesVersion {
		return fmt.Errorf("it is from rules version %d, and this is %d; update the older game", read.Version, RulesVersion)
	}
	staged := Table{stages: t.stages}
	if err := decoder.Unmarshal(read.State, &staged.State); err != nil {
		return err
	}
	if err := staged.validate(); err != nil {
		return err
	}
	if err := t.World.Restore(read.Step, read.World); err != nil {
		return err
	}
	t.State, t.stages = staged.State, staged.stages
	t.forget()
	return nil
}

// validate checks all that the rules, or a screen, use as an index or take to be bounded.
func (t *Table) validate() error {
	s, r := &t.State, &t.State.Round
	if err := errors.Join(r.Setup.Players.validate(), r.Players.validate()); err != nil {
		return err
	}
	stage, err := t.stageFor(&r.Setup)
	if err != nil {
		return err
	}
	blocks, crowns := len(stage.pieces), stage.standing.Crowns
	for _, field := range []struct {
		name         string
		value, limit int
	}{
		{"number of blocks beyond the scene's", len(r.Blocks) - blocks, 0},
		{"number of balls", len(r.Balls), MaxBalls},
		{"phase", int(r.Phase), int(Results)},
		{"turn", int(r.Turn) + 1, MaxSeats},
		{"wave", r.Wave, stage.scene.Rules.Rush.Waves - 1},
		{"age", int(r.Age), physics.MaxStep},
		{"phase's start", int(r.Since), int(r.Age)},
		{"number of stars", r.Stars, maxStars},
		{"number of penalties", r.Penalties, blocks * (r.Wave + 1)},
		{"number of standing blocks", r.Standing.Scoring, blocks},
		{"number of gold blocks", r.Standing.Gold, blocks},
		{"number of left crowns", r.Standing.Crowns[Left], crowns[Left]},
		{"number of right crowns", r.Standing.Crowns[Right], crowns[Right]},
		{"cup's length", s.Cup.Rounds, rushRounds},
		{"number of rounds played", s.Cup.Played, s.Cup.Rounds},
		{"number of left wins", s.Cup.Wins[Left], siegeRounds},
		{"number of right wins", s.Cup.Wins[Right], siegeRounds},
	} {
		if field.value < 0 || field.value > field.limit {
			return fmt.Errorf("its %s is %d, outside 0 to %d", field.name, field.value, field.limit)
		}
	}
	return s.validateLists()
}

func (s *State) validateLists() error {
	for _, ball := range s.Round.Balls {
		if !isBall(ball.ID) || ball.Kind > scenes.Bomb {
			return errors.New("it has a ball of no known kind")
		}
	}
	for _, holder := range s.Seats {
		if len(holder.Upload) > MaxSceneBytes {
			return errors.New("it has an upload larger than any scene")
		}
	}
	for _, result := range s.Results {
		if result.Mode > scenes.Demolition || result.Stars < 0 || result.Stars > maxStars {
			return errors.New("it has a result that is out of range")
		}
	}
	return nil
}
