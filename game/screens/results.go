package screens

import (
	"slices"
	"strconv"

	"topple/assets"
	"topple/game/input"
	"topple/game/paint"
	"topple/game/settings"
	"topple/game/shell"
	"topple/game/ui"
	"topple/scenes"
	"topple/table"
)

// Stars land one after another, from firstStar seconds after the results appear.
const firstStar, starEvery = 0.35, 0.3

// resultsScreen shows how a round ended. It opens only when that is certain, and closes when the table moves on.
type resultsScreen struct {
	table *tableScreen
	round table.RoundID
	age   float64
	shot  bestShot
}

func (r *resultsScreen) Update(a *shell.App) {
	t := r.table
	for star := range t.frame.Certain.Round.Stars {
		if at := firstStar + starEvery*float64(star); r.age < at && at <= r.age+a.UI.Dt {
			a.Sound.Play(assets.SoundStar)
		}
	}
	r.age += a.UI.Dt
	switch {
	case t.frame.View.Round != r.round:
		a.Pop(r)
	case t.frame.Certain.Cup.Over:
		a.Replace(r, &podiumScreen{table: t, round: r.round})
	case a.Input.Action(input.Menu).Pressed:
		a.Push(&pauseScreen{table: t})
	case retryPressed(a.Input):
		t.rebuild()
	}
}

func (r *resultsScreen) Draw(a *shell.App) {
	u, t := a.UI, r.table
	view := &t.frame.View
	if view.Round != r.round {
		return
	}
	width := min(u.Bounds.W-2*ui.Space, 120*ui.Grid) - 2*ui.Padding
	shotWidth := ui.Grid * float64(int(width*0.54/ui.Grid))
	body := max(shotWidth*9/16+ui.Gap+ui.RowHeight, standingsHeight(view))
	inside := u.Card(u.Bounds.Centered(width+2*ui.Padding, 8*ui.Grid+body+ui.RowHeight+2*ui.Space+2*ui.Padding))
	heading, footer := inside.CutTop(8*ui.Grid, ui.Space), inside.CutBottom(ui.RowHeight, ui.Space)
	title, note := r.heading()
	u.Text(heading.CutTop(5*ui.Grid, 0), title, ui.Display.Centered())
	u.Text(heading.Move(0, ui.Gap/2), note, ui.Caption.Centered())
	r.shot.draw(r, inside.CutLeft(shotWidth, ui.Padding))
	if view.Mode == scenes.Demolition {
		r.drawStars(u, inside)
		r.drawWaysOn(footer)
	} else {
		r.drawStandings(u, inside)
		r.drawWait(u, footer)
	}
}

func (r *resultsScreen) heading() (title, note string) {
	view := &r.table.frame.View
	if view.Mode != scenes.Demolition {
		return r.table.verdict(view.Winners, "the round"), outOf("Round", view.Cup.Played, view.Cup.Rounds) + " · " + view.Scene.Label()
	}
	if note = view.Scene.Label(); levelOf(view.Scene) >= 0 {
		note = "Level " + strconv.Itoa(levelOf(view.Scene)+1) + " · " + note
	}
	return [...]string{"Out of balls", "Cleared", "Well cleared!", "Perfect!"}[view.Stars], note
}

// verdict says who has won something.
func (t *tableScreen) verdict(winners table.SeatSet, what string) string {
	view := &t.frame.View
	first := slices.IndexFunc(view.Standings, func(p table.Placing) bool { return winners.Has(p.Seat) })
	if first < 0 || winners == t.seated() && winners.Count() > 1 {
		return "A draw"
	}
	switch winner := &view.Seats[view.Standings[first].Seat]; {
	case winners == t.mine() && winners.Count() == 1:
		return "You win " + what + "!"
	case winners.Count() == 1:
		return winner.Name + " wins " + what
	case view.Mode != scenes.Siege:
		return "A shared win"
	case winners&t.mine() == t.mine() && t.mine() != 0:
		return "Your side wins " + what + "!"
	default:
		return [...]string{table.Left: "Left", table.Right: "Right"}[winner.Lane.Side()] + " side wins " + what
	}
}

func (r *resultsScreen) drawStars(u *ui.UI, area ui.Rect) {
	const star, line = 9 * ui.Grid, 3.5 * ui.Grid
	view := &r.table.frame.View
	area = area.Centered(area.W, star+ui.Padding+3*line+ui.Gap)
	row := area.CutTop(star+ui.Gap, ui.Padding).Centered(ui.Stack(3, star, ui.Gap), star)
	for i := range 3 {
		place := row.Column(i, 3, ui.Gap).Move(0, ui.Gap*float64(1-2*(i%2)))
		u.Icon(place, assets.IconStar, star, ui.WellColor)
		if size := star * u.Scale * u.Pop(r.age-firstStar-starEvery*float64(i), starEvery); i < view.Stars && size > 0 {
			center := u.PxPoint(place.Center())
			u.Batch.Glow(center, size*0.9, paint.Gold.Fade(0.22))
			u.Batch.Turned(assets.IconStar.Sprite(star*u.Scale), center, size, size, 0, paint.Gold)
		}
	}
	u.Text(area.CutTop(line, 0), count(view.Throws, "throw")+" · par "+strconv.Itoa(view.Scene.Par), ui.Large.Centered())
	if view.Stars == 0 {
		u.Text(area.CutTop(line, 0), count(view.Standing.Gold, "gold block")+" left", ui.Body.In(ui.Muted).Centered())
	} else if view.Penalties > 0 {
		u.Text(area.CutTop(line, 0), count(view.Penalties, "penalty block")+" fell", ui.Body.In(ui.Bad).Centered())
	}
	if best, cleared := r.table.game.Settings.Get().Bests[view.Scene.Name]; r.table.news.improved {
		u.Text(area.CutTop(line, 0), "New best!", ui.Strong.In(paint.Gold).Centered())
	} else if cleared && !view.Custom && best != (settings.Best{Stars: view.Stars, Throws: view.Throws}) {
		u.Text(area.CutTop(line, 0), "Best: "+count(best.Stars, "star")+" in "+count(best.Throws, "throw"), ui.Body.In(ui.Muted).Centered())
	}
}

