package screens

import (
	"topple/scenes"
	"topple/table"
)

// modes has the words for each mode.
var modes = [...]struct {
	title, about string
	// Those that play cups have more: what the countdown says to do, what the winner gets, what the
	// standings count, and the head of that column.
	goal, prize, unit, column string
}{
	scenes.Free:       {title: "Free play", about: "No clock and no limits. Knock it down, and build it again."},
	scenes.Demolition: {title: "Demolition", about: "Clear the gold in as few throws as you can."},
	scenes.Rush: {
		title: "Rush", about: "Race to topple the most blocks. A cup is five rounds.",
		goal: "Knock blocks off the plinths", prize: "the cup", unit: "point", column: "Cup",
	},
	scenes.Siege: {
		title: "Siege", about: "Two teams, two forts. Knock off their crowns. Best of three.",
		goal: "Knock off the other side's crowns", prize: "the siege", unit: "win", column: "Wins",
	},
}

var sideNames = [...]string{table.Left: "Left side", table.Right: "Right side"}

// playsCups reports whether a mode is a race of rivals against a clock.
func playsCups(mode scenes.Mode) bool { return mode == scenes.Rush || mode == scenes.Siege }
