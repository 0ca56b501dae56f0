// Package library keeps replays on disk: it saves a table's rounds as play goes, lists what is saved,
// and reads a replay from a link or a file.
//
// A table has one file, which begins with its first throw. Nothing here removes a replay or writes over
// one but its own.
package library

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"topple/table/replay"
)

// Library is a folder of replay files, which need not exist yet.
type Library struct{ Dir string }

// In returns the library in the game's folder.
func In(gameDir string) Library { return Library{filepath.Join(gameDir, "replays")} }

// Saved is a file of the library.
type Saved struct {
	Path    string
	Changed time.Time
}

// List returns the files, newest first. It opens none, so thousands are quick.
func (l Library) List() ([]Saved, error) {
	entries, err := os.ReadDir(l.Dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("the saved replays cannot be listed: %w", err)
	}
	var list []Saved
	for _, entry := range entries {
		if entry.IsDir() || !Named(entry.Name()) {
			continue
		}
		if info, err := entry.Info(); err == nil { // or else it has just been removed
			list = append(list, Saved{filepath.Join(l.Dir, entry.Name()), info.ModTime()})
		}
	}
	slices.SortFunc(list, func(a, b Saved) int { return cmp.Or(b.Changed.Compare(a.Changed), strings.Compare(b.Path, a.Path)) })
	return list, nil
}

// RoundAt returns the round that was being played when the game stopped at a time, if one was.
func (l Library) RoundAt(stopped time.Time) (replay.Round, bool) {
	// A file rests while results are up, and its time may be rounded up.
	const longestRest, rounding = 10 * time.Minute, 2 * time.Second
	list, _ := l.List()
	for _, saved := range list {
		if rest := stopped.Sub(saved.Changed); rest > -rounding && rest < longestRest {
			if file, err := Load(saved.Path); err == nil {
				return file.Rounds[len(file.Rounds)-1], true
			}
		}
	}
	return replay.Round{}, false
}

// Named reports whether a path has the name of a replay file.
func Named(path string) bool { return strings.EqualFold(filepath.Ext(path), replay.Extension) }

// Stamp writes a time for a file's name.
func Stamp(t time.Time) string { return t.Format("2006-01-02-150405") }

// WriteNew saves data in a folder, under a name or, if that is taken, under it and a number.
func WriteNew(dir, name, extension string, data []byte) (path string, err error) {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return "", err
	}
	path = filepath.Join(dir, name+extension)
	for n := 2; ; n++ {
		file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o644)
		if errors.Is(err, fs.ErrExist) {
			path = filepath.Join(dir, fmt.Sprintf("%s-%d%s", name, n, extension))
			continue
		} else if err != nil {
			return "", err
		}
		_, err = file.Write(data)
		if err := errors.Join(err, file.Close()); err != nil {
			_ = os.Remove(path) // half a file is of no use, and the write's failure says more
			return "", err
		}
		return path, nil
	}
}
