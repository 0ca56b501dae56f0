package scenes

import (
	"bytes"
	"compress/flate"
	"encoding/base64"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"topple/game/link"
	"topple/physics"
)

func everyKey() *Scene {
	s := New()
	s.Name, s.Title, s.Hint = "all", `Ann's "<tower>" 塔`, "Aim low."
	s.Modes = []Mode{Rush, Demolition}
	s.Stock, s.Par = []BallKind{Wooden, Bomb}, 1
	s.View, s.Launchers = &Rect{Left: -12, Right: 12, Top: 13}, []Rail{{X: -9, High: 4}}
	s.Rules.Rubber.Mass = 0.4
	s.Gravity, s.Sleep, s.Until, s.SnapshotAt, s.From = 0, false, 0, new(physics.Step(0)), &From{Step: 3}
	s.Bodies = []Body{Tabletop(), NewBody(Gold, 1, 2, 3, 4), {
		ID: "007", Step: 5, Material: Wall, Shape: Ball, X: 1e-30, Y: -2, W: 1, H: 1, Angle: math.Pi, VX: 1, VY: 2, Spin: 3,
		Density: 2, Restitution: 1, Points: -3, Team: RightTeam, Players: 4, FallsBelow: new(float32(0)),
	}}
	s.Joints = []Joint{{A: "0", B: "1"}, {ID: "9", Step: 7, Kind: Distance, A: "1", B: "007", At: &Point{}, To: &Point{X: 1}}}
	return s
}

// wantUsable checks all that the rest of the game assumes of a valid scene.
func wantUsable(t interface{ Fatal(...any) }, scene *Scene) {
	back, err := Unpack(scene.Pack())
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(scene, back); diff != "" {
		t.Fatal(diff)
	}
	if err := scene.For(2).Description().Validate(); err != nil {
		t.Fatal(err)
	}
	for _, rail := range scene.Rails() {
		if !(rail.Low <= rail.High && math.Abs(float64(rail.X)) <= physics.Extent) {
			t.Fatal("unusable rail", rail)
		}
	}
}

func TestEveryKeySurvivesPacking(t *testing.T) {
	wantUsable(t, everyKey())
}

// Old links and replays depend on the dictionary, the layout and the defaults.
func TestPackedFormAndIdentityAreFrozen(t *testing.T) {
	const packed = "AayVQW6DMBBF9zkF8qYbisbGESI77sEGVaSN5BIUk1ZVxS16gR6u96hmPDaGQNVFsgoGzGg87/1Ncuh4I26qrnuwSS3qK0D+RAjR37YWyc/3Fz3LGqlOr4k5v2dzxJitTaYCPATTAp2lE9XkRJh8qLwP820flmxD8DbUNzZkrA/YU2uxYXqkDZ8vzRsJEahy07a9OBwbY1u8vnbDyfh7XdPbl/NQDbxwV/ajiXZTEWGvI4IFQIHIDljnfs0AtzRDBn/93AcflUeBCcgzqeW+VIVLEOkiRKXCot6xtBAmKk4TWMSJnPLE9TUECtpiJodU9Kb5oNPV87SB8V95A5QsMupX6XtVpOtZJOkVbmtIJNZvHEySl3wlxwuO6idvn4+7cfcbAAD//w=="
	data, _ := base64.StdEncoding.DecodeString(packed)
	scene, err := Unpack(data)
	if diff := cmp.Diff(everyKey(), scene); err != nil || diff != "" {
		t.Fatal(err, diff)
	}
	if got, want := fmt.Sprintf("%x", scene.Hash()), "57c95d4faf6c3e888c20b7652cc5fc998d4e5beaad0b3dbfa48aa752199208d8"; got != want {
		t.Errorf("its hash is %s, and was %s", got, want)
	}
	if got, want := scene.BodyID(2), physics.BodyID(1691039246); got != want {
		t.Errorf("a name's id is %d, and was %d", got, want)
	}
}

// Files and links leave defaults out, so a changed default would change every scene and replay.
func TestDefaultsAreFrozen(t *testing.T) {
	spelledOut := mustParse(t, `{"gravity": -15, "sleep": true, "until": 600, "rules": {
		"minSpeed": 6, "maxSpeed": 20, "glassSpeed": 5, "ballLife": 4,
		"fuse": 0.6, "burstRadius": 2, "burstImpulse": 5, "burstSpeed": 11,
		"wooden": {"radius": 0.25, "mass": 0.6, "speed": 1, "bounce": 0.2},
		"iron": {"radius": 0.3, "mass": 2.3, "speed": 0.75, "bounce": 0.05},
		"rubber": {"radius": 0.2, "mass": 0.3, "speed": 1, "bounce": 0.85},
		"bomb": {"radius": 0.25, "mass": 0.6, "speed": 1, "bounce": 0.1},
		"free": {"reload": 0.25},
		"rush": {"reload": 1.5, "waves": 4, "wave": 15, "double": 5, "balls": 3},
		"siege": {"reload": 2.5, "bombsAfter": 60, "length": 90, "specials": 2},
		"demolition": {"reload": 1, "turn": 20}
	}, "bodies": [
		{"material": "wood", "w": 0.5, "h": 0.5, "density": 1, "friction": 0.5, "restitution": 0, "static": false, "points": 1},
		{"material": "stone", "density": 3, "friction": 0.5, "restitution": 0, "static": false, "points": 1},
		{"material": "ice", "density": 0.9, "friction": 0.02, "restitution": 0, "static": false, "points": 1},
		{"material": "glass", "density": 1, "friction": 0.5, "restitution": 0, "static": false, "points": 1},
		{"material": "gold", "density": 1.5, "friction": 0.5, "restitution": 0, "static": false, "points": 5},
		{"material": "penalty", "density": 1, "friction": 0.5, "restitution": 0, "static": false, "points": -5},
		{"material": "crown", "density": 1, "friction": 0.5, "restitution": 0, "static": false, "points": 10},
		{"material": "steel", "density": 4, "friction": 0.5, "restitution": 0, "static": false, "points": 0},
		{"material": "plinth", "density": 1, "friction": 0.5, "restitution": 0, "static": true, "points": 0},
		{"material": "table", "density": 1, "friction": 0.5, "restitution": 0, "static": true, "points": 0},
		{"material": "wall", "density": 1, "friction": 0.5, "restitution": 0, "static": true, "points": 0},
		{"material": "bumper", "density": 1, "friction": 0.1, "restitution": 0.9, "static": true, "points": 0}
	]}`)
	var bodies []string
	for material := range Bumper + 1 {
		bodies = append(bodies, fmt.Sprintf(`{"material": "%v"}`, material))
	}
	if diff := cmp.Diff(spelledOut, mustParse(t, `{"bodies": [`+strings.Join(bodies, ",")+`]}`)); diff != "" {
		t.Error(diff)
	}
}