func count(n int, thing string) string {
	if n != 1 {
		thing += "s"
	}
	return strconv.Itoa(n) + " " + thing
}

// drawWaysOn draws what can follow a level. The first is what most players want.
func (r *resultsScreen) drawWaysOn(row ui.Rect) {
	t, g := r.table, r.table.game
	view := &t.frame.View
	var ways []entry
	if next, ok := g.ladder().after(levelOf(view.Scene)); ok && t.leads() && view.Stars > 0 && !view.Custom {
		ways = append(ways, entry{"Next level", assets.IconPlay, func() {
			t.session.Play(table.Start(scenes.Demolition, scenes.Ladder()[next].Name))
		}})
	}
	if t.mayRebuild() {
		ways = append(ways, entry{"Retry", assets.IconRetry, t.rebuild})
	}
	if t.leads() {
		ways = append(ways, entry{"Levels", assets.IconTower, t.chooseGame})
	}
	t.drawWays(row, ways)
}

// drawWays draws a row of ways on, and then the way out.
func (t *tableScreen) drawWays(row ui.Rect, ways []entry) {
	u := t.game.UI
	ways = append(ways, entry{"Leave", assets.IconClose, t.leave})
	row = row.Centered(ui.Stack(len(ways), 38*ui.Grid, ui.Gap), row.H)
	for i, way := range ways {
		button := way.button()
		button.Primary = i == 0 && len(ways) > 1
		if u.Button(row.Column(i, len(ways), ui.Gap), button) && !t.game.Deaf() {
			way.do()
		}
	}
}

// drawWait counts down to the cup's next round, which comes by itself.
func (r *resultsScreen) drawWait(u *ui.UI, row ui.Rect) {
	view := &r.table.frame.View
	next := "Next round in "
	if view.Cup.Played >= view.Cup.Rounds || max(view.Cup.Wins[table.Left], view.Cup.Wins[table.Right]) > view.Cup.Rounds/2 {
		next = "Final standings in "
	}
	u.Progress(row.CutBottom(ui.Gap, 0), float64(view.PhaseAge)/float64(view.PhaseAge+view.PhaseLeft), paint.Accent)
	u.Text(row, next+strconv.Itoa(wholeSeconds(view.PhaseLeft)), ui.Strong.Centered())
}

// rank is a player's place. Of two teams, the one that is not first is second, however large the other.
func rank(view *table.View, place table.Placing) int {
	if view.Mode == scenes.Siege {
		return min(place.Place, 2)
	}
	return place.Place
}

const standingsHead = 3 * ui.Grid

func standingsRow(view *table.View) float64 {
	if len(view.Standings) > 5 {
		return 3.75 * ui.Grid
	}
	return ui.RowHeight
}

func standingsHeight(view *table.View) float64 {
	if view.Mode == scenes.Demolition {
		return 0
	}
	return standingsHead + ui.Stack(len(view.Standings), standingsRow(view), ui.Gap/2)
}

// drawStandings lists the cup's order, with what each scored in this round.
func (r *resultsScreen) drawStandings(u *ui.UI, area ui.Rect) {
	const number = 7 * ui.Grid
	t := r.table
	view := &t.frame.View
	head := area.CutTop(standingsHead, 0).Pad(1.5*ui.Grid, 0)
	u.Text(head.CutRight(number, 0), map[bool]string{false: "Cup", true: "Wins"}[view.Mode == scenes.Siege], ui.Caption.Right())
	u.Text(head.CutRight(number, 0), "Score", ui.Caption.Right())
	for i, place := range view.Standings {
		arrived := u.Arrive(r.age-0.06*float64(i), 0.3)
		row := area.CutTop(standingsRow(view), ui.Gap/2).Move((1-arrived)*ui.Padding, 0)
		u.Batch.PushTint(paint.White.Fade(arrived))
		if u.Well(row); t.mine().Has(place.Seat) {
			u.Outline(row, ui.ControlRadius, 2, paint.Players[place.Seat].Color)
		}
		row = row.Pad(1.5*ui.Grid, 0)
		u.Text(row.CutLeft(1.5*ui.Grid, ui.Gap), strconv.Itoa(rank(view, place)), ui.Tag.In(ui.Muted))
		size := min(badgeSize, row.H-ui.Gap)
		u.Badge(row.CutLeft(size, ui.Gap), paint.Players[place.Seat], size)
		u.Text(row.CutRight(number, 0), strconv.Itoa(place.Points), ui.Strong.Right())
		score := ui.Body.In(ui.Muted)
		if view.Winners.Has(place.Seat) {
			score = ui.Strong.In(paint.Gold)
		}
		u.Text(row.CutRight(5*ui.Grid, 0), strconv.Itoa(view.Seats[place.Seat].Score), score.Right())
		u.Text(row, view.Seats[place.Seat].Name, ui.Strong)
		u.Batch.Pop()
	}
}
