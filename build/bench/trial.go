package main

import (
	"embed"
	"fmt"
	"time"

	"topple/physics"
	"topple/scenes"
)

//go:embed scenes/*.json peers
var files embed.FS

// load returns a scene with its bodies numbered by their place, as the peers expect.
func load(name string) (*physics.Description, error) {
	if build, found := made[name]; found {
		return build(), nil
	}
	data, err := files.ReadFile("scenes/" + name + ".json")
	if err != nil {
		return nil, fmt.Errorf("there is no such scene; try one of %v", usualScenes)
	}
	scene, err := scenes.Parse(name, data)
	if err != nil {
		return nil, err
	}
	return scene.Description(), nil
}

// trial is the work that every engine does, and is sent to the peers as JSON.
//
// An engine runs the scene Runs times. Each step counts at its fastest, which leaves out the times
// when something else had the processor. Once in RollbackEvery steps there is a rollback: restore a
// stop, and run RollbackSteps, keeping a stop at each StopEvery.
type trial struct {
	*physics.Description
	Runs, Steps                             int
	RollbackEvery, RollbackSteps, StopEvery int

	warmUp int // steps before the timed ones
}

func newTrial(d *physics.Description, runs int) trial {
	return trial{Description: d, Runs: runs, Steps: 600, RollbackEvery: 60, RollbackSteps: 9, StopEvery: 3}
}

// figures are means, in µs and bytes. Zero means that an engine has no such thing.
type figures struct{ Step, Rollback, Snapshot float64 }

// stopwatch holds the fastest time of each piece of work, by its number.
type stopwatch map[int]time.Duration

func (s stopwatch) time(number int, work func()) {
	start := time.Now()
	work()
	if took := time.Since(start); s[number] == 0 || took < s[number] {
		s[number] = took
	}
}

func (s stopwatch) microseconds() (total float64) {
	for _, took := range s {
		total += float64(took) / float64(time.Microsecond)
	}
	return total
}

func (t trial) measure() (figures, error) {
	steps, rollbacks, bytes := stopwatch{}, stopwatch{}, 0
	world := physics.NewWorld(12)
	for range t.Runs {
		if err := world.Start(t.Description); err != nil {
			return figures{}, err
		}
		for range t.warmUp {
			world.Advance()
		}
		for step := range t.Steps {
			if step%t.RollbackEvery == t.RollbackEvery/2 {
				bytes += len(world.Snapshot())
				t.rollBack(world, rollbacks, step)
			}
			steps.time(step, world.Advance)
		}
	}
	count := float64(t.Steps / t.RollbackEvery)
	return figures{steps.microseconds() / float64(t.Steps), rollbacks.microseconds() / count, float64(bytes/t.Runs) / count}, nil
}

// rollBack runs ahead, times going back and running the same steps again, and returns to where it began.
func (t trial) rollBack(world *physics.World, watch stopwatch, number int) {
	stop := world.Step()
	world.Keep()
	for range t.RollbackSteps {
		world.Advance()
	}
	watch.time(number, func() { world.Rewind(stop) })
	for i := 1; i <= t.RollbackSteps; i++ {
		watch.time(number+i, func() {
			if world.Advance(); i%t.StopEvery == 0 {
				world.Keep()
			}
		})
	}
	world.Rewind(stop)
}
