// Package settings keeps a player's choices and progress in one file.
//
// The file is replaced atomically, and each change is made to its newest contents under a lock, so two
// running copies of the game keep each other's progress. A file that cannot be understood is moved
// aside and reported, and one that cannot be read is left alone: neither is ever overwritten.
package settings

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// version is the file format's. A release that only adds keys to the top level leaves it as it is, since
// older ones carry those along. They set a file of a higher version aside, with the progress in it.
const version = 1

// maxFileSize is a thousand times what a finished ladder takes.
const maxFileSize = 1 << 20

// The range of the interface scale, in percent.
const (
	MinScale = 75
	MaxScale = 125
)

// Settings is all that the game remembers about a player.
type Settings struct {
	Version       int    `json:"version"`
	Name          string `json:"name"`
	Volume        int    `json:"volume"` // percent
	Scale         int    `json:"scale"`  // percent
	Fullscreen    bool   `json:"fullscreen"`
	ReducedMotion bool   `json:"reducedMotion"`
	Predict       bool   `json:"predict"`
	// Relay is the address last typed when hosting on a relay.
	Relay string `json:"relay"`
	// Bests holds the best clear of each Demolition level, by the level's name.
	Bests map[string]Best `json:"bests"`
	// Later holds the keys that this release does not know, to be written back as they are.
	Later map[string]json.RawMessage `json:"-"`
}

// Best is a cleared level's result.
type Best struct {
	Stars  int `json:"stars"`
	Throws int `json:"throws"`
}

// Beats reports whether b is a better result than other. Any clear beats the zero Best.
func (b Best) Beats(other Best) bool {
	return b.Stars > other.Stars || b.Stars == other.Stars && b.Throws < other.Throws
}

// Default returns the settings of someone who has never played.
func Default() Settings {
	return Settings{Version: version, Volume: 80, Scale: 100, Predict: true, Bests: map[string]Best{}}
}

// Record keeps a level's result if it is the best so far.
func (s *Settings) Record(level string, result Best) {
	if result.Beats(s.Bests[level]) {
		s.Bests[level] = result
	}
}

func (s Settings) clone() Settings {
	s.Bests = maps.Clone(s.Bests)
	return s
}

// Dir returns the folder that holds the settings and everything else that the game saves.
func Dir() (string, error) {
	config, err := os.UserConfigDir()
	if err != nil {
		return "", fmt.Errorf("there is no folder to save in: %w", err)
	}
	return filepath.Join(config, "topple"), nil
}

var errNewer = errors.New("it was written by a newer Topple")

func decode(file []byte) (Settings, error) {
	if len(file) > maxFileSize {
		return Settings{}, fmt.Errorf("it is larger than %d bytes", maxFileSize)
	}
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), file)
	if err != nil {
		return Settings{}, err
	}
	s := Default()
	s.Version = 0
	// A newer file may hold other types under the same names, which does not make it damaged.
	switch err := json.Unmarshal(text, &s); {
	case s.Version > version:
		return Settings{}, errNewer
	case err != nil:
		return Settings{}, explain(err, text)
	case s.Version < 1:
		return Settings{}, errors.New("it names no version")
	}
	s.Volume, s.Scale = min(max(s.Volume, 0), 100), min(max(s.Scale, MinScale), MaxScale)
	if s.Bests == nil {
		s.Bests = map[string]Best{}
	}
	s.Later, err = unknownKeys(text)
	return s, err
}

// unknownKeys returns what no field of Settings takes, or nil. Like package json, it ignores letter case.
func unknownKeys(text []byte) (map[string]json.RawMessage, error) {
	var keys map[string]json.RawMessage
	err := json.Unmarshal(text, &keys)
	for field := range reflect.TypeFor[Settings]().Fields() {
		maps.DeleteFunc(keys, func(key string, _ json.RawMessage) bool { return strings.EqualFold(key, field.Tag.Get("json")) })
	}
	if len(keys) == 0 {
		return nil, err
	}
	return keys, err
}

func encode(s Settings) ([]byte, error) {
	const end = "\n}"
	text, err := json.MarshalIndent(s, "", "  ")
	text = bytes.TrimSuffix(text, []byte(end))
	for _, key := range slices.Sorted(maps.Keys(s.Later)) {
		quoted, _ := json.Marshal(key) // any string encodes
		text = fmt.Appendf(text, ",\n  %s: %s", quoted, s.Later[key])
	}
	return append(text, end+"\n"...), err
}

// explain puts a decoding error in the terms of someone who edited the file.
func explain(err error, text []byte) error {
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return fmt.Errorf("line %d: %w", 1+bytes.Count(text[:syntax.Offset], []byte("\n")), err)
	}
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok && wrong.Field != "" {
		return fmt.Errorf("%q cannot be the %s given", wrong.Field, wrong.Value)
	}
	return err
}
