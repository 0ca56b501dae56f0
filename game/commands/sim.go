package commands

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"

	"github.com/natefinch/atomic"

	"topple/game/link"
	"topple/net/wire"
	"topple/physics"
	"topple/scenes"
)

type simCommand struct {
	Scene      string        `arg:"" help:"A scene file, a built-in scene's name or a tower link."`
	Until      *physics.Step `placeholder:"N" help:"Run to this step, in place of the scene's until."`
	SnapshotAt *physics.Step `placeholder:"N" help:"Take a snapshot at this step, in place of the scene's snapshotAt."`
	Save       string        `placeholder:"OUT" help:"Write the scene again, starting from that snapshot."`
	JSON       bool          `help:"Print the checks and every body, as one JSON object."`
}

type simResult struct {
	Step          physics.Step            `json:"step"`
	Checksum      string                  `json:"checksum"`
	Checks        map[physics.Step]string `json:"checks"`
	Bodies        []simBody               `json:"bodies"`
	SnapshotBytes int                     `json:"snapshot_bytes,omitempty"`

	from *scenes.From // the snapshot, if one was taken
}

type simBody struct {
	ID     scenes.ID `json:"id"`
	X      float32   `json:"x"`
	Y      float32   `json:"y"`
	Angle  float32   `json:"angle"`
	Asleep bool      `json:"asleep"`
}

const simCheckEvery physics.Step = wire.StepsPerCheck

func (c *simCommand) Run(env *environment) error {
	scene, err := findScene(c.Scene)
	if err != nil {
		return err
	}
	scene = scene.Clone()
	scene.FixIDs()
	run, err := c.plan(scene)
	if err != nil {
		return err
	}
	result, err := simulate(env.ctx, scene, run)
	if err != nil {
		return err
	}
	if c.Save != "" {
		if err := saveFrom(c.Save, scene, result); err != nil {
			return fmt.Errorf("cannot save %s: %w", c.Save, err)
		}
	}
	if c.JSON {
		return env.printJSON(result)
	}
	_, err = fmt.Fprintf(env.stdout, "%s: %s\n", scene.Name, result.summary())
	return err
}

// findScene reads the scene that an argument names. A file comes before a built-in of the same name.
func findScene(argument string) (*scenes.Scene, error) {
	if link.Is(argument) {
		found, err := link.Find(argument)
		if err != nil {
			return nil, err
		}
		if found.Kind != link.Scene {
			return nil, fmt.Errorf("that link holds no tower; open it with topple %s", found.Kind)
		}
		return scenes.Unpack(found.Data)
	}
	info, err := os.Stat(argument)
	if scene, ok := scenes.Builtin(strings.ToLower(argument)); ok && (err != nil || info.IsDir()) {
		return scene, nil
	}
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%s: there is no such file, and no built-in scene of that name", argument)
	}
	return scenes.Load(argument)
}

// plan lays the flags over the scene's own run, and refuses a snapshot that the run would not pass.
func (c *simCommand) plan(scene *scenes.Scene) (physics.Run, error) {
	run := scene.Run()
	if c.Until != nil {
		run.Until = *c.Until
	}
	if c.SnapshotAt != nil {
		run.SnapshotAt = c.SnapshotAt
	}
	switch start, at := firstStep(run), run.SnapshotAt; {
	case run.Until < start || run.Until > physics.MaxStep:
		return run, fmt.Errorf("until is %d; the run starts at step %d, so give --until a step from there to %d", run.Until, start, physics.MaxStep)
	case at == nil && c.Save != "":
		return run, errors.New("--save needs a snapshot; add --snapshot-at N")
	case (c.SnapshotAt != nil || c.Save != "") && (*at < start || *at > run.Until):
		return run, fmt.Errorf("the snapshot is due at step %d, but the run goes from step %d to %d; change --snapshot-at or --until", *at, start, run.Until)
	}
	return run, nil
}

// firstStep is where a run starts on a new world, which has kept no stop to start from.
func firstStep(run physics.Run) physics.Step {
	if run.From == nil || run.From.Snapshot == nil {
		return 0
	}
	return run.From.Step
}

func simulate(ctx context.Context, scene *scenes.Scene, run physics.Run) (*simResult, error) {
	world, until := physics.NewWorld(0), run.Until
	result := &simResult{Checks: map[physics.Step]string{}}
	// The run goes a check at a time, so that an interrupt can end it.
	run.Until = firstStep(run)
	err := run.On(world, result.note)
	for err == nil && world.Step() < until {
		if ctx.Err() != nil {
			return nil, fmt.Errorf("interrupted at step %d", world.Step())
		}
		run.Until = min(until, (world.Step()/simCheckEvery+1)*simCheckEvery)
		if err = run.Continue(world, result.note); result.Step%simCheckEvery == 0 {
			result.Checks[result.Step] = result.Checksum
		}
	}
	result.listBodies(scene, world)
	return result, err
}

func (r *simResult) note(report physics.Report) {
	r.Step, r.Checksum = report.Step, fmt.Sprintf("%016x", report.Checksum)
	if report.Snapshot != nil {
		r.SnapshotBytes, r.from = len(report.Snapshot), scenes.NewFrom(report.Step, report.Snapshot)
	}
}

// listBodies lists those that are in the world, in the scene's order.
func (r *simResult) listBodies(scene *scenes.Scene, world *physics.World) {
	r.Bodies = []simBody{}
	for i, body := range scene.Bodies {
		if state, ok := world.Body(scene.BodyID(i)); ok {
			r.Bodies = append(r.Bodies, simBody{body.ID, state.Position.X, state.Position.Y, state.Rotation.Angle(), state.Asleep})
		}
	}
}

func (r *simResult) summary() string {
	asleep := 0
	for _, body := range r.Bodies {
		if body.Asleep {
			asleep++
		}
	}
	text := fmt.Sprintf("step %d, checksum %s, %d bodies, %d asleep", r.Step, r.Checksum, len(r.Bodies), asleep)
	if r.from != nil {
		text += fmt.Sprintf("; a snapshot of %d bytes at step %d", r.SnapshotBytes, r.from.Step)
	}
	return text
}

func saveFrom(file string, scene *scenes.Scene, result *simResult) error {
	scene.From = result.from
	if scene.Until < scene.From.Step {
		scene.Until = result.Step // or the saved scene would end before it starts
	}
	if err := scene.Validate(); err != nil {
		return err
	}
	// Writing atomically replaces what is there, which must not be a device or a folder.
	if info, err := os.Stat(file); err == nil && !info.Mode().IsRegular() {
		return errors.New("it is not an ordinary file")
	}
	return atomic.WriteFile(file, bytes.NewReader(scene.Encode()))
}
