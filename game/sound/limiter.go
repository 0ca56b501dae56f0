package sound

import (
	"math"

	"topple/assets"
)

const (
	// ceiling is the loudest sample that leaves the limiter.
	ceiling = 0.9
	// blockSamples is how far the limiter looks ahead: 2 ms.
	blockSamples = assets.SampleRate / 500
	// release is how far the limiter lets go in each block: most of the way in a quarter second.
	release = 4.0 * blockSamples / assets.SampleRate
)

// A block is a stretch of samples for the left and right ears.
type block [blockSamples][2]float64

// room is the most gain that keeps the block under the ceiling.
func (b *block) room() float64 {
	peak := ceiling
	for _, ears := range b {
		peak = max(peak, math.Abs(ears[0]), math.Abs(ears[1]))
	}
	return ceiling / peak
}

// A limiter keeps sound under the ceiling without flattening it. It holds back one block, so it has
// turned smoothly down by the time that a peak comes out.
type limiter struct {
	held, out block
	gain      float64 // at the start of the held block
}

// pass takes in a block, and returns the one before, good until the next call.
func (l *limiter) pass(next block) [][2]float64 {
	goal := min(l.gain+(1-l.gain)*release, l.held.room(), next.room())
	for i, ears := range l.held {
		gain := l.gain + (goal-l.gain)*float64(i)/blockSamples
		l.out[i] = [2]float64{ears[0] * gain, ears[1] * gain}
	}
	l.held, l.gain = next, goal
	return l.out[:]
}
