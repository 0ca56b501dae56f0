package assets

import (
	"math"
	"math/cmplx"
)

// A track is a sound being built up. Times are in seconds and pitches in hertz.
type track []float64

// A mode is one way in which a thing rings: its pitch as a multiple of the lowest, its strength, and
// the time in which it dies to 1/e.
type mode struct{ ratio, gain, decay float64 }

// audible is how many decay times a sound lasts. It is 52 dB down by then.
const audible = 6

// span returns a stretch of the track, which grows to hold it.
func (t *track) span(at, seconds float64) []float64 {
	from, to := int(at*SampleRate), int((at+seconds)*SampleRate)
	if to > len(*t) {
		*t = append(*t, make([]float64, to-len(*t))...)
	}
	return (*t)[from:to]
}

// strike adds modes that start together.
func (t *track) strike(at, pitch float64, modes []mode, gain float64) {
	for _, m := range modes {
		// A dying sine is a point that spirals inwards, at one multiplication a sample.
		point := complex(gain*m.gain, 0)
		spiral := cmplx.Exp(complex(-1/m.decay, 2*math.Pi*pitch*m.ratio) / SampleRate)
		span := t.span(at, audible*m.decay)
		for i := range span {
			span[i] += imag(point)
			point *= spiral
		}
	}
}

// glide adds a dying tone that slides from one pitch towards another.
func (t *track) glide(at, from, to, decay, gain float64) {
	phase, span := 0.0, t.span(at, audible*decay)
	for i := range span {
		left := math.Exp(-float64(i) / SampleRate / decay)
		span[i] += gain * left * math.Sin(phase)
		phase += 2 * math.Pi * (to + (from-to)*left) / SampleRate
	}
}

// hiss adds noise, dulled above a pitch, that swells from the start over the attack and then dies.
func (t *track) hiss(cutoff, attack, decay, gain float64) {
	follow := 1 - math.Exp(-2*math.Pi*cutoff/SampleRate)
	once, twice, span := 0.0, 0.0, t.span(0, attack+audible*decay)
	for i := range span {
		once += follow * (2*chance(i, int(cutoff)) - 1 - once)
		twice += follow * (once - twice)
		age := float64(i) / SampleRate
		span[i] += gain * twice * min(age/attack, math.Exp((attack-age)/decay))
	}
}

// finish scales the track to a peak, and fades its very end so that it stops without a click.
func (t *track) finish(peak float64) []float32 {
	const fade = SampleRate / 200
	loudest := 0.0
	for _, v := range *t {
		loudest = max(loudest, math.Abs(v))
	}
	samples := make([]float32, len(*t))
	for i, v := range *t {
		samples[i] = float32(v * peak / loudest * clamp(float64(len(*t)-1-i)/fade))
	}
	return samples
}
