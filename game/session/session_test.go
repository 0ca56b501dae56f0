package session

import (
	"errors"
	"testing"
	"testing/synctest"
	"time"

	"go.uber.org/goleak"

	"topple/net/wire"
	"topple/scenes"
	"topple/table"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// frameAfter lets the bubble's clock run, and returns the newest frame.
func frameAfter(s *Session, d time.Duration) *Frame {
	time.Sleep(d)
	synctest.Wait()
	var f Frame
	s.Frame(&f)
	return &f
}

func TestSoloThrowShowsAtTheNextStep(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := Solo(Options{Name: "Ann", Predict: true})
		defer s.Close()
		f := frameAfter(s, 10*ms)
		if f.Status != Live {
			t.Fatalf("solo play is %v", f.Status)
		}
		f = frameAfter(s, 200*ms)
		s.Play(table.Throw(f.View.SeatOf(f.Me, 0), f.View.Round, table.AimOf(20, 0.7, 20), scenes.Wooden))
		next := frameAfter(s, wire.Step(1).Time())
		if next.View.Step != f.View.Step+1 || len(next.View.Bodies) != len(f.View.Bodies)+1 || next.Events[0].Kind != table.Thrown {
			t.Errorf("step %d has %d bodies, and step %d had %d", next.View.Step, len(next.View.Bodies), f.View.Step, len(f.View.Bodies))
		}
		if again := frameAfter(s, 0); len(again.Events) > 0 {
			t.Errorf("events came twice: %v", again.Events)
		}
	})
}

func TestPauseStopsASoloTableForAsLongAsItLasts(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := Solo(Options{Name: "Ann", Predict: true})
		before := frameAfter(s, second).View.Step
		s.Pause(true)
		if paused := frameAfter(s, time.Hour); paused.View.Step != before || paused.Status != Live {
			t.Errorf("paused at step %d, it is %v at step %d", before, paused.Status, paused.View.Step)
		}
		s.Pause(false)
		if f := frameAfter(s, second); f.View.Step < before+59 || f.View.Step > before+61 || f.Reconnects > 0 {
			t.Errorf("a second after step %d it is at %d, with %d reconnections", before, f.View.Step, f.Reconnects)
		}
		s.Pause(true)
		s.Close()
		if f := frameAfter(s, 0); !errors.Is(f.Err, ErrLeft) {
			t.Errorf("it ended with %v", f.Err)
		}
	})
}

func TestWindowThatTakesNoFrameForAMinuteStaysSeatedAndInStep(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := Solo(Options{Name: "Ann", Predict: true})
		defer s.Close()
		s.Play(table.Start(scenes.Rush, ""))
		f := frameAfter(s, time.Minute)
		if f.View.Step < 3600 || f.Stats.Speed < 0.999 || f.View.SeatOf(f.Me, 0) != 0 || f.View.Mode != scenes.Rush {
			t.Errorf("%v at step %d, speed %v", f.View.Mode, f.View.Step, f.Stats.Speed)
		}
	})
}
