package main

import (
	"math/rand/v2"

	"topple/physics"
	"topple/scenes"
	"topple/table"
)

const (
	// A player throws again when all has been still for half a second, or after patience at most.
	stillness = physics.StepsPerSecond / 2
	patience  = 6 * physics.StepsPerSecond

	// An unsteady hand is off by up to this much, either way.
	angleError = 1    // degrees
	powerError = 0.03 // of the throw's speed or of the whole range of speeds, whichever is more

	// Random throws go roughly towards the towers, which flatters them.
	lowestAngle, highestAngle = -20, 70
)

// level plays one scene again and again, by the game's own rules.
type level struct {
	scene        *scenes.Scene
	fresh, table *table.Table
}

func newLevel(scene *scenes.Scene) (*level, error) {
	fresh, err := table.NewRound(table.SetupFor(scenes.Demolition, scene, 1))
	if err != nil {
		return nil, err
	}
	for range physics.StepsPerSecond { // nobody throws at once, and the towers go to sleep meanwhile
		fresh.Feed()
	}
	return &level{scene: scene, fresh: fresh, table: table.New(0)}, nil
}

type outcome struct {
	won      bool    // three stars
	progress float64 // leads a search towards that; 1 is a win
}

func (l *level) play(throws solution) outcome {
	l.table.CopyFrom(l.fresh)
	round := &l.table.State.Round
	for i, aim := range throws[:min(len(throws), l.scene.Par)] {
		if round.Phase == table.Playing && round.Penalties == 0 {
			l.throw(aim, l.scene.Stock[i])
		}
	}
	for round.Phase == table.Settling {
		l.table.Feed()
	}
	if round.Stars == 3 {
		return outcome{won: true, progress: 1}
	}
	before, after := l.fresh.State.Round.Standing, round.Standing
	gold, blocks := 1-float64(after.Gold)/float64(before.Gold), 1-float64(after.Scoring)/float64(max(before.Scoring, 1))
	return outcome{progress: (0.5*gold + 0.05*blocks) / float64(1+9*round.Penalties)}
}

func (l *level) throw(aim table.Aim, ball scenes.BallKind) {
	round := &l.table.State.Round
	reload := physics.Step(l.scene.Rules.Demolition.Reload * physics.StepsPerSecond)
	l.table.Feed(table.Input{Aim: aim, Ball: ball})
	for waited := physics.Step(1); round.Phase == table.Playing; waited++ {
		if waited > reload && (round.Quiet >= stillness || waited >= patience) {
			return
		}
		l.table.Feed()
	}
}

// steadiness returns the share of tries in which an unsteady hand wins with a solution. The search
// never sees these errors.
func (l *level) steadiness(throws solution) float64 {
	random := rand.New(rand.NewPCG(1, 0))
	return l.shareWon(steadyTries, func() solution { return l.shaken(throws, 1, random) })
}

// luck returns the share of tries that random throws win.
func (l *level) luck() float64 {
	random := rand.New(rand.NewPCG(2, 0))
	return l.shareWon(luckyTries, func() (throws solution) {
		for range l.scene.Par {
			throws = append(throws, randomAim(random))
		}
		return throws
	})
}

func (l *level) shareWon(tries int, next func() solution) float64 {
	won := 0
	for range tries {
		if l.play(next()).won {
			won++
		}
	}
	return float64(won) / float64(tries)
}

// shaken returns throws with errors of up to so many times an unsteady hand's.
func (l *level) shaken(throws solution, times float32, random *rand.Rand) (shaken solution) {
	rules := &l.scene.Rules
	for _, aim := range throws {
		speed := aim.Share() + rules.MinSpeed/(rules.MaxSpeed-rules.MinSpeed) // in ranges of speed
		degrees := aim.Degrees() + physics.Mul(either(random), times*angleError)
		share := aim.Share() + physics.Mul(either(random), times*powerError*max(speed, 1))
		shaken = append(shaken, table.AimOf(degrees, share, aim.Height))
	}
	return shaken
}

// either returns a number from −1 to 1.
func either(random *rand.Rand) float32 { return float32(random.IntN(2001)-1000) / 1000 }

func randomAim(random *rand.Rand) table.Aim {
	degrees := lowestAngle + physics.Mul(random.Float32(), highestAngle-lowestAngle)
	return table.AimOf(degrees, random.Float32(), uint8(random.IntN(table.MaxHeight+1)))
}
