package table

import (
	"errors"
	"slices"
	"testing"

	"topple/net/wire"
	"topple/physics"
	"topple/scenes"
)

// The members of the tests' tables. They sit in this order, so ann has seat 0 and leads.
const (
	ann wire.MemberID = iota + 1
	bo
	cy
	stranger wire.MemberID = 99
)

// skyward is a throw that goes back over the thrower's shoulder, and so hits no block.
var skyward = AimOf(150, 0.5, 30)

// room is a table under test, with all that has happened at it.
type room struct {
	*Table
	t      testing.TB
	events []Event
}

func newRoom(t testing.TB, members ...wire.MemberID) *room {
	r := &room{Table: New(0), t: t}
	r.step(change(wire.Led, ann))
	for _, member := range members {
		r.play(member, Sit(0, ""))
	}
	return r
}

func change(kind wire.ChangeKind, member wire.MemberID) wire.Play {
	return wire.Play{Member: wire.Relay, Body: wire.Change{Kind: kind, Member: member}.Encode()}
}

func playOf(member wire.MemberID, move Move, scheduled physics.Step) wire.Play {
	return wire.Play{Member: member, Body: move.Encode(scheduled)}
}

func (r *room) step(plays ...wire.Play) {
	r.Advance(plays)
	r.events = append(r.events, r.Events()...)
}

func (r *room) play(member wire.MemberID, moves ...Move) {
	for _, move := range moves {
		r.step(playOf(member, move, r.Step()))
	}
}

func (r *room) run(steps physics.Step) {
	for range steps {
		r.step()
	}
}

func (r *room) runUntil(what string, done func() bool) {
	r.t.Helper()
	for limit := r.Step() + 120*second; !done(); r.step() {
		if r.Step() > limit {
			r.t.Fatalf("two minutes passed without %s", what)
		}
	}
}

func (r *room) runTo(phase Phase) {
	r.t.Helper()
	r.runUntil("the phase that the test waits for", func() bool { return r.view().Phase == phase })
}

// startOn brings a scene, starts a mode on it and waits until throwing may begin.
func (r *room) startOn(mode scenes.Mode, scene *scenes.Scene) {
	r.t.Helper()
	r.play(ann, append(upload(r.t, scene), StartCustom(mode, scene))...)
	if r.Scene().Name != scene.Name {
		r.t.Fatalf("the scene is %q, want %q", r.Scene().Name, scene.Name)
	}
	r.runTo(Playing)
}

func upload(t testing.TB, scene *scenes.Scene) []Move {
	t.Helper()
	moves, err := UploadScene(scene)
	if err != nil {
		t.Fatal(err)
	}
	return moves
}

// throw waits for the member's reload, and throws.
func (r *room) throw(member wire.MemberID, aim Aim, ball scenes.BallKind) {
	r.t.Helper()
	seat := r.State.SeatOf(member, 0)
	r.runUntil("a reload", func() bool { return !errors.Is(r.CanThrow(seat), ErrReloading) })
	if err := r.CanThrow(seat); err != nil {
		r.t.Fatalf("member %d cannot throw: %v", member, err)
	}
	r.play(member, Throw(seat, r.State.RoundID, aim, ball))
}

// throwAt throws from the height of a point, straight at it.
func (r *room) throwAt(member wire.MemberID, x, y float32, ball scenes.BallKind) {
	r.t.Helper()
	seat := r.State.SeatOf(member, 0)
	launcher := r.Launcher(seat)
	r.throw(member, launcher.AimAt(launcher.HeightAt(y), r.Stock(seat).Pick(ball), physics.Vec{X: x, Y: y}), ball)
}

func (r *room) view() *View {
	var v View
	r.View(&v)
	return &v
}

func (r *room) all(kind EventKind) []Event {
	return slices.DeleteFunc(slices.Clone(r.events), func(e Event) bool { return e.Kind != kind })
}

func want[T comparable](t testing.TB, what string, got, wanted T) {
	t.Helper()
	if got != wanted {
		t.Fatalf("%s: got %v, want %v", what, got, wanted)
	}
}

// shelf returns a scene for every mode but Siege, with each block alone on a narrow plinth 2 m high.
// The first is at x = 0, and each next one is 2 m further right and 1 m higher.
func shelf(materials ...scenes.Material) *scenes.Scene {
	scene := bare("shelf")
	scene.Modes = []scenes.Mode{scenes.Rush}
	for i, material := range materials {
		perch(scene, material, float32(2*i), float32(2+i), scenes.NoTeam)
		if material == scenes.Gold {
			scene.Modes, scene.Par = []scenes.Mode{scenes.Rush, scenes.Demolition}, 1
			scene.Stock = []scenes.BallKind{scenes.Wooden, scenes.Iron, scenes.Wooden}
		}
	}
	return scene
}

// forts returns a Siege scene with two crowns a side, centred at (±5, 2.25) and (±6, 4.25).
func forts() *scenes.Scene {
	scene := bare("forts")
	scene.Modes = []scenes.Mode{scenes.Siege}
	for team, sign := range []float32{scenes.LeftTeam: -1, scenes.RightTeam: 1} {
		if sign != 0 {
			perch(scene, scenes.Crown, 5*sign, 2, scenes.Team(team))
			perch(scene, scenes.Crown, 6*sign, 4, scenes.Team(team))
		}
	}
	return scene
}

func bare(name string) *scenes.Scene {
	scene := scenes.New()
	scene.Name, scene.Bodies = name, []scenes.Body{scenes.Tabletop()}
	return scene
}

// perch adds a half-metre block on a floating plinth whose top is at y.
func perch(scene *scenes.Scene, material scenes.Material, x, y float32, team scenes.Team) {
	plinth, block := scenes.NewBody(scenes.Plinth, x, y-0.125, 0.5, 0.25), scenes.NewBody(material, x, y+0.25, 0.5, 0.5)
	plinth.Team, block.Team = team, team
	scene.Bodies = append(scene.Bodies, plinth, block)
}
