package scenes

import (
	"bytes"
	"crypto/sha256"
	"io/fs"
	"path"
	"slices"
	"strings"
	"testing"

	"topple/physics"
)

func TestEveryBuiltinIsFiledUnderItsNameAndMode(t *testing.T) {
	files, _ := fs.Glob(builtinFiles, "builtin/*/*")
	if len(All()) != len(files) {
		t.Fatalf("%d files give %d scenes; each must be builtin/MODE/NN-NAME.json", len(files), len(All()))
	}
	for mode := Free; mode <= Demolition; mode++ {
		for _, scene := range MadeFor(mode) {
			if found, _ := Builtin(scene.Name); found != scene {
				t.Errorf("%s: its file has another name, or another scene has this one", scene.Name)
			}
			if !scene.Suits(mode) || scene.Title == "" || scene.Hint == "" || len(scene.Hint) > 70 {
				t.Errorf("%s: it needs the mode %v, a title and a short hint", scene.Name, mode)
			}
		}
	}
}

func TestThereIsAnEveningOfScenes(t *testing.T) {
	distinct := map[[sha256.Size]byte]bool{}
	for _, scene := range All() {
		if len(scene.Bodies) < 24 || len(scene.Bodies) > 300 {
			t.Errorf("%s has %d bodies", scene.Name, len(scene.Bodies))
		}
		distinct[(&Scene{Bodies: scene.Bodies}).Hash()] = true
	}
	if len(distinct) != len(All()) || len(Ladder()) != 24 {
		t.Errorf("%d of %d scenes are distinct, with %d levels", len(distinct), len(All()), len(Ladder()))
	}
	if blocks := slices.DeleteFunc(Default().Clone().Bodies, func(b Body) bool { return b.Static }); len(blocks) != 24 {
		t.Errorf("the default tower has %d blocks", len(blocks))
	}
}

func TestFreePlayAndLadderFilesAreTidy(t *testing.T) {
	for _, mode := range []Mode{Free, Demolition} {
		files, _ := fs.Glob(builtinFiles, path.Join("builtin", mode.String(), "*"))
		for i, file := range files {
			if text, _ := builtinFiles.ReadFile(file); !bytes.Equal(text, MadeFor(mode)[i].Encode()) {
				t.Errorf("%s is not as the game would write it", strings.TrimPrefix(file, "builtin/"))
			}
		}
	}
}

func TestEveryBuiltinStandsStill(t *testing.T) {
	for _, whole := range All() {
		bodies := 0
		for players := 2; players <= 8; players++ {
			if scene := whole.For(players); len(scene.Bodies) > bodies {
				bodies = len(scene.Bodies)
				wantStill(t, scene)
			}
		}
	}
}

// wantStill leaves a scene alone for 30 s. No corner of any body may ever be 2 cm from where it began.
func wantStill(t *testing.T, scene *Scene) {
	t.Helper()
	world, description := physics.NewWorld(0), scene.Description()
	if err := world.Start(description); err != nil {
		t.Fatal(err)
	}
	began := map[physics.BodyID]physics.BodyState{}
	for body := range world.Bodies() {
		began[body.ID] = body
	}
	for range 30 * physics.StepsPerSecond {
		world.Advance()
		for body := range world.Awake() {
			if moved := shift(began[body.ID], body); moved >= 0.02 {
				t.Errorf("%s, with %d bodies: body %d has shifted %.3f m by step %d", scene.Name, len(scene.Bodies), body.ID, moved, world.Step())
				return
			}
		}
	}
	for i, line := range scene.FallLines() {
		if body := scene.Bodies[i]; !body.Static && body.Y < line {
			t.Errorf("%s: body %d has fallen before any throw", scene.Name, i)
		}
	}
}

func shift(from, to physics.BodyState) (most float32) {
	half := from.Size.Scale(0.5)
	if from.Shape == physics.Ball {
		half = physics.Vec{}
	}
	for _, corner := range []physics.Vec{half, half.Scale(-1), {X: half.X, Y: -half.Y}, {X: -half.X, Y: half.Y}} {
		was, is := from.Position.Add(corner.Rotate(from.Rotation)), to.Position.Add(corner.Rotate(to.Rotation))
		most = max(most, is.Sub(was).Length())
	}
	return most
}
