package table

import (
	"fmt"

	"github.com/zeebo/xxh3"

	"topple/net/wire"
	"topple/scenes"
)

const (
	// MaxSceneBytes bounds a custom scene, packed. A scene of 300 bodies packs to about 2 KB.
	MaxSceneBytes = 64 << 10
	// pieceBytes leaves room in a play for the move's kind and offset.
	pieceBytes = wire.MaxPlayBytes - 8
)

// UploadScene returns the moves that bring a custom scene to the table, to be played in order by a
// seated member before StartCustom. It fails if the scene is too large or is not valid.
func UploadScene(scene *scenes.Scene) ([]Move, error) {
	packed := pack(scene)
	if _, err := unpack(packed); err != nil {
		return nil, err
	}
	var moves []Move
	for offset := 0; offset < len(packed); offset += pieceBytes {
		moves = append(moves, Move{Kind: MoveUpload, Offset: offset, Text: packed[offset:min(offset+pieceBytes, len(packed))]})
	}
	return moves, nil
}

// StartCustom is Start for a scene that this member has just uploaded, or that is on the table now.
func StartCustom(mode scenes.Mode, scene *scenes.Scene) Move {
	return Move{Kind: MoveStart, Mode: mode, Hash: hashOf(pack(scene))}
}

// hashOf is never 0, which stands for a built-in scene.
func hashOf(packed string) uint64 { return xxh3.HashString(packed) | 1 }

// pack leaves out a saved run, which the game ignores and which is larger than the scene itself.
func pack(scene *scenes.Scene) string {
	played := *scene
	played.From = nil
	return string(played.Pack())
}

func unpack(packed string) (*scenes.Scene, error) {
	if len(packed) > MaxSceneBytes {
		return nil, fmt.Errorf("the scene packs to %d KB, and a table takes at most %d; remove some bodies", (len(packed)+1023)>>10, MaxSceneBytes>>10)
	}
	return scenes.Unpack([]byte(packed))
}

// receive takes in a piece that starts an upload or continues it. Each player has their own upload,
// so two at once cannot mix.
func (h *Holder) receive(piece Move) {
	switch {
	case piece.Offset == 0:
		h.Upload = piece.Text
	case piece.Offset == len(h.Upload) && piece.Offset+len(piece.Text) <= MaxSceneBytes:
		h.Upload += piece.Text
	}
}

// takeUpload returns the packed scene with that hash, or "". It uses up the member's upload even if
// that is of no use, so that each costly unpacking is paid for by sending a scene.
func (s *State) takeUpload(member wire.MemberID, hash uint64) string {
	upload := ""
	if seat := s.firstSeat(member); seat != NoSeat {
		upload, s.Seats[seat].Upload = s.Seats[seat].Upload, ""
	}
	for _, packed := range []string{upload, s.Round.Setup.Custom} {
		if hashOf(packed) == hash {
			return packed
		}
	}
	return ""
}
