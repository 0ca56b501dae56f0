package scenes

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"topple/physics"
)

// maxIDLength is the most characters in the name of a body or joint.
const maxIDLength = 60

// Validate returns an *Error for the first thing wrong with a scene that was built by hand.
func (s *Scene) Validate() error {
	f := s.check()
	if f == nil {
		return nil
	}
	return &Error{Cause: f.explain(func(list string, i int) string {
		var id ID
		if list == "joints" {
			id = s.Joints[i].ID
		} else {
			id = s.Bodies[i].ID
		}
		text, _ := id.or(i).MarshalJSON() // text and numbers cannot fail
		return string(text)
	})}
}

func (s *Scene) check() *fault {
	if f := checkValue(reflect.ValueOf(s).Elem(), key{}); f != nil {
		return f
	}
	for _, check := range []func() *fault{s.checkStage, s.checkGame, s.checkBodies, s.checkJoints, s.checkWorld, s.checkFrom} {
		if f := check(); f != nil {
			return f
		}
	}
	return nil
}

// checkValue holds a value, and all that is in it, to the bounds in the struct tags.
func checkValue(v reflect.Value, k key) *fault {
	switch v.Kind() {
	case reflect.Pointer:
		if !v.IsNil() {
			return checkValue(v.Elem(), k)
		}
	case reflect.Struct:
		for i, member := range keysOf(v.Type()) {
			if f := checkValue(v.Field(i), member); f != nil {
				return f.under(member.name)
			}
		}
	case reflect.Slice:
		return checkList(v, k)
	case reflect.String:
		return checkText(v, k)
	case reflect.Bool:
	default:
		return checkNumber(v, k)
	}
	return nil
}

func checkList(list reflect.Value, k key) *fault {
	if list.Len() > int(k.high) {
		return k.tooLong("entries")
	}
	for i := range list.Len() {
		if f := checkValue(list.Index(i), key{}); f != nil {
			return f.under(i)
		}
	}
	return nil
}

func checkText(v reflect.Value, k key) *fault {
	if v.Type() == reflect.TypeFor[ID]() {
		k.bounded, k.high = true, maxIDLength
	}
	switch text := v.String(); {
	case !k.bounded:
	case utf8.RuneCountInString(text) > int(k.high):
		return k.tooLong("characters")
	case !utf8.ValidString(text) || strings.ContainsFunc(text, unicode.IsControl):
		return badValue(text, "it must be one line of plain text")
	}
	return nil
}

func checkNumber(v reflect.Value, k key) *fault {
	if w, ok := reflect.TypeAssert[word](v); ok && int(v.Uint()) >= len(w.words()) {
		return badValue(v.Uint(), "the choices are "+strings.Join(w.words(), ", "))
	}
	if !k.bounded {
		return nil
	}
	// Bounds are rounded as the values are, so that 0.1 is within "0.1 1". NaN is within none.
	x := float32(v.Convert(reflect.TypeFor[float64]()).Float())
	if x >= float32(k.low) && x <= float32(k.high) {
		return nil
	}
	return badValue(v.Interface(), strings.TrimSpace(fmt.Sprintf("it runs from %.9g to %.9g %s", k.low, k.high, k.unit)))
}

func (s *Scene) checkStage() *fault {
	if s.Version != Version {
		return badValue(s.Version, fmt.Sprintf("this release reads version %d", Version)).under("version")
	}
	if s.View != nil && (s.View.Right-s.View.Left < 1 || s.View.Top-s.View.Bottom < 1) {
		return faultf("the view must be at least 1 m from left to right, and from bottom to top").under("view")
	}
	for i, rail := range s.Launchers {
		if rail.High < rail.Low {
			return badValue(rail.High, fmt.Sprintf("it cannot be under low, which is %v", rail.Low)).under("launchers", i, "high")
		}
	}
	return nil
}

