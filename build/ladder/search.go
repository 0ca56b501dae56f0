package main

import (
	"cmp"
	"math/rand/v2"
	"slices"

	"topple/physics"
	"topple/table"
)

const (
	guesses    = 600 // new throws tried at each place in a solution
	neighbours = 40  // variations tried in each round of polishing
	polishes   = 3
)

// search looks for the solution that does best from an unsteady hand, rather than for a fluke.
type search struct {
	*level
	random *rand.Rand
}

// solve adds the best next throw and polishes all so far, until that is good enough or par is spent.
// It returns the former solution if it finds nothing better.
func (l *level) solve(former solution) solution {
	s := search{l, rand.New(rand.NewPCG(3, 0))}
	var best solution
	for len(best) < l.scene.Par {
		best = s.polish(s.extend(best))
		if s.merit(best, 30) > 0.9 {
			break
		}
	}
	if len(former) > 0 && len(former) <= l.scene.Par {
		best = s.race([]solution{best, s.polish(former)}, 100)
	}
	// In a collapse even the very throws may be the unlucky try, and then a neighbour stands in.
	for range neighbours {
		if l.play(best).won {
			break
		}
		if near := l.shaken(best, 0.2, s.random); l.play(near).won {
			best = near
		}
	}
	return best
}

func (s search) extend(start solution) solution {
	var field []solution
	for range guesses {
		field = append(field, append(slices.Clone(start), s.guess(len(start))))
	}
	return s.race(field, 1)
}

// guess aims at one of the bodies, as a player would, or now and then anywhere.
func (s search) guess(turn int) table.Aim {
	aim := randomAim(s.random)
	body := s.scene.Bodies[s.random.IntN(len(s.scene.Bodies))]
	if body.Static {
		return aim
	}
	target := physics.Vec{X: body.X, Y: body.Y + either(s.random)/2}
	aim, _ = s.fresh.Launcher(0).Solve(aim.Height, s.scene.Stock[turn], target, aim.Power|0x80, s.random.IntN(4) == 0)
	return aim
}

func (s search) polish(best solution) solution {
	for range polishes {
		field := []solution{best}
		for range neighbours {
			near, i := slices.Clone(best), s.random.IntN(len(best))
			near[i] = s.shaken(best[i:i+1], 2.5, s.random)[0]
			near[i].Height = uint8(min(max(int(near[i].Height)+s.random.IntN(9)-4, 0), table.MaxHeight))
			field = append(field, near)
		}
		best = s.race([]solution{best, s.race(field, 3)}, 40)
	}
	return best
}

// race finds the best of a field by successive halving: all get a few tries, and the better quarter
// go on to more.
func (s search) race(field []solution, tries int) solution {
	type runner struct {
		throws solution
		merit  float64
	}
	runners := make([]runner, len(field))
	for i, throws := range field {
		runners[i].throws = throws
	}
	for ; len(runners) > 1; tries *= 2 {
		for i := range runners {
			runners[i].merit += float64(tries) * s.merit(runners[i].throws, tries)
		}
		slices.SortStableFunc(runners, func(a, b runner) int { return cmp.Compare(b.merit, a.merit) })
		runners = runners[:(len(runners)+3)/4]
	}
	return runners[0].throws
}

// merit returns the mean progress of some unsteady tries.
func (s search) merit(throws solution, tries int) (sum float64) {
	for range tries {
		sum += s.play(s.shaken(throws, 1, s.random)).progress
	}
	return sum / float64(tries)
}
