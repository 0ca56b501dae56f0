package shell

import (
	"topple/assets"
	"topple/game/input"
	"topple/game/paint"
	"topple/game/ui"
)

// A Dialog is a Screen that tells or asks something, and closes when it is answered.
type Dialog struct {
	Widgets
	Title, Text string
	Icon        assets.Icon
	// Field, if it is set, draws a row between the text and the answers.
	Field func(u *ui.UI, row ui.Rect)
	// Answers go from left to right. The first is the primary one, and going back chooses the last.
	Answers []Answer
	// Cautious makes the last answer the primary one, where the first cannot be taken back.
	Cautious bool
	// Sudden is for one that breaks into play, when the next press is more likely a throw than an answer.
	Sudden bool
}

// deafSeconds is how long it takes to stop throwing.
const deafSeconds = 0.5

// Deaf reports whether a screen that broke into play is too new for keys and gamepads to work its
// buttons. The mouse must first be on one, so it always counts.
func (a *App) Deaf() bool { return a.Age() < deafSeconds && a.Input.Last != input.Mouse }

// An Answer is one of a Dialog's buttons. Do may be nil.
type Answer struct {
	Label string
	Do    func()
}

// Tell shows a failure until the player has read it.
func (a *App) Tell(title string, err error) { a.tell(title, err, false) }

// Interrupt is Tell for a failure that breaks into play.
func (a *App) Interrupt(title string, err error) { a.tell(title, err, true) }

func (a *App) tell(title string, err error, sudden bool) {
	a.Sound.Play(assets.SoundRefuse)
	a.Log.Info("failure", "title", title, "text", err.Error())
	a.Push(&Dialog{Title: title, Text: Sentence(err), Icon: assets.IconWarning, Answers: []Answer{{Label: "OK"}}, Sudden: sudden})
}

// Draw implements Screen.
func (d *Dialog) Draw(a *App) {
	const mark = 6 * ui.Grid
	u, width := a.UI, max(62*ui.Grid, ui.Stack(len(d.Answers), 17*ui.Grid, ui.Gap))
	body := u.Height(d.Text, width, ui.Body)
	if d.Field != nil {
		body += ui.Space + ui.RowHeight
	}
	inside := u.Card(u.Bounds.Inset(ui.Space).Centered(width+2*ui.Padding, mark+ui.Space+body+ui.RowHeight+3*ui.Padding))
	header := inside.CutTop(mark, ui.Space)
	disc := header.CutLeft(mark, ui.Space)
	u.Fill(disc, mark/2, paint.Accent.Fade(0.16))
	u.Icon(disc, d.Icon, mark/2, paint.Accent)
	u.Text(header, d.Title, ui.Large)
	buttons := inside.CutBottom(ui.RowHeight, ui.Padding)
	if d.Field != nil {
		d.Field(u, inside.CutBottom(ui.RowHeight, ui.Space))
	}
	u.Paragraph(inside, d.Text, ui.Body.In(paint.Cream.Fade(0.85)))
	if len(d.Answers) == 1 {
		buttons = buttons.Column(2, 3, ui.Gap)
	}
	primary := 0
	if d.Cautious {
		primary = len(d.Answers) - 1
	}
	for i, answer := range d.Answers {
		chosen := u.Button(buttons.Column(i, len(d.Answers), ui.Gap), ui.Button{Label: answer.Label, Primary: i == primary})
		if chosen && (!d.Sudden || !a.Deaf()) || i == len(d.Answers)-1 && u.Back() {
			a.Pop(d)
			if answer.Do != nil {
				answer.Do()
			}
		}
	}
}