func (s *Scene) checkGame() *fault {
	switch {
	case s.Rules.MaxSpeed < s.Rules.MinSpeed:
		return badValue(s.Rules.MaxSpeed, fmt.Sprintf("it cannot be under minSpeed, which is %v", s.Rules.MinSpeed)).under("rules", "maxSpeed")
	case s.Par > len(s.Stock):
		return badValue(s.Par, fmt.Sprintf("the stock has only %d balls", len(s.Stock))).under("par")
	case s.Suits(Demolition) && s.Par == 0:
		return faultf("demolition needs a stock of balls and a par").under("modes")
	case s.Suits(Demolition) && !s.has(func(b Body) bool { return b.Material == Gold }):
		return faultf("demolition needs a gold block to clear").under("modes")
	case s.Suits(Siege) && (!s.hasCrown(LeftTeam) || !s.hasCrown(RightTeam)):
		return faultf(`siege needs a crown with "team":"left" and one with "team":"right", both there for 2 players`).under("modes")
	}
	return nil
}

// has reports whether the scene has a movable body that fits.
func (s *Scene) has(fits func(Body) bool) bool {
	return slices.ContainsFunc(s.Bodies, func(b Body) bool { return !b.Static && fits(b) })
}

// hasCrown reports whether a team has a crown at the smallest table, where without one it would lose at once.
func (s *Scene) hasCrown(team Team) bool {
	return s.has(func(b Body) bool { return b.Material == Crown && b.Team == team && b.Players <= 2 })
}

func (s *Scene) checkBodies() *fault {
	taken := idSet{}
	for i, body := range s.Bodies {
		if f := taken.add(body.ID, i); f != nil {
			return f.under("bodies", i, "id")
		}
		if body.Shape == Ball && body.W != body.H && body.W >= physics.MinSize {
			return badValue(body.H, fmt.Sprintf("a ball is as high as it is wide, %v m", body.W)).under("bodies", i, "h")
		}
		// The engine ignores a static body's density, but every number must be fit to write.
		if body.Static && !(body.Density >= 0 && body.Density <= physics.MaxDensity) {
			return badValue(body.Density, "a static body needs none").under("bodies", i, "density")
		}
	}
	return nil
}

func (s *Scene) checkJoints() *fault {
	bodies, taken := map[ID]bool{}, idSet{}
	for i, body := range s.Bodies {
		bodies[body.ID.or(i)] = true
	}
	for i, joint := range s.Joints {
		switch f := taken.add(joint.ID, i); {
		case f != nil:
			return f.under("joints", i, "id")
		case !bodies[joint.A]:
			return badValue(joint.A, "no body has that id").under("joints", i, "a")
		case !bodies[joint.B]:
			return badValue(joint.B, "no body has that id").under("joints", i, "b")
		case joint.Step < 0:
			return badValue(joint.Step, "steps count from 0").under("joints", i, "step")
		case joint.Kind == Pin && joint.To != nil:
			return faultf(`a pin has one point, "at"; remove "to", or make this a distance joint`).under("joints", i, "to")
		}
	}
	return nil
}

// idSet holds the ids of one list, by their values in the engine.
type idSet map[uint32]ID

func (taken idSet) add(given ID, place int) *fault {
	id := given.or(place)
	other, clash := taken[id.engineID()]
	switch {
	case !clash:
		taken[id.engineID()] = id
		return nil
	case other != id:
		return faultf("the engine cannot tell this id from %q; change either one", other)
	case given == "":
		return faultf("with no id it takes its place in the list, %d, but an earlier entry has that id; give it one", place)
	}
	return faultf("an earlier entry has this id too; give each its own")
}

// checkWorld asks the engine, which knows its own limits.
func (s *Scene) checkWorld() *fault {
	wrong, ok := errors.AsType[*physics.FieldError](s.Description().Validate())
	if !ok {
		return nil
	}
	f := (&fault{named: true, cause: errors.New(wrong.Problem)}).under(wrong.Field)
	switch {
	case wrong.Body >= 0:
		return f.under("bodies", wrong.Body)
	case wrong.Joint >= 0:
		return f.under("joints", wrong.Joint)
	}
	return f
}

func (s *Scene) checkFrom() *fault {
	if s.From == nil {
		return nil
	}
	snapshot, err := s.From.snapshot()
	if snapshot != nil {
		err = physics.NewWorld(0).Restore(s.From.Step, snapshot)
	}
	if err != nil {
		return faultf("%w", err).under("from", "snapshot")
	}
	return nil
}