func TestAnyNumberSurvivesPackingExactly(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		number := func(low, high float32) float32 { return rapid.Float32Range(low, high).Draw(t, "number") }
		scene := New()
		for range rapid.IntRange(1, 5).Draw(t, "bodies") {
			material := Material(rapid.IntRange(0, int(Bumper)).Draw(t, "material"))
			body := NewBody(material, number(-200, 200), number(-200, 200), number(0.05, 200), number(0.05, 200))
			body.Angle, body.Friction, body.Static = number(-7, 7), number(0, 1), rapid.Bool().Draw(t, "static")
			scene.Bodies = append(scene.Bodies, body)
		}
		wantUsable(t, scene)
	})
}

func TestMirroredZeroIsTheSameScene(t *testing.T) {
	mirrored := Default().Clone()
	mirrored.Bodies[0].X = -mirrored.Bodies[0].X
	if mirrored.Hash() != Default().Hash() || math.Signbit(float64(mirrored.Description().Bodies[0].Position.X)) {
		t.Error("−0 shows")
	}
}

func TestCloneSharesNothing(t *testing.T) {
	original := everyKey()
	c := original.Clone()
	c.Modes[0], c.Stock[0], c.Launchers[0].X, c.View.Top, *c.SnapshotAt, c.From.Step = Siege, Iron, 1, 1, 1, 1
	c.Bodies[0].X, *c.Bodies[2].FallsBelow, c.Joints[1].At.X, c.Joints[1].To.Y = 1, 1, 1, 1
	if diff := cmp.Diff(everyKey(), original); diff != "" {
		t.Error(diff)
	}
}

func TestUntidyTowerOfTwentyMakesAShortLink(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	grid := func(cells int) float32 { return float32(1+random.IntN(cells)) / 8 }
	scene := New()
	scene.Title, scene.Bodies = "The Very Wobbly Tower of Doom", []Body{Tabletop(), NewBody(Plinth, 0, 0.75, 3, 1.5)}
	for range 20 {
		block := NewBody(Material(random.IntN(int(Crown))), grid(40)-2, grid(60), grid(16), grid(16))
		block.Angle = random.Float32()
		scene.Bodies = append(scene.Bodies, block)
	}
	text := link.Format(link.Scene, scene.Pack())
	t.Logf("this link has %d characters, and the default tower's %d", len(text), len(link.Format(link.Scene, Default().Pack())))
	if len(text) >= 1000 {
		t.Error("that is too long")
	}
}

func packText(text []byte, level int) []byte {
	packed := bytes.NewBuffer([]byte{packVersion})
	deflater, _ := flate.NewWriter(packed, level)
	_, _ = deflater.Write(text)
	_ = deflater.Close()
	return packed.Bytes()
}

func TestIdentityDoesNotDependOnTheCompressor(t *testing.T) {
	back, err := Unpack(packText(Default().Encode(), flate.NoCompression))
	if err != nil || back.Hash() != Default().Hash() {
		t.Error("another compressor made another scene:", err)
	}
}

func TestBadPackedSceneIsRefused(t *testing.T) {
	sound := Default().Pack()
	for want, packed := range map[string][]byte{
		"has no version":  nil,
		"damaged":         sound[:len(sound)/2],
		"past the limit":  packText(bytes.Repeat([]byte(" "), 4*MaxUnpacked), flate.BestSpeed),
		"body 0: w is 0;": packText([]byte(`{"bodies":[{"w":0}]}`), flate.BestSpeed),
	} {
		if _, err := Unpack(packed); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	if _, err := Unpack([]byte{packVersion + 1}); !errors.Is(err, ErrNewer) {
		t.Error(err)
	}
}

func FuzzUnpack(f *testing.F) {
	f.Add(Default().Pack())
	f.Add(everyKey().Pack())
	f.Add(packText(everyKey().Encode(), flate.NoCompression))
	f.Fuzz(func(t *testing.T, packed []byte) {
		if scene, err := Unpack(packed); err == nil {
			wantUsable(t, scene)
		}
	})
}
