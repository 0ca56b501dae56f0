package replay

import (
	"errors"
	"fmt"
	"slices"
	"sort"

	"topple/physics"
	"topple/table"
)

// work stands for the time that stepping takes, since no clock may be read here. One unit is about what
// a contact costs in a step: a tenth of a microsecond.
type work int64

const (
	// stopEvery bounds a seek, at about 10 ms.
	stopEvery work = 100_000
	// stopsBytes bounds the memory of a round's stops. Past it they are thinned, and seeks slow down.
	stopsBytes = 96 << 20

	// A replay may ask for freeWork, and workPerThrow for each throw: enough for four idle hours beside
	// a pendulum, and for each ball to keep a thousand blocks falling for five seconds. In a larger scene
	// a ball can keep them all falling, so it earns workPerBody for each.
	freeWork, workPerThrow, workPerBody work = 50_000_000, 1_000_000, 1_500

	// weighEvery is how often the cost of a step is estimated. It is also how much one Advance runs.
	weighEvery = 6
)

// Why a replay that could be read is not to be trusted, for errors.Is.
var (
	ErrMismatch = errors.New("the replay does not match its checksum")
	ErrTooHeavy = errors.New("the replay asks for far more computing than its throws explain")
)

// Guide is what a Survey has found so far. It never changes, so any goroutine may use it.
type Guide struct {
	// Reached is how far the Survey has come, and Done whether it goes no further.
	Reached physics.Step
	Done    bool
	// Err is the first thing that was wrong. After ErrMismatch the Survey goes on.
	Err error
	// Sum is the checksum at the last check that it passed.
	Sum uint64
	// Shots are the throws that won or lost points, in the order that they first did.
	Shots []Shot

	stops []*table.Table // in order, from step 0
}

func (g *Guide) stopBefore(step physics.Step) *table.Table {
	return g.stops[sort.Search(len(g.stops), func(i int) bool { return g.stops[i].Step() > step })-1]
}

// Survey runs through a round once, to check it, score its shots and leave stops for seeking.
type Survey struct {
	player *Player
	found  Guide
	checks []Check // those that lie ahead
	shots  shotBook

	allowance work // what is left
	perThrow  work
	spacing   work // between stops
	sinceStop work
	stopSizes []int // in bytes
}

// NewSurvey returns a Survey at a round's start.
func NewSurvey(round Round) (*Survey, error) {
	player, err := NewPlayer(round)
	if err != nil {
		return nil, err
	}
	s := &Survey{player: player, checks: round.Checks, allowance: freeWork, spacing: stopEvery}
	s.perThrow = max(workPerThrow, workPerBody*work(len(player.Table.Scene().Bodies)))
	s.shots.balls = map[physics.BodyID]thrownBall{}
	s.keepStop()
	s.check()
	return s, nil
}

// Advance runs a few steps, and reports whether there are more.
func (s *Survey) Advance() bool {
	for i := 0; i < weighEvery && !s.found.Done; i++ {
		first := s.player.next
		s.player.Advance()
		s.allowance += s.perThrow * work(s.shots.follow(s.player, first))
		s.check()
	}
	s.pay(weighEvery * weigh(s.player.Table.World))
	return !s.found.Done
}

// Reached returns how far the Survey has come.
func (s *Survey) Reached() physics.Step { return s.found.Reached }

// Guide returns what has been found so far.
func (s *Survey) Guide() *Guide {
	guide := s.found
	guide.Shots, guide.stops = slices.Clone(s.shots.scoring), slices.Clone(guide.stops)
	return &guide
}

func (s *Survey) check() {
	s.found.Reached = s.player.Step()
	if check := s.checks[0]; check.Step == s.found.Reached {
		s.found.Sum, s.checks = s.player.Table.RoundChecksum(), s.checks[1:]
		s.found.Done = len(s.checks) == 0
		if s.found.Sum != check.Sum && s.found.Err == nil {
			s.found.Err = fmt.Errorf("%w at %s, so what it shows is not what happened", ErrMismatch, Clock(check.Step))
		}
	}
}

func (s *Survey) pay(cost work) {
	if s.allowance -= cost; s.allowance < 0 && !s.found.Done {
		s.found.Done, s.found.Err = true, fmt.Errorf("%w, and was stopped at %s", ErrTooHeavy, Clock(s.found.Reached))
	}
	if s.sinceStop += cost; s.sinceStop >= s.spacing {
		s.keepStop()
	}
}

// weigh estimates the cost of a step of the world as it is now.
func weigh(world *physics.World) work {
	const perStep, perAwake, sleepersPerUnit = 8, 3, 8
	bodies, cost := work(0), work(perStep)
	for body := range world.Bodies() {
		if bodies++; !body.Static && !body.Asleep {
			cost += perAwake
		}
	}
	for range world.Touching() {
		cost++
	}
	for range world.Joints() {
		cost++
	}
	return cost + bodies/sleepersPerUnit
}

func (s *Survey) keepStop() {
	// A table takes about twice its snapshot, and a little more for its seats.
	const fixedBytes = 4 << 10
	t := s.player.Table
	s.found.stops = append(s.found.stops, t.Clone())
	s.stopSizes = append(s.stopSizes, fixedBytes+2*len(t.World.Snapshot()))
	s.sinceStop = 0
	total := 0
	for _, size := range s.stopSizes {
		total += size
	}
	if total > stopsBytes {
		s.found.stops, s.stopSizes, s.spacing = everyOther(s.found.stops), everyOther(s.stopSizes), 2*s.spacing
	}
}

func everyOther[T any](list []T) (kept []T) {
	for i := 0; i < len(list); i += 2 {
		kept = append(kept, list[i])
	}
	return kept
}

// Clock writes a step as minutes and seconds, after hours if there are any.
func Clock(step physics.Step) string {
	seconds := int(step / second)
	if seconds >= 3600 {
		return fmt.Sprintf("%d:%02d:%02d", seconds/3600, seconds/60%60, seconds%60)
	}
	return fmt.Sprintf("%d:%02d", seconds/60, seconds%60)
}
