package screens

import (
	"slices"

	"topple/game/settings"
	"topple/scenes"
	"topple/table"
)

// openLevels is how many levels that have not been cleared can be played, so that no one level is a wall.
const openLevels = 3

// A ladder is a player's way through Demolition's levels, which count from 0.
type ladder struct {
	levels []*scenes.Scene
	bests  map[string]settings.Best
}

func (g *Game) ladder() ladder { return ladder{scenes.Ladder(), g.Settings.Get().Bests} }

func (l ladder) stars(level int) int { return min(max(l.bests[l.levels[level].Name].Stars, 0), 3) }

func (l ladder) totalStars() (total int) {
	for level := range l.levels {
		total += l.stars(level)
	}
	return total
}

func (l ladder) open(level int) bool {
	uncleared := 0
	for before := range level {
		if l.stars(before) == 0 {
			uncleared++
		}
	}
	return l.stars(level) > 0 || uncleared < openLevels
}

// next returns the first level that has not been cleared.
func (l ladder) next() (level int, ok bool) {
	for level := range l.levels {
		if l.stars(level) == 0 {
			return level, true
		}
	}
	return 0, false
}

// after returns the first open level after one.
func (l ladder) after(level int) (next int, ok bool) {
	for next = level + 1; next < len(l.levels); next++ {
		if l.open(next) {
			return next, true
		}
	}
	return 0, false
}

// levelOf returns where a scene is on the ladder, or -1.
func levelOf(scene *scenes.Scene) int { return slices.Index(scenes.Ladder(), scene) }

// recordClear saves a certain result, and reports whether it beat an earlier clear.
func (g *Game) recordClear(result table.Result) (improved bool) {
	if result.Mode != scenes.Demolition || result.Scene == "" || result.Stars == 0 {
		return false
	}
	now := settings.Best{Stars: result.Stars, Throws: result.Throws}
	before, cleared := g.Settings.Get().Bests[result.Scene]
	g.Settings.Change(func(s *settings.Settings) { s.Record(result.Scene, now) })
	return cleared && now.Beats(before)
}
