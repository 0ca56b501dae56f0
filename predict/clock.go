package predict

import (
	"slices"
	"time"

	"topple/net/wire"
)

const (
	// A delay is taken as its usual value plus a margin for jitter. With slack, that is at most 50 ms.
	minMargin = 12 * time.Millisecond
	maxMargin = 40 * time.Millisecond
	// slack is how far ahead of its target the world may stay, which spares it from chasing noise.
	slack = 10 * time.Millisecond
	// An error up to maxSlewed is made up by running one part in slewParts fast or slow.
	maxSlewed = 50 * time.Millisecond
	slewParts = 50
	// shifted is a drop in delay too large for jitter: the relay has moved its clock.
	shifted = 500 * time.Millisecond

	// The usual delay comes from the latest few samples, and the margin from all that are kept.
	usualSamples = 9
	keptSamples  = 32
)

// clock tells which step is due. It never needs to know how a round trip divides into up and down: each
// sample is a delay plus the unknown difference between two clocks, and that sum is all it uses.
type clock struct {
	ahead    wire.Step // how far past the certain step the world may run
	up, down delay
	now      time.Duration
	offset   time.Duration // the world's time, less ours
	isSet    bool
}

func (c *clock) reset() { *c = clock{ahead: c.ahead, now: c.now} }

func (c *clock) measure(now time.Duration, pong wire.Pong) {
	up := pong.Arrived - pong.Sent
	if c.up.count > 0 && up < c.up.usual-shifted {
		c.reset()
	}
	c.up.add(up)
	c.down.add(now - pong.Arrived - pong.Held)
}

// target is the offset at which a packet sent during a step arrives just before that step's turn is
// sealed, or as near to it as the kept stops allow.
func (c *clock) target() time.Duration {
	furthest := -c.down.longest - wire.TurnLength + c.ahead.Time()
	return min(c.up.longest, furthest)
}

// advance steers towards the target, and returns the step that is due.
func (c *clock) advance(now time.Duration) wire.Step {
	slew, behind := (now-c.now)/slewParts, c.target()-c.offset
	switch {
	case !c.isSet || behind.Abs() > maxSlewed:
		c.offset, c.isSet = c.target(), true
	case behind > 0:
		c.offset += min(behind, slew)
	case -behind > slack:
		c.offset -= min(-behind-slack, slew)
	}
	c.now = now
	return wire.StepAt(now + c.offset)
}

// inputDelay is how much later than the world's own time a play must be scheduled to arrive in time.
func (c *clock) inputDelay() time.Duration { return c.up.longest - c.target() }

func (c *clock) sendStep() wire.Step { return wire.StepAt(c.now + c.offset + c.inputDelay()) }

func (c *clock) timeOf(step wire.Step) time.Duration { return step.Time() - c.offset }

func (c *clock) roundTrip() time.Duration { return max(0, c.up.middle+c.down.middle) }

// delay sums up the recent samples of one direction.
type delay struct {
	samples [keptSamples]time.Duration // newest first
	count   int
	usual   time.Duration // a low quantile, which a stall's burst of late samples does not move
	middle  time.Duration
	longest time.Duration // the most to expect
}

func (d *delay) add(sample time.Duration) {
	copy(d.samples[1:], d.samples[:])
	d.samples[0], d.count = sample, min(d.count+1, keptSamples)

	sorted := d.samples
	latest := sorted[:min(d.count, usualSamples)]
	slices.Sort(latest)
	d.usual, d.middle = latest[(len(latest)-1)/4], latest[len(latest)/2]

	margin := slices.Max(d.samples[:d.count]) - d.usual + minMargin
	if d.count < usualSamples { // too few to have shown the jitter
		margin += 2 * minMargin
	}
	d.longest = d.usual + min(margin, maxMargin)
}
