package screens

import (
	"errors"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"topple/game/input"
	"topple/game/library"
	"topple/game/paint"
	"topple/game/session"
	"topple/game/shell"
	"topple/game/stage"
	"topple/game/throwing"
	"topple/net/hosting"
	"topple/net/invite"
	"topple/net/wire"
	"topple/predict"
	"topple/scenes"
	"topple/table"
)

// tableScreen is play: the lobby, and every mode. It owns the session, and stays under the menus
// and the results, which are screens of their own.
type tableScreen struct {
	game     *Game
	session  *session.Session
	recorder *library.Recorder
	host     *hosting.Host // nil unless the table was opened from here
	relayed  bool          // it was opened on a relay elsewhere, and outlives its host
	joined   invite.Invite // zero unless it was joined
	spelled  spelledInvite
	watching bool
	faults   chan predict.Fault

	frame    session.Frame
	stage    *stage.Stage
	sofa     throwing.Sofa
	previews [table.MaxSeats]session.Preview // as last sent
	paused   bool
	focused  bool          // the window was, at the last Update
	standIns bool          // the bots are here only because the player chose a cup and was alone
	doneWith table.RoundID // the player has asked to move on from it, so its results need not come up

	news     news
	hud      hud
	headroom headroom
	figures  figures
	log      playLog
}

// newTable starts a session, and asks for a seat at it.
func (g *Game) newTable(watch bool, start func(session.Options) *session.Session) *tableScreen {
	t := &tableScreen{game: g, watching: watch, stage: stage.New(), faults: make(chan predict.Fault, 1)}
	t.recorder = g.library().Record()
	t.session = start(session.Options{
		Predict: g.predicts(), Watch: watch, Recorder: t.recorder,
		OnCheck: func(check wire.Check) { logCheck(g.Log, check) },
		OnFault: func(fault predict.Fault) {
			select {
			case t.faults <- fault:
			default: // a window that is not drawing needs only the first
			}
		},
	})
	if t.sofa = throwing.NewSofa(g.Name(), g.Input.Last); !watch {
		t.session.Play(table.Sit(0, t.sofa.Name))
	}
	return t
}

// arrive is called once the session is live.
func (t *tableScreen) arrive(a *shell.App) {
	t.news.start(&t.frame)
	if t.host != nil && t.host.Advice() != "" {
		a.Tell("The table is open, but…", errors.New(t.host.Advice()))
	}
}

func (t *tableScreen) Close(*shell.App) {
	t.game.inBackground(func() error {
		if t.session.Close(); t.host != nil {
			t.host.Close()
		}
		return t.recorder.Close()
	})
}

func (t *tableScreen) online() bool { return t.host != nil || t.joined.Code != "" }

func (t *tableScreen) leads() bool { return t.frame.Me == t.frame.Leader }

func (t *tableScreen) seatsWhere(fits func(*table.SeatView) bool) (set table.SeatSet) {
	for seat := range t.frame.View.Seats {
		if s := &t.frame.View.Seats[seat]; s.Seated && fits(s) {
			set |= 1 << seat
		}
	}
	return set
}

func (t *tableScreen) seated() table.SeatSet {
	return t.seatsWhere(func(*table.SeatView) bool { return true })
}

func (t *tableScreen) people() table.SeatSet {
	return t.seatsWhere(func(s *table.SeatView) bool { return s.Level == table.Human })
}

// mine returns the seats of the people at this computer.
func (t *tableScreen) mine() table.SeatSet {
	return t.seatsWhere(func(s *table.SeatView) bool { return s.Level == table.Human && s.Member == t.frame.Me })
}

// Tick keeps up with the session, whatever screen is in front.
func (t *tableScreen) Tick(a *shell.App) {
	f := &t.frame
	t.session.Frame(f)
	t.reportFault() // the one that ends a session too
	if f.Status == session.Ended {
		a.Pop(t)
		a.Interrupt(farewell(f.Err), f.Err)
		return
	}
	t.followPause(a)
	if problem := t.recorder.Problem(); problem != nil {
		a.Warn(problem)
	}
	t.present(a)
	if a.Front() != t {
		t.sofa.Cancel()
	}
	if a.Input.Key(ebiten.KeyF3).Pressed {
		t.game.figures = !t.game.figures
	}
	t.figures.sample(a, f)
	t.log.follow(a.Log, f)
}

