package replay_test

import (
	"encoding/binary"
	"hash/crc32"
	"testing"

	"github.com/google/go-cmp/cmp"

	"topple/scenes"
	"topple/table"
	"topple/table/replay"
	"topple/table/replay/replaytest"
)

func seedRounds(f *testing.F) []replay.Round {
	custom := scenes.Default().Clone()
	custom.Name = "mine"
	comings := func(live *table.Table) []table.Input {
		if live.Step()%40 == 0 {
			return []table.Input{{Kind: table.InputPlayer, Seat: 2, Player: table.Player{Seated: true, Name: "Zoë", Lane: 5, Away: live.Step() > 0}}}
		}
		return replaytest.EveryBall(live)
	}
	return []replay.Round{
		replaytest.Tower(f, 2, 5),
		replaytest.Play(f, table.SetupFor(scenes.Free, custom, 2), 2*second, comings),
		replaytest.Play(f, table.SetupFor(scenes.Siege, scenes.MadeFor(scenes.Siege)[0], 2), 4*second, comings),
		replaytest.Play(f, table.SetupFor(scenes.Demolition, scenes.Ladder()[0], 1), 2*second, comings),
	}
}

// playALittle does with a round what a viewer does. Only a panic or a hang can fail it.
func playALittle(round replay.Round) {
	survey, err := replay.NewSurvey(round)
	if err != nil {
		return
	}
	for survey.Reached() < 4*second && survey.Advance() {
	}
	guide := survey.Guide()
	if shot, found := guide.ShotAt(round, guide.Reached/2); found && shot.Step <= guide.Reached {
		player, _ := replay.NewPlayer(round)
		player.Try(shot, guide).Throw(table.Aim{}, scenes.Bomb)
		player.Advance()
		player.Table.View(new(table.View))
	}
}

func FuzzLink(f *testing.F) {
	for _, round := range seedRounds(f) {
		f.Add(round.Pack())
	}
	f.Fuzz(func(t *testing.T, payload []byte) {
		round, err := replay.Unpack(payload)
		if err != nil {
			return
		}
		again, err := replay.Unpack(round.Pack())
		if err != nil || !cmp.Equal(round, again, sameEntries) || len(round.Entries) > len(payload) {
			t.Fatalf("what was read does not come back from its own link: %v", err)
		}
		playALittle(round)
	})
}

// mendChunks puts each chunk's CRC right, so that changes reach the decoder behind it.
func mendChunks(data []byte) []byte {
	const header = 11
	data = append([]byte(nil), data...)
	for at := header; at < len(data); {
		length, head := binary.Uvarint(data[at:])
		if head <= 0 || length > uint64(len(data)) || at+head+int(length)+crc32.Size > len(data) {
			break
		}
		end := at + head + int(length)
		binary.BigEndian.PutUint32(data[end:], crc32.ChecksumIEEE(data[at:end]))
		at = end + crc32.Size
	}
	return data
}

func FuzzFile(f *testing.F) {
	rounds := seedRounds(f)
	for i := range rounds {
		f.Add(replay.EncodeFile(rounds[i:min(i+2, len(rounds))]...), true)
	}
	f.Fuzz(func(t *testing.T, data []byte, mend bool) {
		if mend {
			data = mendChunks(data)
		}
		file, err := replay.DecodeFile(data)
		if err != nil {
			return
		}
		again, err := replay.DecodeFile(replay.EncodeFile(file.Rounds...))
		if err != nil || !cmp.Equal(file.Rounds, again.Rounds, sameEntries) {
			t.Fatalf("what was read does not come back from its own file: %v", err)
		}
		playALittle(file.Rounds[len(file.Rounds)-1])
	})
}
