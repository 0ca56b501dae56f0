package rigid

import (
	"math"
	"testing"
)

func TestRotationsMatchTheLibraryToTheLastBitOrSo(t *testing.T) {
	for angle := float32(-MaxAngle); angle < MaxAngle; angle += 0.173 {
		r := RotOf(angle)
		sin, cos := math.Sincos(float64(angle))
		if math.Hypot(float64(r.Cos)-cos, float64(r.Sin)-sin) > 1e-7 {
			t.Fatalf("RotOf(%v) is %v; want {%v %v}", angle, r, cos, sin)
		}
		if got, want := r.Angle(), math.Atan2(sin, cos); math.Abs(float64(got)-want) > 3e-7 {
			t.Fatalf("the angle of %v is %v; want %v", r, got, want)
		}
		if mirrored := RotOf(-angle); mirrored != (Rot{r.Cos, -r.Sin}) {
			t.Fatalf("RotOf(%v) is %v, which does not mirror %v", -angle, mirrored, r)
		}
	}
	if upright := RotOf(0); upright != (Rot{1, 0}) || upright.Angle() != 0 {
		t.Errorf("no rotation is %v, with angle %v", upright, upright.Angle())
	}
}
