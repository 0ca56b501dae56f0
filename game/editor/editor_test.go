package editor

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"

	"topple/physics"
	"topple/scenes"
	"topple/table"
)

// take returns a part of the kit by its names, such as "Wood Post".
func take(name string) Group {
	for _, shelf := range Kit() {
		for _, part := range shelf.Parts {
			if shelf.Name+" "+part.Name == name {
				return part.Group
			}
		}
	}
	panic("the kit has no " + name)
}

// put offers a part at a point, and returns it as it landed.
func put(t testing.TB, tower *Tower, name string, x, y float32) Group {
	t.Helper()
	landed, err := tower.Land(take(name), nil, physics.Vec{X: x, Y: y})
	if err = errors.Join(err, tower.Swap(nil, landed)); err != nil {
		t.Fatalf("%s at %v, %v: %v", name, x, y, err)
	}
	return landed
}

func wantAt(t *testing.T, g Group, x, y float32) {
	t.Helper()
	if got := g.Centre(); got.Sub(physics.Vec{X: x, Y: y}).Length() > 1e-3 {
		t.Errorf("it is at %v, %v; want %v, %v", got.X, got.Y, x, y)
	}
}

// gate is two posts and a plank on the first plinth. The gap under the plank is 1 m high.
func gate(t *testing.T) *Tower {
	tower := New("Gate")
	put(t, tower, "Wood Post", -0.9, 8)
	put(t, tower, "Wood Post", 0.9, 8)
	put(t, tower, "Wood Plank", 0, 8)
	return tower
}

func TestAPieceSnapsAndDropsOntoWhatIsBeneath(t *testing.T) {
	tower := gate(t)
	wantAt(t, tower.Pieces()[1:2], -0.875, 2)
	wantAt(t, tower.Pieces()[3:], 0, 2.625)
	wantAt(t, put(t, tower, "Stone Cube", 5.07, 9), 5, 0.25)
	wantAt(t, put(t, tower, "Stone Cube", 40, -30), 7.25, 0.25)
}

func TestAPieceGoesIntoTheGapThatIsPointedAtIfItFits(t *testing.T) {
	wantAt(t, put(t, gate(t), "Gold Cube", 0, 2.4), 0, 1.75)
	wantAt(t, put(t, gate(t), "Wood Big cube", 0, 2.1), 0, 2) // exactly as high as the gap
	wantAt(t, put(t, gate(t), "Wood Pillar", 0, 2.1), 0, 3.5) // too tall, so it climbs
	wantAt(t, put(t, gate(t), "Wood Cube", 0, 0.5), 0, 1.75)  // pointing into the plinth
}

func TestPiecesRestOnRoundAndSlopingThings(t *testing.T) {
	tower := New("")
	put(t, tower, "Wood Ball", 0, 5)
	wantAt(t, put(t, tower, "Wood Ball", 0.25, 5), 0.25, 1.75+0.433)
	ramp := put(t, tower, "Extras Ramp", 5, 4)
	cube := put(t, tower, "Wood Cube", 5, 9)
	if bottom := cube.Bounds().Bottom; bottom < ramp.Centre().Y || bottom > ramp.Bounds().Top-0.1 {
		t.Errorf("the cube's bottom is at %v, which is not on the middle of the ramp %+v", bottom, ramp.Bounds())
	}
}

func TestAPendulumHangsWhereItIsPutAndKeepsItsRope(t *testing.T) {
	tower := gate(t)
	pendulum := put(t, tower, "Extras Pendulum", 4, 6.1)
	wantAt(t, pendulum, 4, 6.125)
	if err := tower.Swap(tower.Pieces()[:2], nil); err != nil {
		t.Fatal(err)
	}
	scene := tower.Scene()
	joint := scene.Description().Joints[0]
	if a, b := scene.Bodies[joint.A], scene.Bodies[joint.B]; a.Material != scenes.Wall || b.Material != scenes.Steel || joint.AnchorB.Y != b.Y {
		t.Errorf("after deleting earlier pieces the rope joins %v to %v", a.Material, b.Material)
	}
}

func TestRefusedEditsChangeNothing(t *testing.T) {
	tower := gate(t)
	for range 4 {
		put(t, tower, "Wood Pillar", 0, 9)
	}
	before := tower.Scene()
	tooHigh, err := tower.Land(take("Wood Pillar"), nil, physics.Vec{Y: 9})
	if !errors.Is(err, ErrOutside) || !errors.Is(tower.Swap(nil, tooHigh), ErrOutside) {
		t.Errorf("above the top: %v", err)
	}
	if err := tower.Swap(nil, tower.Pieces()[1:2].moved(0.1, 0)); !errors.Is(err, ErrOverlap) {
		t.Errorf("into a post: %v", err)
	}
	if err := tower.Mirror(tower.Pieces()); !errors.Is(err, ErrOverlap) {
		t.Errorf("mirroring a symmetrical tower: %v", err)
	}
	if tower.Scene() != before {
		t.Error("the tower changed")
	}
}

