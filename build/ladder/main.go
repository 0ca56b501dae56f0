// Ladder measures Demolition's levels, and finds their three-star solutions.
//
//	go run ./build/ladder [-solve] [LEVEL...]
//
// For each level it prints how often the stored solution earns three stars from an unsteady hand, and
// how often random throws do. It fails if either misses its target. With -solve it first searches for
// a better solution wherever the stored one is missing or weak, and rewrites solutions.json. A LEVEL
// is a built-in level's name or a scene file, which is always solved and never stored. Everything is
// seeded, so the same levels give the same figures.
package main

import (
	"flag"
	"fmt"
	"log"
	"slices"
	"strings"

	"topple/scenes"
)

const (
	leastSteady = 0.5  // the share of unsteady tries in which a solution must still earn three stars
	goodEnough  = 0.7  // a stored solution as steady as this is not searched for again
	mostLucky   = 0.05 // the share of random tries that may earn three stars...
	easyLevels  = 3    // ...after this many levels

	steadyTries = 200
	luckyTries  = 1000
)

func main() {
	log.SetFlags(0)
	solve := flag.Bool("solve", false, "search for solutions, and store them (run this from the repository's root)")
	flag.Parse()
	if err := run(*solve, flag.Args()); err != nil {
		log.Fatal("ladder: ", err)
	}
}

func run(solve bool, names []string) error {
	levels, err := choose(names)
	if err != nil {
		return err
	}
	solutions, err := storedSolutions()
	if err != nil {
		return err
	}
	var missed []string
	fmt.Printf("%5s  %-16s %6s %3s %6s %8s %6s\n", "level", "name", "bodies", "par", "throws", "unsteady", "random")
	for _, scene := range levels {
		met, err := report(scene, solutions, solve)
		if err == nil && solve {
			err = store(solutions) // after each level, so that an interrupt loses little
		}
		if err != nil {
			return err
		}
		if !met {
			missed = append(missed, scene.Name)
		}
	}
	if missed != nil {
		return fmt.Errorf("these levels miss a target: %s", strings.Join(missed, ", "))
	}
	return nil
}

func choose(names []string) (levels []*scenes.Scene, err error) {
	if len(names) == 0 {
		return scenes.Ladder(), nil
	}
	for _, name := range names {
		scene, err := scenes.BuiltinOrFile(name)
		if err != nil {
			return nil, err
		}
		levels = append(levels, scene)
	}
	return levels, nil
}

// report prints one level's row, and returns whether it meets its targets.
func report(scene *scenes.Scene, solutions map[string]solution, solve bool) (bool, error) {
	l, err := newLevel(scene)
	if err != nil {
		return false, err
	}
	number := 1 + slices.Index(scenes.Ladder(), scene) // 0 for a file
	var best solution
	if number > 0 {
		best = solutions[scene.Name]
	}
	if (solve || number == 0) && (!l.play(best).won || l.steadiness(best) < goodEnough) {
		best = l.solve(best)
	}
	if number > 0 {
		solutions[scene.Name] = best
	}
	steady, lucky := l.steadiness(best), l.luck()
	fmt.Printf("%5d  %-16s %6d %3d %6d %7.0f%% %5.1f%%\n", number, scene.Name, len(scene.Bodies), scene.Par, len(best), 100*steady, 100*lucky)
	easy := number <= easyLevels // a level of one's own may be as easy as its maker likes
	return l.play(best).won && steady >= leastSteady && (easy || lucky < mostLucky), nil
}
