package table

import (
	"testing"

	"topple/net/wire"
	"topple/physics"
	"topple/scenes"
)

// FuzzPlays reads its input as a script. Each entry is a member, a wait, a length and a play's body.
func FuzzPlays(f *testing.F) {
	entry := func(member wire.MemberID, wait byte, body []byte) []byte {
		return append([]byte{byte(member), wait, byte(len(body))}, body...)
	}
	var tables []*Table
	for mode := range uint8(4) {
		tables = append(tables, busyTable(f, uint64(mode)))
		round := tables[mode].State.RoundID
		script := entry(wire.Relay, 0, change(wire.Away, bo).Body)
		for _, move := range []Move{
			Throw(0, round, AimOf(10, 1, 20), scenes.Bomb), Sit(1, "Zoë"), AddBot(Hard), SwitchSide(1), RemoveBot(1), Rebuild(round),
			upload(f, bare("x"))[0], StartCustom(scenes.Free, bare("x")), Start(scenes.Mode(mode), ""), Rematch(), Stand(0),
		} {
			script = append(script, entry(ann, 3, move.Encode(physics.MaxStep))...)
		}
		f.Add(mode, script)
	}
	table, joined := New(0), New(0)
	f.Fuzz(func(t *testing.T, mode uint8, script []byte) {
		table.CopyFrom(tables[mode%4])
		var plays []wire.Play
		for len(script) >= 3 && table.Step() < 40*second {
			member, wait, end := wire.MemberID(script[0]%10), script[1]%32, min(3+int(script[2]), len(script))
			plays, script = append(plays, wire.Play{Member: member, Body: script[3:end]}), script[end:]
			for range wait {
				table.Advance(plays)
				plays = nil
			}
		}
		table.Advance(plays)
		wantSound(t, table)
		want(t, "decoding what the plays led to", joined.Decode(table.Encode()), nil)
		want(t, "the checksum", joined.Checksum(), table.Checksum())
	})
}

func FuzzDecode(f *testing.F) {
	for mode := range uint64(4) {
		f.Add(busyTable(f, mode).Encode())
	}
	small := newRoom(f, ann)
	small.startOn(scenes.Rush, shelf(scenes.Gold))
	small.throw(ann, skyward, scenes.Iron)
	f.Add(small.Encode())
	table := New(0)
	f.Fuzz(func(t *testing.T, data []byte) {
		table.CopyFrom(small.Table)
		decodeAndPlay(t, table, data)
	})
}
