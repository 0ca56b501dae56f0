package sound

import (
	"encoding/binary"
	"math"
	"os"
	"slices"
	"testing"

	"topple/assets"
	"topple/physics"
	"topple/scenes"
	"topple/table"
)

// A recording is a Mixer's output, left and right.
type recording [2][]float64

// take adds so many steps' worth of a Mixer's output.
func (r *recording) take(m *Mixer, steps int) *recording {
	buffer := make([]byte, steps*assets.SampleRate/physics.StepsPerSecond*frameBytes)
	n, _ := m.Read(buffer)
	for i := 0; i < n; i += 4 {
		r[i/4%2] = append(r[i/4%2], float64(math.Float32frombits(binary.LittleEndian.Uint32(buffer[i:]))))
	}
	return r
}

func peak(samples []float64) float64 { return max(slices.Max(samples), -slices.Min(samples)) }

func (r *recording) peak() float64 { return max(peak(r[0]), peak(r[1])) }

// flattened counts the samples that sit at the ceiling right after another that does: a squared-off wave.
func (r *recording) flattened() (count int) {
	for _, ear := range r {
		for i := 1; i < len(ear); i++ {
			if min(math.Abs(ear[i]), math.Abs(ear[i-1])) > ceiling-1e-6 {
				count++
			}
		}
	}
	return count
}

func hear(events ...table.Event) *recording {
	m := NewMixer()
	m.Hear(&table.View{Scene: scenes.Default()}, events, 0)
	return new(recording).take(m, 20)
}

func hit(material scenes.Material, x, speed float32) table.Event {
	stuff := table.Stuff{Material: material}
	return table.Event{Kind: table.Hit, A: 1, B: 2, Point: physics.Vec{X: x}, Speed: speed, Impulse: speed / 2, StuffA: stuff, StuffB: stuff}
}

// Eight players throw bombs and iron at the tower as fast as they can reload.
func TestCollapseDoesNotClip(t *testing.T) {
	round, err := table.NewRound(table.SetupFor(scenes.Free, scenes.Default(), table.MaxSeats))
	if err != nil {
		t.Fatal(err)
	}
	var (
		view table.View
		r    recording
	)
	m, deepest, voices := NewMixer(), 1.0, 0
	for step := range 6 * physics.StepsPerSecond {
		var throws []table.Input
		for seat := table.Seat(0); seat < table.MaxSeats && step%15 == 0 && step < 120; seat++ {
			launcher, ball := round.Launcher(seat), [...]scenes.BallKind{scenes.Bomb, scenes.Iron}[seat/2%2]
			throws = append(throws, table.Input{Seat: seat, Ball: ball, Aim: launcher.AimAt(launcher.Rest, ball, physics.Vec{Y: 2 + float32(seat)/2})})
		}
		round.Feed(throws...)
		round.View(&view)
		m.Hear(&view, round.Events(), 1)
		voices = max(voices, len(m.voices))
		r.take(m, 1)
		deepest = min(deepest, m.limiter.gain)
	}
	t.Logf("peak %.3f, %d of %d samples flattened, limiter down to %.1f dB, %d voices", r.peak(), r.flattened(), 2*len(r[0]), 20*math.Log10(deepest), voices)
	if deepest == 1 || voices != maxVoices {
		t.Fatalf("the collapse is too quiet to show anything: limiter %v, %d voices", deepest, voices)
	}
	if r.peak() > ceiling+1e-6 || r.flattened() > 0 {
		t.Errorf("the peak is %v, and %d samples are flattened", r.peak(), r.flattened())
	}
}

func TestHarderHitsAreLouderAndTouchesAreSilent(t *testing.T) {
	touch, tap, blow := hear(hit(scenes.Wood, 0, 0.5)).peak(), hear(hit(scenes.Wood, 0, 2)).peak(), hear(hit(scenes.Wood, 0, 15)).peak()
	if touch > 0 || tap == 0 || blow < 3*tap {
		t.Errorf("peaks are %.3f, %.3f and %.3f", touch, tap, blow)
	}
}

func TestHitsComeFromTheirSide(t *testing.T) {
	left, right := hear(hit(scenes.Wood, -9, 5)), hear(hit(scenes.Wood, 900, 5))
	if peak(left[0]) < 2*peak(left[1]) || peak(right[1]) < 2*peak(right[0]) || peak(right[0]) == 0 {
		t.Errorf("left hit: %.2f and %.2f; right hit: %.2f and %.2f", peak(left[0]), peak(left[1]), peak(right[0]), peak(right[1]))
	}
}

