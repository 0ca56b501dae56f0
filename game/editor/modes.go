package editor

import (
	"fmt"
	"slices"

	"topple/scenes"
)

const (
	// rushBlocks is the fewest that leave something for a second throw to score.
	rushBlocks = 10
	// chosenBalls is how many of Demolition's balls a maker chooses. Any more are wooden.
	chosenBalls = 5
	// spareBalls lets a player earn two stars, or one.
	spareBalls = 2
	// maxStock is the most balls that a scene holds.
	maxStock = 30
)

// Needs says what a scene must be given to suit a mode that it does not.
func Needs(scene *scenes.Scene, mode scenes.Mode) string {
	switch {
	case scene.Suits(mode):
		return ""
	case mode == scenes.Rush:
		return fmt.Sprintf("Needs %d blocks on plinths", rushBlocks)
	case mode == scenes.Siege && !has(scene, scenes.Crown):
		return "Needs a crown on each side"
	case mode == scenes.Siege:
		return "Needs equal crowns a side"
	case !has(scene, scenes.Gold):
		return "Needs a gold block"
	}
	return "Clear its gold in Test first"
}

// fitModes lists the modes that suit a scene, and gives it the teams, stock and par that they need.
func (t *Tower) fitModes(scene *scenes.Scene) {
	if blocksOnPlinths(scene) >= rushBlocks {
		scene.Modes = append(scene.Modes, scenes.Rush)
	}
	if middle := t.Middle(); crownsAreFair(scene, middle) {
		scene.Modes = append(scene.Modes, scenes.Siege)
		for i, body := range scene.Bodies {
			scene.Bodies[i].Team = teamOf(body, middle)
		}
	}
	scene.Par, scene.Stock = t.Par(), t.Balls()
	if scene.Par > 0 {
		scene.Modes = append(scene.Modes, scenes.Demolition)
		scene.Stock = padded(scene.Stock, stockFor(scene.Par))
	}
}

func stockFor(par int) int { return min(par+spareBalls, maxStock) }

// chosenOf returns a scene's stock without the wooden balls that fitModes added for its par, so that
// they go when the par improves.
func chosenOf(scene *scenes.Scene) []scenes.BallKind {
	balls := scene.Stock
	if len(balls) == stockFor(scene.Par) && scene.Suits(scenes.Demolition) {
		for len(balls) > 0 && balls[len(balls)-1] == scenes.Wooden {
			balls = balls[:len(balls)-1]
		}
	}
	return padded(balls, chosenBalls)
}

// blocksOnPlinths counts those that score without having to leave the table.
func blocksOnPlinths(scene *scenes.Scene) (count int) {
	for i, line := range scene.FallLines() {
		if body := scene.Bodies[i]; !body.Static && body.Points > 0 && line > 0 {
			count++
		}
	}
	return count
}

func crownsAreFair(scene *scenes.Scene, middle float32) bool {
	var crowns [scenes.RightTeam + 1]int
	for _, body := range scene.Bodies {
		if body.Material == scenes.Crown && !body.Static {
			crowns[teamOf(body, middle)]++
		}
	}
	return crowns[scenes.LeftTeam] > 0 && crowns[scenes.LeftTeam] == crowns[scenes.RightTeam]
}

// teamOf gives a fort all that is wholly on its side. The table and the fixed props stop every ball.
func teamOf(body scenes.Body, middle float32) scenes.Team {
	switch bounds := body.Bounds(); {
	case body.Static && body.Material != scenes.Plinth:
	case bounds.Right <= middle+touch:
		return scenes.LeftTeam
	case bounds.Left >= middle-touch:
		return scenes.RightTeam
	}
	return scenes.NoTeam
}

func has(scene *scenes.Scene, material scenes.Material) bool {
	return slices.ContainsFunc(scene.Bodies, func(b scenes.Body) bool { return b.Material == material && !b.Static })
}

// Balls returns the first balls of Demolition, in the order thrown. The caller must not change them.
func (t *Tower) Balls() []scenes.BallKind { return t.history[t.now].balls }

// SetBall changes one of the Balls.
func (t *Tower) SetBall(i int, kind scenes.BallKind) {
	if balls := slices.Clone(t.Balls()); balls[i] != kind {
		balls[i] = kind
		t.record(moment{t.Title(), &layout{pieces: t.Pieces(), balls: balls}})
	}
}

// padded returns at least count balls: the given ones, and then wooden ones.
func padded(balls []scenes.BallKind, count int) []scenes.BallKind {
	all := make([]scenes.BallKind, max(count, len(balls)))
	copy(all, balls)
	return all
}

// Trial returns the round in which a maker tests the tower. With gold that is Demolition itself,
// with as many balls as a scene holds, so that any par set in it can be matched.
func (t *Tower) Trial() (scenes.Mode, *scenes.Scene) {
	scene := t.Scene().Clone()
	if !has(scene, scenes.Gold) {
		return scenes.Free, scene
	}
	scene.Modes, scene.Stock, scene.Par = []scenes.Mode{scenes.Demolition}, padded(t.Balls(), maxStock), maxStock
	return scenes.Demolition, scene
}

// Par returns the throws of the maker's best clear of the tower as it is now, or 0.
func (t *Tower) Par() int { return t.history[t.now].par }

// Cleared takes note that all the gold fell in a Trial, and reports whether that set the par. A clear
// counts if it would earn three stars: it took a throw, and spared the penalty blocks.
func (t *Tower) Cleared(throws, penalties int) bool {
	if throws < 1 || throws > maxStock || penalties > 0 || t.Par() > 0 && throws >= t.Par() || !has(t.Scene(), scenes.Gold) {
		return false
	}
	t.history[t.now].par, t.scene = throws, nil
	return true
}
