package settings

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"
	"github.com/natefinch/atomic"
)

// FileName is the name of the settings file in its folder.
const FileName = "settings.json"

// Another copy of the game holds the lock for a few milliseconds, unless it has been stopped.
const (
	lockPatience = 5 * time.Second
	lockRetry    = 5 * time.Millisecond
)

// file is the settings file on disk. Its methods report what went wrong without stopping them.
type file struct {
	dir    string
	report func(error)
}

func (f file) path() string { return filepath.Join(f.dir, FileName) }

// locked runs work while no other copy of the game uses the file.
func (f file) locked(work func() error) error {
	if err := os.MkdirAll(f.dir, 0o700); err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(context.Background(), lockPatience)
	defer cancel()
	lock := flock.New(f.path() + ".lock")
	if _, err := lock.TryLockContext(ctx, lockRetry); err != nil {
		return fmt.Errorf("locking %s: %w", lock.Path(), err)
	}
	defer lock.Close()
	return work()
}

// load reads the file. It needs the lock only to set a bad one aside, so a read-only folder still loads.
func (f file) load() (Settings, error) {
	if content, err := f.read(); err == nil {
		if s, err := decode(content); err == nil {
			return s, nil
		}
	}
	s := Default()
	err := f.locked(func() error { return f.readInto(&s) })
	return s, err
}

// change makes changes to what the file holds now, or to fallback if it holds nothing usable.
func (f file) change(fallback Settings, changes []func(*Settings)) (Settings, error) {
	s := fallback.clone()
	err := f.locked(func() error {
		if err := f.readInto(&s); err != nil {
			return err
		}
		for _, change := range changes {
			change(&s)
		}
		content, err := encode(s)
		if err != nil {
			return err
		}
		return atomic.WriteFile(f.path(), bytes.NewReader(content))
	})
	return s, err
}

func (f file) read() ([]byte, error) {
	opened, err := os.Open(f.path())
	if err != nil {
		return nil, err
	}
	defer opened.Close()
	return io.ReadAll(io.LimitReader(opened, maxFileSize+1))
}

// readInto leaves s as it is if the file is missing or has to be set aside.
func (f file) readInto(s *Settings) error {
	content, err := f.read()
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	decoded, err := decode(content)
	if err != nil {
		return f.setAside(err)
	}
	*s = decoded
	return nil
}

func (f file) setAside(cause error) error {
	kind := "damaged"
	if errors.Is(cause, errNewer) {
		kind = "newer"
	}
	for n := 1; ; n++ {
		aside := filepath.Join(f.dir, fmt.Sprintf("settings-%s-%d.json", kind, n))
		if _, err := os.Lstat(aside); err == nil {
			continue
		}
		if err := os.Rename(f.path(), aside); err != nil {
			return err
		}
		f.report(fmt.Errorf("the settings file could not be used (%w). It is kept as %s, and a new one takes its place", cause, aside))
		return nil
	}
}
