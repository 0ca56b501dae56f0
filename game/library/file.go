package library

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"time"

	"github.com/natefinch/atomic"

	"topple/table/replay"
)

// retryAfter spaces out attempts on a disk that is full or has gone.
const retryAfter = 5 * time.Second

// growingFile is one table's replay file. It is appended to, and replaced whole and atomically when
// earlier rounds change or a write has failed, so at every moment it can be read.
type growingFile struct {
	library Library
	path    string   // "" until there is something to save
	file    *os.File // nil while the file on disk needs replacing

	appender replay.Appender
	edition  int
	rounds   int
	failedAt time.Time // zero while all is well
}

// update saves what is new. It returns only the first of a run of failures.
func (f *growingFile) update(rounds []replay.Round, edition int) error {
	failing := !f.failedAt.IsZero()
	if failing && time.Since(f.failedAt) < retryAfter {
		return nil
	}
	f.failedAt = time.Time{}
	err := f.save(rounds, edition)
	if err == nil {
		return nil
	}
	f.drop()
	if f.failedAt = time.Now(); failing {
		return nil
	}
	return f.explain(err)
}

func (f *growingFile) close(rounds []replay.Round, edition int) error {
	defer f.drop()
	err := f.save(rounds, edition)
	if err == nil && f.file != nil {
		err = f.file.Sync()
	}
	return f.explain(err)
}

func (f *growingFile) explain(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("this table's replay could not be saved in %s: %w", f.library.Dir, err)
}

func (f *growingFile) save(rounds []replay.Round, edition int) error {
	switch {
	case len(rounds) == 0:
		return nil
	case f.file == nil || edition != f.edition:
		return f.replace(rounds, edition)
	}
	data := f.appender.Next(rounds)
	if len(data) == 0 {
		return nil
	}
	_, err := f.file.Write(data)
	// What is written outlives the game. A sync, once a round, is for it to outlive a power cut.
	if len(rounds) > f.rounds {
		f.rounds, err = len(rounds), errors.Join(err, f.file.Sync())
	}
	return err
}

func (f *growingFile) replace(rounds []replay.Round, edition int) (err error) {
	f.drop() // Windows replaces no file that is open
	f.appender, f.edition, f.rounds = replay.Appender{}, edition, len(rounds)
	data := f.appender.Next(rounds)
	if f.path == "" {
		f.path, err = WriteNew(f.library.Dir, Stamp(time.Now()), replay.Extension, data)
	} else {
		err = atomic.WriteFile(f.path, bytes.NewReader(data))
	}
	if err == nil {
		f.file, err = os.OpenFile(f.path, os.O_WRONLY|os.O_APPEND, 0)
	}
	return err
}

func (f *growingFile) drop() {
	if f.file != nil {
		_ = f.file.Close() // it has no buffer, so each write has told of its own failure
		f.file = nil
	}
}