// present gives what happened in the frame to the news, the stage and the speakers.
func (t *tableScreen) present(a *shell.App) {
	f := &t.frame
	// A round that seems to have ended may yet be saved by a late throw. The news announces certain ends.
	f.Events = slices.DeleteFunc(f.Events, func(e table.Event) bool { return e.Kind == table.RoundEnded || e.Kind == table.CupEnded })
	t.news.follow(t)
	if t.stage.ReducedMotion = a.UI.Calm; !t.paused {
		t.stage.Advance(seconds(a.UI.Dt))
	}
	t.stage.Show(&f.View, f.Events, f.Corrected)
	if a.Scenery() == t { // and not a replay or a tower being built
		a.Sound.Hear(&f.View, f.Events, t.mine())
	}
}

// followPause stops a solo table's clock while the player is in a menu. It must run for its seats to
// change, which only Free play can afford.
func (t *tableScreen) followPause(a *shell.App) {
	paused := !t.online()
	switch a.Front().(type) {
	case *tableScreen, *resultsScreen, *podiumScreen:
		paused = false
	case *playersScreen:
		paused = paused && t.frame.View.Mode != scenes.Free
	}
	if paused != t.paused {
		t.paused = paused
		t.session.Pause(paused)
	}
}

func (t *tableScreen) Update(a *shell.App) {
	in, view := a.Input, &t.frame.View
	switchedAway := t.focused && in.Unfocused && !t.online() && view.Cup.Rounds > 0
	t.focused = !in.Unfocused
	switch {
	case t.resultIsIn() && view.Round != t.doneWith:
		a.Push(&resultsScreen{table: t, outcome: t.outcome()})
	case in.Key(ebiten.KeyEscape).Pressed && t.sofa.Cancel():
	case in.Action(input.Menu).Pressed || switchedAway:
		t.showMenu()
	case in.Key(ebiten.KeyTab).Pressed && !in.Alt() || in.AnyPad(input.PadSelect).Pressed:
		t.showPlayers()
	case retryPressed(in) && t.mayRebuild():
		t.rebuild()
	case (in.Struck('g') || in.AnyPad(input.PadX).Pressed) && t.leads() && view.Mode == scenes.Free:
		t.chooseMatch()
	case in.Letter == 'c' && t.online():
		t.copyInvite()
	case !t.watching:
		t.followName()
		t.throw(a)
	}
}

func retryPressed(in *input.Input) bool { return in.Struck('r') || in.AnyPad(input.PadY).Pressed }

// resultIsIn reports whether the round on the table has ended for certain.
func (t *tableScreen) resultIsIn() bool {
	f := &t.frame
	return f.Certain.RoundID == f.View.Round && f.Certain.Round.Phase == table.Results
}

func (t *tableScreen) DrawScenery(a *shell.App) {
	f := &t.frame
	for seat, preview := range f.Aims {
		if preview.Known {
			t.stage.Aim(table.Seat(seat), stage.Stance{Aim: preview.Aim, Ball: preview.Ball, Aiming: preview.Pulling})
		}
	}
	for seat, hand := range t.sofa.Hands(&f.View, f.Me) {
		t.showAim(seat, hand, a.Front() == t)
	}
	t.stage.Draw(a.Batch, a.Batch.Bounds(), t.headroom.area(a.UI, a.UI.Bounds, f.View.Scene))
	for seat, hand := range t.sofa.Hands(&f.View, f.Me) {
		hand.DrawPull(a.Batch, t.stage.Camera(), paint.Players[seat])
	}
	if t.game.figures {
		t.figures.draw(a, f)
	}
}

func (t *tableScreen) Draw(a *shell.App) { t.hud.draw(a, t) }
