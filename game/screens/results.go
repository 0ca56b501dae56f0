package screens

import (
	"strconv"

	"topple/assets"
	"topple/game/input"
	"topple/game/paint"
	"topple/game/settings"
	"topple/game/shell"
	"topple/game/ui"
	"topple/scenes"
)

// Stars land one after another, from firstStar seconds after the results appear.
const firstStar, starEvery = 0.35, 0.3

// resultsScreen shows how a round ended. It opens only when that is certain, and closes when the table moves on.
type resultsScreen struct {
	table   *tableScreen
	outcome *outcome
	age     float64
	shot    bestShot
}

func (r *resultsScreen) Update(a *shell.App) {
	t := r.table
	for star := range r.outcome.Stars {
		if at := firstStar + starEvery*float64(star); r.age < at && at <= r.age+a.UI.Dt {
			a.Sound.Play(assets.SoundStar)
		}
	}
	r.age += a.UI.Dt
	switch {
	case !t.stillAt(r.outcome):
		a.Pop(r)
	case t.frame.Certain.Cup.Over:
		a.Replace(r, &podiumScreen{table: t, outcome: t.outcome()})
	case a.Input.Action(input.Menu).Pressed:
		t.showMenu()
	case retryPressed(a.Input):
		t.rebuild()
	}
}

func (r *resultsScreen) Draw(a *shell.App) {
	u, o := a.UI, r.outcome
	width := min(u.Bounds.W-2*ui.Space, 120*ui.Grid) - 2*ui.Padding
	shotWidth := ui.Grid * float64(int(width*0.54/ui.Grid))
	body := max(shotWidth*9/16+ui.Gap+ui.RowHeight, standingsHeight(o))
	inside := u.Card(u.Bounds.Centered(width+2*ui.Padding, 8*ui.Grid+body+ui.RowHeight+2*ui.Space+2*ui.Padding))
	heading, footer := inside.CutTop(8*ui.Grid, ui.Space), inside.CutBottom(ui.RowHeight, ui.Space)
	title, note := o.heading()
	u.Text(heading.CutTop(5*ui.Grid, 0), title, ui.Display.Centered())
	u.Text(heading.Move(0, ui.Gap/2), note, ui.Caption.Centered())
	r.shot.draw(r, inside.CutLeft(shotWidth, ui.Padding))
	if o.Mode == scenes.Demolition {
		r.drawStars(u, inside)
		r.drawWaysOn(footer)
	} else {
		drawStandings(u, inside, o, r.age)
		r.drawWait(u, footer)
		u.Resting = true // a late throw must not open the replay, and cost the player the next round
	}
}

func (r *resultsScreen) drawStars(u *ui.UI, area ui.Rect) {
	const star = 9 * ui.Grid
	area = area.Centered(area.W, star+ui.Padding+3*remarkHeight+ui.Gap)
	row := area.CutTop(star+ui.Gap, ui.Padding).Centered(ui.Stack(3, star, ui.Gap), star)
	for i := range 3 {
		place := row.Column(i, 3, ui.Gap).Move(0, ui.Gap*float64(1-2*(i%2)))
		u.Icon(place, assets.IconStar, star, ui.WellColor)
		if size := star * u.Scale * u.Pop(r.age-firstStar-starEvery*float64(i), starEvery); i < r.outcome.Stars && size > 0 {
			center := u.PxPoint(place.Center())
			u.Batch.Glow(center, size*0.9, paint.Gold.Fade(0.22))
			u.Batch.Turned(assets.IconStar.Sprite(star*u.Scale), center, size, size, 0, paint.Gold)
		}
	}
	r.drawRemarks(u, area)
}

const remarkHeight = 3.5 * ui.Grid

// drawRemarks says in up to three lines how the stars came about, and how they stand to the player's best.
func (r *resultsScreen) drawRemarks(u *ui.UI, area ui.Rect) {
	view := &r.outcome.View
	say := func(text string, font ui.Font) { u.Text(area.CutTop(remarkHeight, 0), text, font.Centered()) }
	say(count(view.Throws, "throw")+" · par "+strconv.Itoa(view.Scene.Par), ui.Large)
	if view.Stars == 0 {
		say(count(view.Standing.Gold, "gold block")+" left", ui.Body.In(ui.Muted))
	} else if view.Penalties > 0 {
		say(count(view.Penalties, "penalty block")+" fell", ui.Body.In(ui.Bad))
	}
	if best, cleared := r.table.game.Settings.Get().Bests[view.Scene.Name]; r.table.news.improved {
		say("New best!", ui.Strong.In(paint.Gold))
	} else if cleared && !view.Custom && best != (settings.Best{Stars: view.Stars, Throws: view.Throws}) {
		say("Best: "+count(best.Stars, "star")+" in "+count(best.Throws, "throw"), ui.Body.In(ui.Muted))
	}
}

// drawWaysOn draws what can follow a level. The first is what most players want.
func (r *resultsScreen) drawWaysOn(row ui.Rect) {
	t, g := r.table, r.table.game
	view := &r.outcome.View
	var ways []entry
	if next, ok := g.ladder().after(levelOf(view.Scene)); ok && t.leads() && view.Stars > 0 && !view.Custom {
		ways = append(ways, entry{"Next level", assets.IconPlay, func() {
			g.play(choice{mode: scenes.Demolition, scene: scenes.Ladder()[next]})
		}})
	}
	if t.mayRebuild() {
		ways = append(ways, entry{"Retry", assets.IconRetry, t.rebuild})
	}
	if t.leads() {
		ways = append(ways, entry{"Levels", assets.IconTower, t.chooseGame})
	}
	t.drawWays(row, ways, !t.leads() && (view.Stars > 0 || t.watching))
}

// drawWait counts down to the cup's next round, which comes by itself.
func (r *resultsScreen) drawWait(u *ui.UI, row ui.Rect) {
	view := &r.table.frame.View
	if !r.table.stillAt(r.outcome) { // the screen closes after this frame
		return
	}
	next := "Next round in "
	if view.LastRound {
		next = "Final standings in "
	}
	u.PointerOnly = true // Esc and Start do the same
	if u.Button(row.CutLeft(ui.RowHeight, ui.Space), r.table.menuButton(u)) {
		r.table.showMenu()
	}
	u.Progress(row.CutBottom(ui.Gap, 0), float64(view.PhaseAge)/float64(view.PhaseAge+view.PhaseLeft), paint.Accent)
	u.Text(row.Move(-(ui.RowHeight+ui.Space)/2, 0), next+strconv.Itoa(wholeSeconds(view.PhaseLeft)), ui.Strong.Centered())
}