func TestATowerHasALimit(t *testing.T) {
	tower, chip := New(""), Group{newPiece([]scenes.Body{box(scenes.Wood, 0.25, 0.25)})}.aligned()
	for i := range MaxBodies {
		landed, err := tower.Land(chip, nil, physics.Vec{X: float32(i%58)*Grid - 7.125, Y: 9})
		if err = errors.Join(err, tower.Swap(nil, landed)); errors.Is(err, ErrFull) != (i == MaxBodies-1) {
			t.Fatalf("piece %d: %v", i+2, err)
		}
	}
	if _, err := table.UploadScene(tower.Scene()); err != nil {
		t.Errorf("a full tower cannot be played: %v", err)
	}
}

func TestPuttingAPieceBackIsNoEdit(t *testing.T) {
	tower := gate(t)
	before, post := tower.Scene(), tower.At(physics.Vec{X: -1.05, Y: 2})
	landed, err := tower.Land(post, post, post.Centre())
	if err != nil || tower.Swap(post, landed) != nil || tower.Scene() != before {
		t.Errorf("the post went from %v to %v (%v)", post.Centre(), landed.Centre(), err)
	}
}

func TestMirroringAFortMakesASiege(t *testing.T) {
	tower := New("")
	put(t, tower, "Extras Plinth", -5, 5)
	put(t, tower, "Extras Crown", -5, 5)
	if tower.Scene().Suits(scenes.Siege) || Needs(tower.Scene(), scenes.Siege) == "" {
		t.Error("one fort is offered for Siege")
	}
	if err := tower.Mirror(tower.Pieces()); err != nil || len(tower.Pieces()) != 5 {
		t.Fatalf("mirroring made 3 pieces %d (%v); want all but the middle plinth doubled", len(tower.Pieces()), err)
	}
	round, err := table.NewRound(table.SetupFor(scenes.Siege, tower.Scene(), 2))
	if err != nil || round.State.Round.Standing.Crowns != [2]int{1, 1} {
		t.Fatalf("Siege does not start with a crown a side: %v", err)
	}
	if put(t, tower, "Extras Crown", 5, 5); tower.Scene().Suits(scenes.Siege) {
		t.Error("two crowns against one is offered for Siege")
	}
}

func TestRushNeedsBlocksThatCanScore(t *testing.T) {
	tower := New("")
	put(t, tower, "Penalty Cube", 1, 9)
	put(t, tower, "Wood Cube", 6, 9) // on the bare table
	for i := range rushBlocks {
		if tower.Scene().Suits(scenes.Rush) {
			t.Fatalf("%d blocks are offered for Rush", i)
		}
		put(t, tower, "Wood Cube", 0, 9)
	}
	if !tower.Scene().Suits(scenes.Rush) {
		t.Error("enough blocks are not offered for Rush")
	}
}

func TestTheBestClearSetsParUntilTheTowerChanges(t *testing.T) {
	tower := gate(t)
	if tower.Cleared(1, 0) {
		t.Error("a tower with no gold has a par")
	}
	put(t, tower, "Gold Cube", 0, 9)
	for _, step := range []struct {
		story string
		do    func()
		par   int
	}{
		{"it fell by itself", func() { tower.Cleared(0, 0) }, 0},
		{"a penalty block fell too", func() { tower.Cleared(2, 1) }, 0},
		{"a clear", func() { tower.Cleared(7, 0) }, 7},
		{"a better one", func() { tower.Cleared(4, 0) }, 4},
		{"a worse one", func() { tower.Cleared(5, 0) }, 4},
		{"a new name", func() { tower.Rename("Bank") }, 4},
		{"another block", func() { put(t, tower, "Wood Cube", 0, 9) }, 0},
		{"undoing that", tower.Undo, 4},
		{"opening it again", func() { tower = Open(tower.Scene()) }, 4},
		{"another ball", func() { tower.SetBall(0, scenes.Bomb) }, 0},
	} {
		step.do()
		scene := tower.Scene()
		if scene.Par != step.par || scene.Suits(scenes.Demolition) != (step.par > 0) || len(scene.Stock) < step.par+spareBalls {
			t.Errorf("after %s: par %d, modes %v, %d balls; want par %d", step.story, scene.Par, scene.Modes, len(scene.Stock), step.par)
		}
	}
}

func TestTheMakersThrowEarnsThreeStarsInDemolition(t *testing.T) {
	tower := gate(t)
	put(t, tower, "Gold Cube", 0, 9)
	tower.SetBall(0, scenes.Iron)
	throw := func(mode scenes.Mode, scene *scenes.Scene, aim table.Aim) table.Round {
		round, err := table.NewRound(table.SetupFor(mode, scene, 1))
		if err != nil {
			t.Fatal(err)
		}
		round.Feed(table.Input{Aim: aim, Ball: scene.Stock[0]})
		for range 8 * physics.StepsPerSecond {
			round.Feed()
		}
		return round.State.Round
	}
	mode, trial := tower.Trial()
	for degrees := range 40 {
		if aim := table.AimOf(float32(degrees), 1, 0); throw(mode, trial, aim).Phase == table.Results {
			tower.Cleared(1, 0)
			if stars := throw(scenes.Demolition, tower.Scene(), aim).Stars; stars != 3 {
				t.Errorf("the throw that set the par earns %d stars", stars)
			}
			return
		}
	}
	t.Fatal("no throw cleared the tower")
}

