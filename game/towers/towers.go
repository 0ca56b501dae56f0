// Package towers keeps a player's own towers, as ordinary scene files in one folder.
//
// A file's name is random and never follows from what a player typed, so no name can become a path
// or replace another tower. A file is replaced whole or not at all. One that cannot be read is
// reported, and left as it is.
package towers

import (
	"bytes"
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/natefinch/atomic"

	"topple/scenes"
)

const extension = ".json"

// A Folder is the path of the place where towers are kept. It is made with the first save.
type Folder string

// In returns the folder of towers within the game's own.
func In(dir string) Folder { return Folder(filepath.Join(dir, "towers")) }

// A File is the path of one tower.
type File string

// An Entry is a tower as it was listed. A file that has been saved again gives another Entry.
type Entry struct {
	File    File
	Changed time.Time
}

// NewFile returns the place for a new tower. It does not touch the disk.
func (f Folder) NewFile() File {
	const letters = 16 // of base32: 80 random bits
	return File(filepath.Join(string(f), "tower-"+strings.ToLower(rand.Text()[:letters])+extension))
}

// List returns the towers, the last changed first. It opens none of them, so it stays quick.
func (f Folder) List() ([]Entry, error) {
	found, err := os.ReadDir(string(f))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("your towers could not be listed: %w", err)
	}
	var entries []Entry
	for _, item := range found {
		// macOS leaves a "._" file beside each one that it copies to another kind of disk.
		if !strings.EqualFold(filepath.Ext(item.Name()), extension) || strings.HasPrefix(item.Name(), ".") {
			continue
		}
		path := filepath.Join(string(f), item.Name())
		if info, err := os.Stat(path); err != nil {
			entries = append(entries, Entry{File: File(path)}) // loading it says what is wrong
		} else if info.Mode().IsRegular() {
			entries = append(entries, Entry{File(path), info.ModTime()})
		}
	}
	slices.SortFunc(entries, func(a, b Entry) int { return cmp.Or(b.Changed.Compare(a.Changed), cmp.Compare(a.File, b.File)) })
	return entries, nil
}

// Name returns the file's name without its folder.
func (f File) Name() string { return filepath.Base(string(f)) }

// Load reads the tower.
func (f File) Load() (*scenes.Scene, error) { return scenes.Load(string(f)) }

// Save writes the tower. It refuses a scene that Load would.
func (f File) Save(scene *scenes.Scene) error {
	err := scene.Validate()
	if err == nil {
		err = os.MkdirAll(filepath.Dir(string(f)), 0o700)
	}
	if err == nil {
		err = atomic.WriteFile(string(f), bytes.NewReader(scene.Encode()))
	}
	if err != nil {
		return fmt.Errorf("the tower could not be saved: %w", err)
	}
	return nil
}

// Delete removes the tower for good.
func (f File) Delete() error {
	if err := os.Remove(string(f)); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("the tower could not be deleted: %w", err)
	}
	return nil
}