func TestMaterialsRiseInPitchFromTableToGlass(t *testing.T) {
	last := 0
	for _, material := range []scenes.Material{scenes.Table, scenes.Stone, scenes.Wood, scenes.Gold, scenes.Glass} {
		start, crossings := hear(hit(material, 0, 8))[0][:assets.SampleRate/20], 0
		for i := 1; i < len(start); i++ {
			if start[i-1] < 0 && start[i] >= 0 {
				crossings++
			}
		}
		if crossings <= last {
			t.Errorf("%v crosses zero %d times, and the material before it %d", material, crossings, last)
		}
		last = crossings
	}
}

func TestHardestHitsAreHeardAndNeverCutOffTheJingle(t *testing.T) {
	m, view := NewMixer(), &table.View{Scene: scenes.Default(), Winners: 1}
	m.Hear(view, []table.Event{{Kind: table.RoundEnded}}, 1)
	crowd := append(slices.Repeat([]table.Event{hit(scenes.Wood, 0, 11)}, 100), hit(scenes.Steel, 0, 20))
	for range 10 {
		m.Hear(view, crowd, 1)
	}
	for _, sound := range []assets.Sound{assets.SoundWin, assets.SoundSteel} {
		if !m.playing(sound) || len(m.voices) > maxVoices {
			t.Errorf("sound %d is not among the %d voices", sound, len(m.voices))
		}
	}
}

func (m *Mixer) playing(sound assets.Sound) bool {
	return slices.ContainsFunc(m.voices, func(v voice) bool { return &v.samples[0] == &bank[sound]()[0] })
}

func TestOnlyWinnersAndWatchersHearTheCheer(t *testing.T) {
	for mine, want := range map[table.SeatSet]assets.Sound{0b01: assets.SoundWin, 0b11: assets.SoundWin, 0: assets.SoundWin, 0b10: assets.SoundLose} {
		m := NewMixer()
		m.Hear(&table.View{Scene: scenes.Default(), Winners: 0b01}, []table.Event{{Kind: table.RoundEnded}}, mine)
		if !m.playing(want) || len(m.voices) != 1 {
			t.Errorf("seats %02b hear %d sounds; want just sound %d", mine, len(m.voices), want)
		}
	}
}

func TestCountdownTicksThreeTimes(t *testing.T) {
	m := NewMixer()
	for left := physics.Step(300); left >= 0; left-- {
		m.Hear(&table.View{Scene: scenes.Default(), Phase: table.Countdown, PhaseLeft: left}, nil, 0)
	}
	if len(m.voices) != 3 {
		t.Errorf("it ticked %d times", len(m.voices))
	}
}

func TestVolumeScalesDownToSilence(t *testing.T) {
	var peaks []float64
	for _, volume := range []float64{-1, 0.5, 1, 7} {
		m := NewMixer()
		m.SetVolume(volume)
		m.Play(assets.SoundClick)
		peaks = append(peaks, new(recording).take(m, 10).peak())
	}
	if peaks[0] != 0 || peaks[1] == 0 || peaks[1] >= peaks[2] || peaks[3] != peaks[2] {
		t.Errorf("peaks are %v", peaks)
	}
}

func TestSoundsEndAndFreeTheirVoices(t *testing.T) {
	m := NewMixer()
	m.Play(assets.SoundWin)
	new(recording).take(m, 4*physics.StepsPerSecond)
	if after := new(recording).take(m, 1); len(m.voices) > 0 || after.peak() > 0 {
		t.Errorf("%d voices remain, with a peak of %v", len(m.voices), after.peak())
	}
}

func TestWithNoDeviceTheGamePlaysOn(t *testing.T) {
	t.Setenv("PULSE_SERVER", "unix:"+t.TempDir()+"/none")
	t.Setenv("ALSA_CONFIG_PATH", os.DevNull)
	m := Open()
	defer m.Close()
	m.SetVolume(0) // on a system where those settings do not hide the speakers
	for range 1000 {
		m.Play(assets.SoundClick)
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	if len(m.voices) > maxVoices {
		t.Errorf("%d sounds wait for a device", len(m.voices))
	}
}