func TestANameIsAnyText(t *testing.T) {
	for typed, want := range map[string]string{
		"../../settings":          "../../settings",
		" Zoë's 塔 🏰\r\n":          "Zoë's 塔 🏰",
		"two\nlines\x00":          "two lines",
		"bad \xff byte":           "bad \uFFFD byte",
		" \t":                     untitled,
		strings.Repeat("é", 5000): strings.Repeat("é", MaxTitle),
	} {
		tower := New("First")
		tower.Rename(typed)
		if saved, err := scenes.Parse("file.json", tower.Scene().Encode()); err != nil || saved.Title != want {
			t.Errorf("%.20q became %.20q (%v); want %.20q", typed, tower.Title(), err, want)
		}
	}
}

func TestThePieceThatGivesWayIsPointedOut(t *testing.T) {
	tower := gate(t)
	put(t, tower, "Extras Pendulum", 5, 6)
	put(t, tower, "Extras Seesaw", -5, 6)
	if culprits := Unsteady(t.Context(), tower.Scene()); len(culprits) != 0 {
		t.Errorf("a standing tower has %d culprits: %+v", len(culprits), culprits)
	}
	overhang := put(t, tower, "Ice Brick", 1.25, 9)
	if culprits := Unsteady(t.Context(), tower.Scene()); !slices.Equal(culprits, overhang[0].Bodies) {
		t.Errorf("the culprits are %+v; want the brick over the edge", culprits)
	}
	ended, cancel := context.WithCancel(t.Context())
	if cancel(); len(Unsteady(ended, tower.Scene())) != 0 {
		t.Error("the check ran on after its context ended")
	}
}

func TestEveryBuiltInSceneOpensWholeAndStands(t *testing.T) {
	for _, scene := range scenes.All() {
		tower := Open(scene)
		got := tower.Scene()
		if err := got.Validate(); err != nil || len(got.Bodies) != len(scene.Bodies) || len(got.Joints) != len(scene.Joints) {
			t.Errorf("%s: %d bodies and %d joints, %v", scene.Name, len(got.Bodies), len(got.Joints), err)
		}
		if got.Camera() != scene.Camera() || slices.ContainsFunc(scene.Modes, func(m scenes.Mode) bool { return !got.Suits(m) }) {
			t.Errorf("%s: view %v and modes %v; were %v and %v", scene.Name, got.Camera(), got.Modes, scene.Camera(), scene.Modes)
		}
		if culprits := Unsteady(t.Context(), got); len(culprits) > 0 {
			t.Errorf("%s falls by itself, first %+v", scene.Name, culprits[0])
		}
		for _, piece := range tower.Pieces() {
			if len(piece.Bodies) > 1 && len(piece.Ties) == 0 && !piece.hangs() {
				t.Errorf("%s: %d blocks can be moved only together, from %+v", scene.Name, len(piece.Bodies), piece.Bodies[0])
			}
		}
	}
}

func TestABetterParTakesSpareBallsAwayAfterReopening(t *testing.T) {
	tower := gate(t)
	put(t, tower, "Gold Cube", 0, 9)
	tower.Cleared(12, 0)
	tower = Open(tower.Scene())
	if tower.Cleared(4, 0); len(tower.Scene().Stock) != 4+spareBalls || len(tower.Balls()) != chosenBalls {
		t.Errorf("par 4 comes with %d balls, and the maker chooses %d", len(tower.Scene().Stock), len(tower.Balls()))
	}
}

func TestASceneOfAnySizeHasRoomToBuildAndStaysValid(t *testing.T) {
	for story, file := range map[string]string{
		"a narrow view":    `{"view": {"left": -2, "bottom": -1, "right": 2, "top": 4}, "bodies": [{"material": "table", "x": 0, "y": -0.5, "w": 4, "h": 1}]}`,
		"the world's edge": `{"bodies": [{"material": "table", "x": 150, "y": -0.5, "w": 200, "h": 1}, {"material": "plinth", "x": 199, "y": 0.5, "w": 100, "h": 1}]}`,
	} {
		scene, err := scenes.Parse("odd.json", []byte(file))
		if err != nil {
			t.Fatal(err)
		}
		tower := Open(scene)
		landed, err := tower.Land(take("Wood Cube"), nil, physics.Vec{X: tower.Area().Right, Y: 3})
		if err = errors.Join(err, tower.Swap(nil, landed), tower.Scene().Validate()); err != nil {
			t.Errorf("%s, with room in %+v: %v", story, tower.Area(), err)
		}
	}
}
