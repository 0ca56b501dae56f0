package screens

import (
	"strconv"

	"topple/physics"
	"topple/scenes"
	"topple/table"
)

// count gives a number with its noun: "1 throw", "2 throws".
func count(n int, thing string) string {
	if n != 1 {
		thing += "s"
	}
	return strconv.Itoa(n) + " " + thing
}

func outOf(what string, n, total int) string {
	return what + " " + strconv.Itoa(n) + " of " + strconv.Itoa(total)
}

// wholeSeconds rounds a wait up, as a countdown does.
func wholeSeconds(steps physics.Step) int {
	return int((max(steps, 0) + physics.StepsPerSecond - 1) / physics.StepsPerSecond)
}

func roundTitle(round int, view *table.View) string {
	return outOf("Round", round, view.Cup.Rounds) + " · " + view.Scene.Label()
}

// levelTitle names a scene, after its number if it is on the ladder.
func levelTitle(scene *scenes.Scene) string {
	if level := levelOf(scene); level >= 0 {
		return "Level " + strconv.Itoa(level+1) + " · " + scene.Label()
	}
	return scene.Label()
}
