package rigid

import (
	"math"
	"math/rand/v2"
	"reflect"
	"testing"
	"unsafe"
)

// extremeWorld is a crowd of bodies and joints whose numbers are often at the very ends of their ranges.
func extremeWorld(t testing.TB, seed uint64) *World {
	random := rand.New(rand.NewPCG(seed, 0))
	wildness := random.IntN(4) // out of 6
	draw := func(s span, low, high float32) float32 {
		if random.IntN(6) < wildness {
			return choose(random.IntN(2) == 0, s.low, s.high)
		}
		return low + (high-low)*random.Float32()
	}
	place := func() Vec { return Vec{float32(random.IntN(9)) / 4, float32(random.IntN(9)) / 4} }

	w := new(World)
	must(t, w.Configure(draw(gravities, -15, 0), seed%2 == 0))
	const bodies = 40
	for id := range BodyID(bodies) {
		must(t, w.Add(Body{
			ID: id, Shape: Shape(random.IntN(2)), Static: random.IntN(6) == 0,
			Position: place(), Size: Vec{draw(sizes, 0.25, 2), draw(sizes, 0.25, 2)}, Angle: draw(span{}, -4, 4),
			Velocity: Vec{draw(speeds, -5, 5), draw(speeds, -5, 5)}, Spin: draw(spins, -5, 5),
			Density: draw(densities, 1, 5), Friction: draw(frictions, 0, 1), Restitution: draw(restitutions, 0, 1),
		}))
	}
	for id := range JointID(random.IntN(40)) {
		a := random.IntN(bodies)
		must(t, w.AddJoints(Joint{
			ID: id, Kind: JointKind(random.IntN(2)), A: BodyID(a), B: BodyID(a+1+random.IntN(bodies-1)) % bodies,
			AnchorA: Vec{draw(positions, 0, 2), 0}, AnchorB: Vec{draw(positions, 0, 2), draw(positions, 1, 2)},
		}))
	}
	return w
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// wantSafeSteps steps a world on the fastest kernels and a copy on the portable ones. They must agree,
// and stay in states that can be decoded, which rules out NaN.
func wantSafeSteps(t *testing.T, w *World, steps int) {
	t.Helper()
	var portable World
	portable.CopyFrom(w)
	portable.scratch().kernels = &kernelsPortable
	for step := range steps {
		w.Advance()
		portable.Advance()
		if err := w.verify(); err != nil {
			t.Fatalf("after step %d: %v", step, err)
		}
		if w.Checksum() != portable.Checksum() {
			t.Fatalf("after step %d the vector and portable kernels differ in %s", step, FirstDifference(w, &portable))
		}
		for at, move := range w.work.moves {
			if math.IsNaN(float64(move.linear.X + move.linear.Y + move.angular)) {
				t.Fatalf("in step %d slot %d moved by %+v", step, at, move)
			}
		}
	}
}

func TestKernelsAgreeAndStayFiniteAtTheLimits(t *testing.T) {
	for seed := range uint64(40) {
		t.Log("seed", seed)
		wantSafeSteps(t, extremeWorld(t, seed), 30)
	}
}

func FuzzState(f *testing.F) {
	for seed := range uint64(4) {
		w := extremeWorld(f, seed)
		w.removeWhere(func(at slot) bool { return at >= 8 })
		w.Advance()
		f.Add(w.Encode(nil))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		if w := new(World); w.Decode(data) == nil {
			wantSafeSteps(t, w, 10)
		}
	})
}

func TestEveryFieldOfTheStateIsAPartWithNoPadding(t *testing.T) {
	var s state
	fields, parts := reflect.ValueOf(&s).Elem(), s.parts()
	if fields.NumField() != 1+len(parts) {
		t.Fatalf("the state has %d tables and lists %d", fields.NumField()-1, len(parts))
	}
	if packedSize(reflect.TypeOf(s.settings)) != unsafe.Sizeof(s.settings) {
		t.Error("the settings have padding")
	}
	for i, part := range parts {
		field, name := fields.Field(1+i), fields.Type().Field(1+i).Name
		if reflect.ValueOf(part).Pointer() != field.UnsafeAddr() {
			t.Errorf("part %d is not %s", i, name)
		}
		if row := field.Type().Elem(); packedSize(row) != row.Size() {
			t.Errorf("a row of %s has padding, or a field that is not a number", name)
		}
	}
}

// packedSize adds up the sizes of a type's unsigned and floating-point fields.
func packedSize(of reflect.Type) (size uintptr) {
	if of.Kind() == reflect.Struct {
		for field := range of.Fields() {
			size += packedSize(field.Type)
		}
	} else if zero := reflect.Zero(of); zero.CanUint() || zero.CanFloat() {
		size = of.Size()
	}
	return size
}
