package library

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	"topple/net/wire"
	"topple/table"
	"topple/table/replay"
)

// ErrNoReplay is why a Recorder cannot give a round.
var ErrNoReplay = errors.New("there is no replay of this round: nobody has thrown, or its start never reached this computer")

var errBehind = errors.New("this table's replay lacks its latest rounds: you left before this computer had run through its long history")

var errSwamped = errors.New("this table is no longer recorded: its plays come faster than this computer can run through them")

const (
	// closePatience is how long Close lets the Recorder catch up: enough for about four hours of play.
	closePatience = 10 * time.Second
	// maxBacklog bounds the bytes that wait to be recorded. A whole record is given again at each reopening.
	maxBacklog = 4 * wire.RecordLimit
	// jobCost is the memory that a waiting job takes beside what it was given.
	jobCost = 64
)

// Recorder is a session's Recorder. It makes replays on a goroutine of its own, and saves them as play
// goes. Its methods may be called from any goroutine.
type Recorder struct {
	wake     chan struct{}
	done     chan struct{}
	patience time.Duration
	overdue  atomic.Bool // Close has waited long enough
	backlog  atomic.Int64
	swamped  atomic.Bool // the backlog has been full

	mu      sync.Mutex
	jobs    []func()
	closed  bool
	problem error

	// The goroutine's own, until done.
	rounds replay.Recorder
	file   *growingFile // nil if nothing is saved
}

// Record starts a Recorder that saves one file in the library, from the first throw on. Close it.
func (l Library) Record() *Recorder { return startRecorder(&growingFile{library: l}) }

// RecordInMemory starts a Recorder that saves nothing. Close it.
func RecordInMemory() *Recorder { return startRecorder(nil) }

func startRecorder(file *growingFile) *Recorder {
	r := &Recorder{wake: make(chan struct{}, 1), done: make(chan struct{}), patience: closePatience, file: file}
	r.rounds.GiveUp = r.overdue.Load
	go r.run()
	return r
}

// Begin implements session.Recorder. It never waits.
func (r *Recorder) Begin(base wire.Start) {
	r.feed(len(base.Snapshot), func() {
		r.rounds.Flush()
		if err := r.rounds.Begin(base); err != nil {
			r.report(fmt.Errorf("this table's rounds cannot be recorded: %w", err))
		}
	})
}

// Extend implements session.Recorder. It never waits.
func (r *Recorder) Extend(plays []wire.Play, through wire.Step) {
	r.feed(wire.Cost(plays), func() {
		if !r.rounds.Extend(plays, through) && r.file != nil {
			r.report(errBehind)
		}
	})
}

// feed queues a part of the record. Once one has been turned away all are, since a record has no gaps.
func (r *Recorder) feed(bytes int, job func()) {
	cost := int64(jobCost + bytes)
	switch {
	case r.swamped.Load():
	case r.backlog.Add(cost) > maxBacklog:
		r.swamped.Store(true)
		r.report(errSwamped)
	default:
		r.queue(func() {
			job()
			r.backlog.Add(-cost)
		})
	}
}

// Current returns the round that is on the table, up to the certain step, even if nobody has thrown.
// It waits for the Recorder to catch up, and works after Close too.
func (r *Recorder) Current(ctx context.Context) (replay.Round, error) {
	return r.ask(ctx, r.rounds.Current)
}

// Round is Current for any of the table's rounds that has a throw.
func (r *Recorder) Round(ctx context.Context, id table.RoundID) (replay.Round, error) {
	return r.ask(ctx, func() (replay.Round, bool) { return r.rounds.Round(id) })
}

// Latest is Current for the newest round that has a throw.
func (r *Recorder) Latest(ctx context.Context) (replay.Round, error) {
	return r.ask(ctx, r.rounds.Latest)
}

func (r *Recorder) ask(ctx context.Context, find func() (replay.Round, bool)) (replay.Round, error) {
	var round replay.Round
	var found bool
	answered := make(chan struct{})
	answer := func() {
		round, found = find()
		close(answered)
	}
	if !r.queue(answer) {
		<-r.done
		r.mu.Lock()
		answer()
		r.mu.Unlock()
	}
	select {
	case <-answered:
	case <-ctx.Done():
		return replay.Round{}, ctx.Err()
	}
	if !found {
		return replay.Round{}, ErrNoReplay
	}
	return round, nil
}

// Problem returns a failure that the player has not been told of, or nil.
func (r *Recorder) Problem() error {
	r.mu.Lock()
	defer r.mu.Unlock()
	problem := r.problem
	r.problem = nil
	return problem
}

// Close records and saves all that it was given, or as much as ten seconds allow, and returns what Problem
// would. Close the session first.
func (r *Recorder) Close() error {
	defer time.AfterFunc(r.patience, func() { r.overdue.Store(true) }).Stop()
	r.mu.Lock()
	if !r.closed {
		r.closed = true
		close(r.wake)
	}
	r.mu.Unlock()
	<-r.done
	return r.Problem()
}

// queue gives the goroutine a job, unless the Recorder is closed.
func (r *Recorder) queue(job func()) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.closed {
		return false
	}
	r.jobs = append(r.jobs, job)
	select {
	case r.wake <- struct{}{}:
	default:
	}
	return true
}

func (r *Recorder) takeJobs() []func() {
	r.mu.Lock()
	defer r.mu.Unlock()
	jobs := r.jobs
	r.jobs = nil
	return jobs
}

func (r *Recorder) report(err error) {
	if err != nil {
		r.mu.Lock()
		defer r.mu.Unlock()
		r.problem = err
	}
}

func (r *Recorder) run() {
	defer close(r.done)
	for range r.wake {
		for _, job := range r.takeJobs() {
			job()
			if r.file != nil {
				r.report(r.file.update(r.rounds.Rounds()))
			}
		}
	}
	if r.rounds.Flush(); r.file != nil {
		r.report(r.file.close(r.rounds.Rounds()))
	}
}
