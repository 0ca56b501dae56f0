package scenes

import (
	"errors"
	"fmt"
	"math"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"
)

const pendulum = `{
 "title": "Café",
 "bodies": [
  {"id": "hook", "static": true, "x": 0, "y": 5},
  {"id": "bob", "material": "stone", "shape": "ball", "x": 2, "y": 5, "w": 0.8},
  {"x": -1, "y": 0.25}
 ],
 "joints": [{"kind": "distance", "a": "hook", "b": "bob"}]
}`

func mustParse(t testing.TB, text string) *Scene {
	t.Helper()
	scene, err := Parse("swing.json", []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return scene
}

func TestKeysLeftOutTakeTheirDefaults(t *testing.T) {
	want := New()
	want.Name, want.Title = "swing", "Café"
	want.Bodies = []Body{
		{ID: "hook", Material: Wall, Y: 5, W: 0.5, H: 0.5, Density: 1, Friction: 0.5, Static: true},
		{ID: "bob", Material: Stone, Shape: Ball, X: 2, Y: 5, W: 0.8, H: 0.8, Density: 3, Friction: 0.5, Points: 1},
		{X: -1, Y: 0.25, W: 0.5, H: 0.5, Density: 1, Friction: 0.5, Points: 1},
	}
	want.Joints = []Joint{{Kind: Distance, A: "hook", B: "bob"}}
	if diff := cmp.Diff(want, mustParse(t, pendulum)); diff != "" {
		t.Error(diff)
	}
}

func TestAnyFileNameMakesAValidName(t *testing.T) {
	scene, err := Parse("my\ntower\xff"+strings.Repeat("é", 300)+".json", []byte(pendulum))
	if err != nil || scene.Validate() != nil || !strings.HasPrefix(scene.Name, "my tower é") {
		t.Errorf("got %+v and %v", scene, err)
	}
}

func TestOneRuleCanChangeAlone(t *testing.T) {
	want := DefaultRules()
	want.Iron.Mass = 5
	if got := mustParse(t, `{"rules": {"iron": {"mass": 5}}, "bodies": []}`).Rules; got != want {
		t.Error(cmp.Diff(want, got))
	}
}

func TestBenchmarkScenesLoadAndCanBePlayed(t *testing.T) {
	files, _ := filepath.Glob("../build/bench/scenes/*.json")
	if len(files) < 6 {
		t.Fatalf("found only %v", files)
	}
	for _, file := range files {
		scene, err := Load(file)
		if err != nil {
			t.Fatal(err)
		}
		view := scene.Camera()
		for _, rail := range scene.Rails() {
			for i, body := range scene.Bodies {
				b := body.Bounds()
				if body.Step == 0 && b.Left-0.5 < rail.X && rail.X < b.Right+0.5 && b.Top > rail.Low {
					t.Errorf("%s: body %d is in the way of the rail at %v", file, i, rail.X)
				}
			}
			if rail.X < view.Left || rail.X > view.Right || rail.High > view.Top {
				t.Errorf("%s: rail %v is out of view", file, rail)
			}
		}
	}
}

func TestFileReadsTheSameHoweverItWasSaved(t *testing.T) {
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(pendulum)
	for name, text := range map[string]string{
		"byte-order mark": "\ufeff" + pendulum,
		"UTF-16":          utf16,
		"CRLF":            strings.ReplaceAll(pendulum, "\n", "\r\n"),
		"capitals":        strings.Replace(pendulum, "stone", "Stone ", 1),
		"script's output": strings.Replace(pendulum, `"x": -1,`, `"x": -1.0e0, "step": 0.0, "id": null, "angle": -0.0,`, 1),
	} {
		if got, want := mustParse(t, text), mustParse(t, pendulum); got.Hash() != want.Hash() {
			t.Errorf("%s: %s", name, cmp.Diff(want, got))
		}
	}
}

func TestBadSceneGetsItsPlaceAndCause(t *testing.T) {
	for _, slip := range []struct{ old, new, want string }{
		{`"material"`, `"matreial"`, `5:17: body "bob": unknown key "matreial"; did you mean "material"?`},
		{"Café", "Caf\xe9", `2:15: this character is not in UTF-8; save the file again as UTF-8`},
		{`"title"`, `"Title"`, `2:2: unknown key "Title"; did you mean "title"?`},
		{`"w": 0.8`, `"radius": 0.4`, `5:71: body "bob": unknown key "radius"; the choices are id, step,`},
		{`"stone"`, `"stoen"`, `5:17: body "bob": material is "stoen"; did you mean "stone"?`},
		{`"w": 0.8`, `"w": -2`, `5:71: body "bob": w is -2; sizes run from 0.05 to 200 m`},
		{`"x": -1`, `"h": 0, "w": 1`, `6:4: body 2: h is 0; sizes run from 0.05 to 200 m`},
		{`"x": -1`, `"h": 0`, `6:4: body 2: h is 0; sizes run from 0.05 to 200 m`},
		{`"x": -1`, `"density": 0`, `6:4: body 2: density is 0; densities run from`},
		{`"x": -1`, `"x": 201`, `6:4: body 2: x is 201; positions run from -200 to 200 m`},
		{`"x": -1`, `"x": 1e99`, `6:4: body 2: x is 1e99; that is far too large`},
		{`"x": -1`, `"x": "1,5"`, `6:4: body 2: x is "1,5"; it must be a number, without quotes`},
		{`"x": -1`, `"x": null`, `6:4: body 2: x is null; it must be a number`},
		{`"x": -1`, `"step": 1.5`, `6:4: body 2: step is 1.5; it must be a whole number`},
		{`"x": -1`, `"points": 500`, `6:4: body 2: points is 500; it runs from -100 to 100`},
		{`"x": -1`, `"y": 1`, `6:12: body 2: y is given twice; keep one`},
		{`"x": -1`, `"id": "bob"`, `6:4: body "bob": an earlier entry has this id too`},
		{`"x": -1`, `"id": -1`, `6:4: body -1: id is -1; an id is a name or a whole number`},
		{`"id": "hook"`, `"id": 2`, `6:3: body 2: with no id it takes its place in the list, 2, but`},
		{`"w": 0.8`, `"w": 0.8, "h": 1`, `5:81: body "bob": h is 1; a ball is as high as it is wide, 0.8 m`},
		{`{"x": -1, "y": 0.25}`, `[1, 2]`, `6:3: body 2: this is a list; it must be an object`},
		{`"b": "bob"`, `"b": "bab"`, `8:47: joint 0: b is "bab"; no body has that id`},
		{`"b": "bob"`, `"b": "hook"`, `8:47: joint 0: b is the same body as a`},
		{`, "b": "bob"`, ``, `8:13: joint 0: b is missing`},
		{`"distance"`, `"pin", "to": {"x": 0, "y": 0}`, `8:29: joint 0: a pin has one point`},
		{`"title": "Café"`, `"gravity": -1000`, `2:2: gravity is -1000;`},
		{`"title": "Café"`, `"rules": {"iron": {"mass": 0}}`, `2:21: rules.iron.mass is 0; it runs from`},
		{`"title": "Café"`, `"modes": ["rush", "sieg"]`, `2:20: modes[1] is "sieg"; did you mean "siege"?`},
		{`"title": "Café"`, `"modes": ["siege"]`, `2:2: siege needs a crown`},
		{`"title": "Café"`, `"modes": ["demolition"]`, `2:2: demolition needs a stock of balls and a par`},
		{`"title": "Café"`, `"modes": ["demolition"], "stock": ["iron"], "par": 1`, `2:2: demolition needs a gold block`},
		{`"title": "Café"`, `"rules": {"maxSpeed": 5}`, `2:12: rules.maxSpeed is 5; it cannot be under minSpeed, which is 6`},
		{`"bodies": [`, `"modes": ["siege"], "bodies": [{"material": "crown", "team": "left"}, {"material": "crown", "team": "right", "players": 4},`, `3:2: siege needs a crown`},
		{`"title": "Café"`, `"par": 2`, `2:2: par is 2; the stock has only 0 balls`},
		{`"title": "Café"`, `"launchers": [{"x": -8, "low": 3, "high": 2}]`, `2:36: launchers[0].high is 2; it cannot be under low`},
		{`"title": "Café"`, `"view": {"left": 0, "bottom": 0, "right": 0, "top": 5}`, `2:2: the view must be at least 1 m`},
		{`"title": "Café"`, `"wind": 3, "version": 2`, `2:13: the scene was made by a newer Topple; update`},
		{`Café`, `a\u001b[2J`, `2:2: title is "a\x1b[2J"; it must be one line of plain text`},
		{`Café`, strings.Repeat("é", 201), `2:2: title has more than 200 characters`},
		{"{", "```json\n{", `1:1: this is Markdown's mark around code`},
		{`-1`, `NaN`, `6:9: JSON has no NaN or Infinity`},
		{`"Café",`, `"Café", // mine`, `2:19: JSON has no comments`},
		{`"Café"`, `“Café”`, `2:11: JSON needs straight double quotes`},
		{`0.25}`, `0.25},`, `7:2: JSON allows no comma before ]`},
		{`0.8},`, `0.8}`, `6:3: this is not JSON: invalid character '{' after array element`},
		{"}]\n}", `}]`, `8:59: the file ends too soon`},
		{`"Café"`, strings.Repeat("[", 1e6), `2:10010: brackets are nested far too deep`},
		{`{"x": -1, "y": 0.25}`, strings.Repeat("{},", 9000) + "{}", `3:2: bodies has more than 8000 entries`},
		{pendulum, `{"name": "a package"}`, `1:1: there is no "bodies" list`},
		{pendulum, "\n", ` the file is empty`},
		{pendulum, strings.Repeat(" ", MaxFileSize+1), ` the file is over the limit of 16 MB`},
	} {
		_, err := Parse("swing.json", []byte(strings.Replace(pendulum, slip.old, slip.new, 1)))
		if _, ok := errors.AsType[*Error](err); !ok || !strings.HasPrefix(err.Error(), "swing.json:"+slip.want) {
			t.Errorf("with %.50s\n got %v\nwant swing.json:%s", slip.new, err, slip.want)
		}
	}
}

func TestSceneBuiltByHandIsCheckedToo(t *testing.T) {
	for want, spoil := range map[string]func(*Scene){
		`body "bob": x is NaN`:             func(s *Scene) { s.Bodies[1].X = float32(math.NaN()) },
		`body "hook": density is +Inf`:     func(s *Scene) { s.Bodies[0].Density = float32(math.Inf(1)) },
		`body 2: material is 99`:           func(s *Scene) { s.Bodies[2].Material = 99 },
		`joint 0: a is ""; no body has`:    func(s *Scene) { s.Joints[0].A = "" },
		`title is "\xff"; it must be one `: func(s *Scene) { s.Title = "\xff" },
	} {
		scene := mustParse(t, pendulum)
		spoil(scene)
		if err := scene.Validate(); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestNamesThatTheEngineWouldConfuseAreRefused(t *testing.T) {
	scene := mustParse(t, pendulum)
	scene.Bodies[2].ID = ID(fmt.Sprint(scene.BodyID(1)))
	if err := scene.Validate(); err == nil || !strings.Contains(err.Error(), `cannot tell this id from "bob"`) {
		t.Error(err)
	}
}

func FuzzParse(f *testing.F) {
	f.Add([]byte(pendulum))
	f.Add(everyKey().Encode())
	f.Fuzz(func(t *testing.T, data []byte) {
		scene, err := Parse("fuzz.json", data)
		if err == nil {
			wantUsable(t, scene)
		} else if _, ok := errors.AsType[*Error](err); !ok || strings.ContainsAny(err.Error(), "\n\x1b") {
			t.Fatalf("not one line that names the file: %q", err)
		}
	})
}
