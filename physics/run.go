package physics

import "fmt"

// Engine is what a Run steps. World is one; tests have a stand-in that takes no snapshots.
type Engine interface {
	// Start begins a description at step 0.
	Start(*Description) error
	Advance()
	Step() Step
	Checksum() uint64
}

// Snapshotter is an Engine that has opted in to snapshots. World documents its methods.
type Snapshotter interface {
	Engine
	Snapshot() Snapshot
	Restore(Step, Snapshot) error
	Keep()
	Rewind(Step) bool
	Adopt(*Description) error
}

// Run takes a world from a start to Until, as fast as it can. It halts at each stop on the way,
// where the world keeps its state and the run reports.
type Run struct {
	Description *Description
	From        *From // nil starts from the description
	Until       Step  // the last stop
	Every       Step  // if positive, each multiple of it after the start is a stop
	SnapshotAt  *Step // a stop whose report has a snapshot, if the run passes it
}

// From is a start part of the way through a description.
type From struct {
	Step Step
	// Snapshot is the world at that step. Nil means the stop that the world kept there, and if it
	// kept none the run starts over from the description.
	Snapshot Snapshot
}

// Report is what a run tells of a stop.
type Report struct {
	Step     Step
	Checksum uint64
	Snapshot Snapshot // only at SnapshotAt, and only from a Snapshotter
}

// On puts an engine at the run's start, whatever it held before, and takes it to Until.
func (r Run) On(engine Engine, report func(Report)) error {
	if err := r.start(engine); err != nil {
		return err
	}
	return r.Continue(engine, report)
}

func (r Run) start(engine Engine) error {
	world, ok := engine.(Snapshotter)
	switch {
	case !ok || r.From == nil:
		return engine.Start(r.Description)
	case r.From.Snapshot != nil:
		if err := world.Restore(r.From.Step, r.From.Snapshot); err != nil {
			return err
		}
	case !world.Rewind(r.From.Step):
		return engine.Start(r.Description)
	}
	return world.Adopt(r.Description)
}

// Continue takes an engine to Until from the step at which it waits. It ignores Description and From.
func (r Run) Continue(engine Engine, report func(Report)) error {
	start := engine.Step()
	if r.Until < start || r.Until > MaxStep {
		return fmt.Errorf("until is %d; a run from step %d ends between there and step %d", r.Until, start, MaxStep)
	}
	world, snapshots := engine.(Snapshotter)
	for {
		step := engine.Step()
		wanted := r.SnapshotAt != nil && *r.SnapshotAt == step
		stops := wanted || step == r.Until || r.Every > 0 && step > start && step%r.Every == 0
		if snapshots && (stops || step == start) {
			world.Keep()
		}
		if stops {
			told := Report{Step: step, Checksum: engine.Checksum()}
			if wanted && snapshots {
				told.Snapshot = world.Snapshot()
			}
			report(told)
		}
		if step == r.Until {
			return nil
		}
		engine.Advance()
	}
}
