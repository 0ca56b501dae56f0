package towers

import (
	"sync"
	"time"

	"topple/scenes"
)

// patience is the longest that an edit waits for the one before it to reach the disk.
const patience = time.Second

// A Saver writes one tower in the background as it changes.
//
// Save returns once the edit before is on the disk, so a crash loses at most the last one. That takes
// no time unless edits come faster than the disk. A disk that stalls is waited for only once; it then
// gets the newest edit when it recovers.
type Saver struct {
	write   func(*scenes.Scene) error
	writing sync.WaitGroup

	mu      sync.Mutex
	unsaved *scenes.Scene // the newest edit, until it has been written
	idle    chan struct{} // nil unless a goroutine is writing, which closes it at the end
	stalled bool
	err     error // of the last write
}

// NewSaver returns a Saver for a tower that was opened from a file, or is new and has yet to fill it.
// Close it when the editing ends.
func NewSaver(file File, opened *scenes.Scene) *Saver {
	return &Saver{write: (&draft{file, opened}).save}
}

// Save starts to write a scene, which must not change afterwards.
func (s *Saver) Save(scene *scenes.Scene) {
	s.waitForDisk()
	s.mu.Lock()
	defer s.mu.Unlock()
	s.unsaved, s.stalled = scene, s.idle != nil
	if s.idle == nil {
		s.idle = make(chan struct{})
		s.writing.Go(func() { s.keepWriting(scene) })
	}
}

func (s *Saver) waitForDisk() {
	s.mu.Lock()
	idle, stalled := s.idle, s.stalled
	s.mu.Unlock()
	if idle != nil && !stalled {
		select {
		case <-idle:
		case <-time.After(patience):
		}
	}
}

func (s *Saver) keepWriting(scene *scenes.Scene) {
	for scene != nil {
		scene = s.wrote(scene, s.write(scene))
	}
}

// wrote takes note of a write, and returns a newer scene if one came meanwhile.
func (s *Saver) wrote(scene *scenes.Scene, err error) (next *scenes.Scene) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.err = err; s.unsaved != scene {
		return s.unsaved
	}
	if err == nil {
		s.unsaved = nil
	}
	close(s.idle)
	s.idle = nil
	return nil
}

// State reports whether the newest edit is on the disk, and why the last write failed if it did.
func (s *Saver) State() (saved bool, err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.unsaved == nil, s.err
}

// Close waits for the writing to end, and tries once more if it failed.
func (s *Saver) Close() error {
	s.writing.Wait()
	if s.unsaved == nil {
		return nil
	}
	return s.write(s.unsaved)
}
