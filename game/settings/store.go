package settings

import (
	"fmt"
	"slices"
	"sync"
)

// A Store holds the settings, and saves changes to them without making its caller wait for the disk.
type Store struct {
	file   file
	wake   chan struct{}
	saving sync.WaitGroup

	mu       sync.Mutex
	saved    Settings          // as last read or written
	unsaved  []func(*Settings) // kept after a failure, to be tried again with the next change
	current  Settings          // saved, with the unsaved changes
	problems []error
}

// Open loads the settings in a folder. If that fails it starts from the defaults, and Problem says why.
func Open(dir string) *Store {
	s := &Store{wake: make(chan struct{}, 1)}
	s.file = file{dir: dir, report: s.report}
	loaded, err := s.file.load()
	if err != nil {
		s.report(fmt.Errorf("the settings could not be read: %w", err))
	}
	s.saved, s.current = loaded, loaded
	s.saving.Go(s.keepSaving)
	return s
}

// Get returns the settings. The caller must not change their map.
func (s *Store) Get() Settings {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.current
}

// Change applies a change at once and saves it soon. The function is called again, on another
// goroutine, with what the file then holds: it must use only values that no longer change.
func (s *Store) Change(change func(*Settings)) {
	s.mu.Lock()
	s.unsaved = append(s.unsaved, change)
	s.current = s.current.clone()
	change(&s.current)
	s.mu.Unlock()
	select {
	case s.wake <- struct{}{}:
	default:
	}
}

// Problem returns the next failure that the player has not been told of, or nil.
func (s *Store) Problem() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(s.problems) == 0 {
		return nil
	}
	problem := s.problems[0]
	s.problems = s.problems[1:]
	return problem
}

// Close saves what is unsaved. The Store must not be changed afterwards.
func (s *Store) Close() error {
	close(s.wake)
	s.saving.Wait()
	return s.save()
}

func (s *Store) report(problem error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.problems = append(s.problems, problem)
}

func (s *Store) keepSaving() {
	failing := false
	for range s.wake {
		err := s.save()
		if err != nil && !failing {
			s.report(err)
		}
		failing = err != nil
	}
}

func (s *Store) save() error {
	s.mu.Lock()
	before, changes := s.saved, slices.Clone(s.unsaved)
	s.mu.Unlock()
	if len(changes) == 0 {
		return nil
	}
	saved, err := s.file.change(before, changes)
	if err != nil {
		return fmt.Errorf("settings and progress could not be saved: %w", err)
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.saved, s.current, s.unsaved = saved, saved.clone(), s.unsaved[len(changes):]
	for _, change := range s.unsaved {
		change(&s.current)
	}
	return nil
}
