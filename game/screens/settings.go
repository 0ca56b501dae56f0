package screens

import (
	"math"
	"slices"
	"strconv"

	"topple/assets"
	"topple/game/settings"
	"topple/game/shell"
	"topple/game/ui"
)

// The interface scales on offer, in percent.
var (
	scales      = []int{settings.MinScale, 88, 100, 112, settings.MaxScale}
	scaleLabels = []string{"75%", "88%", "100%", "112%", "125%"}
)

// settingsScreen saves each change as it is made.
type settingsScreen struct {
	shell.Widgets
	game *Game
	name nameField
	rows []func(u *ui.UI, row ui.Rect)
}

func newSettings(g *Game) *settingsScreen {
	s := &settingsScreen{game: g, name: newNameField(g)}
	s.rows = append(s.rows, s.name.draw, s.volume, s.scale, s.fullscreen, s.reducedMotion, s.prediction, newLinksRow(g).draw)
	return s
}

func (s *settingsScreen) Draw(a *shell.App) {
	u := a.UI
	page, header, back := u.Page("Settings", formWidth, ui.Stack(len(s.rows), ui.RowHeight, ui.Gap))
	if back {
		a.Pop(s)
	}
	for _, row := range s.rows {
		row(u, page.Row())
	}
	controls := ui.Button{Label: "Controls", Icon: ui.With(assets.IconGamepad)}
	if u.Button(header.CutRight(u.ButtonWidth(controls), 0), controls) {
		a.Push(&controlsScreen{})
	}
}

func (s *settingsScreen) volume(u *ui.UI, row ui.Rect) {
	was := s.game.Settings.Get().Volume
	track := u.Labelled(row, "Volume", "", formControl)
	u.Text(track.CutRight(5*ui.Grid, ui.Gap), strconv.Itoa(was)+"%", ui.Tag.In(ui.Muted).Right())
	volume := int(math.Round(100 * u.Slider(track, "Volume", float64(was)/100, 0.05)))
	if volume != was {
		s.game.Settings.Change(func(s *settings.Settings) { s.Volume = volume })
	}
	if volume/10 != was/10 {
		s.game.Sound.Play(assets.SoundWood)
	}
}

func (s *settingsScreen) scale(u *ui.UI, row ui.Rect) {
	was, _ := slices.BinarySearch(scales, s.game.Settings.Get().Scale) // a file may hold one in between
	if now := u.Choice(u.Labelled(row, "Interface scale", "", formControl), "Interface scale", scaleLabels, was); now != was {
		s.game.Settings.Change(func(s *settings.Settings) { s.Scale = scales[now] })
	}
}

func (s *settingsScreen) fullscreen(u *ui.UI, row ui.Rect) {
	if on := s.game.Settings.Get().Fullscreen; u.Toggle(row, "Fullscreen", "", on) {
		s.game.Settings.Change(func(s *settings.Settings) { s.Fullscreen = !on })
	}
}

func (s *settingsScreen) reducedMotion(u *ui.UI, row ui.Rect) {
	if on := s.game.Settings.Get().ReducedMotion; u.Toggle(row, "Reduced motion", "No shake, flashes or sliding menus.", on) {
		s.game.Settings.Change(func(s *settings.Settings) { s.ReducedMotion = !on })
	}
}

func (s *settingsScreen) prediction(u *ui.UI, row ui.Rect) {
	note := "Your throws show at once, however far away the table is."
	if s.game.currentTable() != nil {
		note = "Your throws show at once. A change counts from your next table."
	}
	if on := s.game.predicts(); u.Toggle(row, "Prediction", note, on) {
		s.game.options.Predict = nil
		s.game.Settings.Change(func(s *settings.Settings) { s.Predict = !on })
	}
}
