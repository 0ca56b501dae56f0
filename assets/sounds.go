package assets

import "math"

// SampleRate is the number of samples in a second of every sound.
const SampleRate = 48000

// A Sound is one of the game's noises.
type Sound int

// The sounds: first impacts, then the rest of play, then the interface.
const (
	SoundWood Sound = iota
	SoundStone
	SoundIce
	SoundGlass
	SoundGold
	SoundSteel
	SoundTable
	SoundRubber

	SoundThrow
	SoundShatter
	SoundBurst
	SoundScore
	SoundTreasure // gold, or a crown
	SoundPenalty

	SoundHover
	SoundClick
	SoundBack
	SoundRefuse
	SoundNotice
	SoundJoin
	SoundLeave
	SoundCount // each second of a countdown
	SoundGo
	SoundWave
	SoundStar
	SoundWin // the jingle that ends a round
	SoundLose

	// Sounds is the number of sounds.
	Sounds
)

// Samples synthesises the sound, in mono. It starts and ends in silence, and never leaves −1 to 1.
func (s Sound) Samples() []float32 {
	var t track
	recipes[s].play(&t)
	return t.finish(recipes[s].peak)
}

// Notes, in hertz.
const (
	noteC4 = 261.63
	noteE4 = 329.63
	noteG4 = 392.00
	noteA4 = 440.00
	noteC5 = 2 * noteC4
	noteD5 = 587.33
	noteE5 = 2 * noteE4
	noteG5 = 2 * noteG4
	noteC6 = 4 * noteC4
	noteE6 = 4 * noteE4
	noteG6 = 4 * noteG4
)

// Struck things ring in modes that die away, each at its own rate. A free bar's lie at 1, 2.76 and
// 5.40 times the lowest; a marimba's bars are carved to bring them to 1, 4 and 10.
var (
	woodModes    = []mode{{1, 1, 0.022}, {1.58, 0.6, 0.016}, {2.76, 0.55, 0.011}, {5.4, 0.25, 0.006}}
	stoneModes   = []mode{{1, 1, 0.028}, {2.3, 0.5, 0.014}, {6.1, 0.45, 0.008}, {11.3, 0.3, 0.004}}
	iceModes     = []mode{{1, 1, 0.02}, {1.47, 0.7, 0.025}, {2.76, 0.5, 0.014}}
	glassModes   = []mode{{1, 1, 0.07}, {2.32, 0.55, 0.045}, {4.25, 0.25, 0.02}}
	bellModes    = []mode{{1, 1, 0.16}, {2, 0.35, 0.11}, {2.76, 0.28, 0.07}, {5.4, 0.1, 0.03}}
	steelModes   = []mode{{1, 1, 0.06}, {2.41, 0.8, 0.09}, {3.93, 0.55, 0.06}, {6.7, 0.35, 0.03}}
	thudModes    = []mode{{1, 1, 0.05}, {1.9, 0.7, 0.032}, {3.4, 0.45, 0.018}, {6.2, 0.2, 0.009}}
	marimbaModes = []mode{{1, 1, 0.13}, {4, 0.25, 0.035}, {10, 0.05, 0.01}}
)

// recipes say how each sound is made, and how loud its loudest sample is.
var recipes = [Sounds]struct {
	peak float64
	play func(*track)
}{
	SoundWood:   {0.8, knock(620, woodModes, 3500)},
	SoundStone:  {0.8, knock(240, stoneModes, 2200)},
	SoundIce:    {0.55, knock(1750, iceModes, 7000)},
	SoundGlass:  {0.5, knock(2350, glassModes, 8000)},
	SoundGold:   {0.5, knock(1250, bellModes, 5000)},
	SoundSteel:  {0.7, knock(390, steelModes, 4000)},
	SoundTable:  {0.85, knock(125, thudModes, 900)},
	SoundRubber: {0.7, func(t *track) { t.glide(0, 170, 420, 0.055, 1) }},

	SoundThrow: {0.55, func(t *track) {
		t.glide(0, 380, 110, 0.03, 1)
		t.hiss(1500, 0.025, 0.05, 0.9)
	}},
	SoundShatter: {0.7, shatter},
	SoundBurst: {0.95, func(t *track) {
		t.glide(0, 150, 42, 0.16, 1)
		t.hiss(420, 0.002, 0.17, 4)
		t.hiss(3200, 0.001, 0.035, 0.9)
	}},
	SoundScore:    {0.3, tune(marimbaModes, 0, noteC5)},
	SoundTreasure: {0.45, tune(bellModes, 0.06, noteG5, noteC6, noteE6, noteG6)},
	SoundPenalty: {0.5, func(t *track) {
		for i, pitch := range [...]float64{233, 247, 165, 175} {
			t.strike(0.13*float64(i/2), pitch, []mode{{1, 1, 0.09}, {3, 0.5, 0.07}, {5, 0.25, 0.05}}, 1)
		}
	}},

	SoundHover:  {0.1, knock(1400, woodModes[:2], 4000)},
	SoundClick:  {0.35, tune(marimbaModes, 0.045, noteG4, noteD5)},
	SoundBack:   {0.3, tune(marimbaModes, 0.045, noteD5, noteG4)},
	SoundRefuse: {0.4, tune(thudModes, 0.09, 196, 165)},
	SoundNotice: {0.3, tune(bellModes, 0.09, noteE5, noteG5)},
	SoundJoin:   {0.4, tune(marimbaModes, 0.07, noteC5, noteE5, noteG5)},
	SoundLeave:  {0.3, tune(marimbaModes, 0.07, noteG5, noteE5, noteC5)},
	SoundCount:  {0.45, tune(marimbaModes, 0, noteG4)},
	SoundGo:     {0.6, tune(bellModes, 0.008, noteC5, noteG5, noteC6)},
	SoundWave:   {0.45, tune(marimbaModes, 0.06, noteC4, noteG4, noteC5, noteE5, noteG5)},
	SoundStar:   {0.45, tune(bellModes, 0.05, noteC6, noteG6)},
	SoundWin:    {0.65, jingle},
	SoundLose:   {0.45, tune(marimbaModes, 0.17, noteC5, noteA4, noteG4, noteE4, 0, noteC4)},
}

// knock is one hit: the modes of the thing, and a click as bright as the contact is hard.
func knock(pitch float64, modes []mode, brightness float64) func(*track) {
	return func(t *track) {
		t.strike(0, pitch, modes, 1)
		t.hiss(brightness, 0.0003, 0.004, 2)
	}
}

// tune strikes notes a beat apart, in seconds. A note of zero is a rest.
func tune(modes []mode, beat float64, notes ...float64) func(*track) {
	return func(t *track) {
		for i, note := range notes {
			t.strike(beat*float64(i), note, modes, 1)
		}
	}
}

func jingle(t *track) {
	const beat = 0.11
	tune(marimbaModes, beat, noteG4, noteC5, noteE5, noteG5, 0, noteE5, noteG5, 0, noteC6)(t)
	tune(marimbaModes, beat, noteC4, 0, 0, noteE4, 0, 0, noteG4, 0, noteC4)(t)
	for i, note := range [...]float64{noteE5, noteG5, noteC6, noteE6} {
		t.strike(8*beat+0.03*float64(i), note, []mode{{1, 1, 0.32}, {2, 0.3, 0.2}}, 0.45)
	}
}

func shatter(t *track) {
	t.hiss(7000, 0.0005, 0.04, 2)
	for i := range 16 {
		at := 0.3 * math.Pow(float64(i)/16, 1.7)
		t.strike(at, 1900+3200*chance(i, 1), glassModes[:2], 0.55*(1-2.4*at))
	}
}
