package library

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"topple/game/link"
	"topple/table/replay"
)

// Link returns the link to a round.
func Link(round replay.Round) string { return link.Format(link.Replay, round.Pack()) }

// Open reads the replay in a link, or in the file of that name.
func Open(linkOrPath string) (replay.File, error) {
	if link.Is(linkOrPath) {
		return fromText(linkOrPath)
	}
	return Load(linkOrPath)
}

// Load reads a replay file, or a text file that holds a link.
func Load(path string) (replay.File, error) {
	opened, err := os.Open(path)
	if err != nil {
		return replay.File{}, err
	}
	defer opened.Close()
	data, err := io.ReadAll(io.LimitReader(opened, replay.MaxFileBytes+1))
	if err != nil {
		return replay.File{}, err
	}
	file, err := replay.DecodeFile(data)
	if errors.Is(err, replay.ErrNotAFile) && len(data) <= link.MaxText {
		text, _, _ := transform.Bytes(unicode.BOMOverride(unicode.UTF8.NewDecoder()), data) // bad bytes are replaced
		if bytes.Contains(bytes.ToLower(text), []byte("topple://"+link.Replay)) {           // and is no scene that names some link
			return fromText(string(text))
		}
	}
	if err != nil {
		return replay.File{}, fmt.Errorf("%s %w", path, err)
	}
	return file, nil
}

func fromText(text string) (replay.File, error) {
	found, err := link.Find(text)
	if err != nil {
		return replay.File{}, err
	}
	if found.Kind != link.Replay {
		return replay.File{}, fmt.Errorf("that is a topple://%s link, not a replay; open it with topple LINK", found.Kind)
	}
	return FromLink(found.Data)
}

// FromLink reads the payload of a replay link, as a file of one round.
func FromLink(payload []byte) (replay.File, error) {
	round, err := replay.Unpack(payload)
	if err != nil {
		return replay.File{}, err
	}
	return replay.File{Rounds: []replay.Round{round}}, nil
}
