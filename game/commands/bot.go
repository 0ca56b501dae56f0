package commands

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"time"

	"topple/game/library"
	"topple/game/session"
	"topple/net/wire"
	"topple/scenes"
	"topple/table"
)

const (
	// botStartsModeAfter leaves time for others to sit down, and botQuietFor for the last throws to land.
	botStartsModeAfter = 3 * time.Second
	botQuietFor        = 2 * time.Second
)

type botCommand struct {
	Invite          string  `arg:"" help:"The table's invite."`
	Open            bool    `help:"Open the table, in Free play, under the invite's code."`
	Mode            string  `default:"free" enum:"free,rush,siege,demolition" help:"With --open, start this mode after 3 s: ${enum}."`
	Seconds         float64 `default:"10" help:"How long to stay."`
	ThrowsPerSecond float64 `default:"1" help:"How often to throw, where the rules allow."`
	Predict         int     `default:"1" enum:"0,1" help:"1 shows own throws at once; 0 waits for applied turns."`
	Name            string  `default:"Bot" help:"The seat's name."`
	Watch           bool    `help:"Take no seat."`
	JSON            bool    `name:"json" help:"Print the figures as one JSON object."`
}

// botReport is what `topple bot --json` prints.
type botReport struct {
	Seat             table.Seat           `json:"seat"`
	JoinMS           float64              `json:"join_ms"`
	StartStep        wire.Step            `json:"start_step"`
	Speed            float64              `json:"speed"`
	ThrowsMade       int                  `json:"throws_made"`
	ThrowsApplied    int                  `json:"throws_applied"`
	ThrowsLate       int                  `json:"throws_late"`
	OwnThrowStepsMax wire.Step            `json:"own_throw_steps_max"`
	Rollbacks        int                  `json:"rollbacks"`
	RollbackStepsMax wire.Step            `json:"rollback_steps_max"`
	Repairs          int                  `json:"repairs"`
	Reconnects       int                  `json:"reconnects"`
	Checks           map[wire.Step]string `json:"checks"`
	Results          [][]int32            `json:"results"`
	Replay           string               `json:"replay"`
}

func (c *botCommand) Validate() error {
	switch {
	case !(c.Seconds > 0 && c.Seconds <= 1e6):
		return fmt.Errorf("--seconds is %v; it runs from above 0 to 1000000", c.Seconds)
	case !(c.ThrowsPerSecond >= 0 && c.ThrowsPerSecond <= 60):
		return fmt.Errorf("--throws-per-second is %v; it runs from 0 to 60", c.ThrowsPerSecond)
	case c.mode() != scenes.Free && !c.Open:
		return errors.New("--mode needs --open, since only the leader starts a mode")
	case c.Watch && c.Open:
		return errors.New("a watcher cannot open a table; leave out --watch or --open")
	}
	return nil
}

func (c *botCommand) mode() scenes.Mode {
	mode := scenes.Demolition
	for mode > scenes.Free && mode.String() != c.Mode {
		mode--
	}
	return mode
}

func (c *botCommand) Run(env *environment) error {
	invite, err := findInvite(c.Invite)
	if err != nil {
		return err
	}
	b := &bot{command: c, report: botReport{Seat: table.NoSeat, Checks: map[wire.Step]string{}, Results: [][]int32{}}}
	recorder := library.RecordInMemory()
	dialled := time.Now()
	b.session = session.Join(invite, session.Options{
		Name: c.Name, Predict: c.Predict == 1, Open: c.Open, Watch: c.Watch, Recorder: recorder,
		OnCheck: func(check wire.Check) { b.report.Checks[check.Step] = fmt.Sprintf("%016x", check.Sum) },
		OnRevoke: func(after wire.Step) {
			maps.DeleteFunc(b.report.Checks, func(step wire.Step, _ string) bool { return step > after })
		},
	})
	err = b.stay(env, dialled)
	b.session.Close()
	if err := errors.Join(err, recorder.Close()); err != nil {
		return err
	}
	// A bot that left before the table's history reached it has no link to give.
	if round, err := recorder.Current(context.Background()); err == nil {
		b.report.Replay = library.Link(round)
	}
	return b.print(env)
}

// bot plays through a session as a window would: it reads frames, and sends aims and throws.
type bot struct {
	command *botCommand
	session *session.Session
	frame   session.Frame
	report  botReport

	modeStarted bool
	nextThrow   time.Duration
	lastResult  table.Result
}

func (b *bot) stay(env *environment, dialled time.Time) error {
	ticker := time.NewTicker(time.Millisecond) // fine enough to time the join
	defer ticker.Stop()
	var live time.Time
	for length := time.Duration(b.command.Seconds * float64(time.Second)); live.IsZero() || time.Since(live) < length; {
		<-ticker.C
		if env.ctx.Err() != nil {
			if live.IsZero() {
				return errors.New("interrupted before the table let us in")
			}
			length = min(length, time.Since(live)+botQuietFor)
		}
		b.session.Frame(&b.frame)
		switch {
		case b.frame.Status == session.Ended:
			return b.frame.Err
		case b.frame.Status == session.Connecting:
		case live.IsZero():
			live = time.Now()
			b.report.JoinMS = float64(live.Sub(dialled).Microseconds()) / 1000
			ticker.Reset(wire.Step(1).Time())
		default:
			b.act(time.Since(live), length)
		}
	}
	if b.frame.Status == session.Reconnecting {
		return errors.New("the connection to the table was lost, and had not come back when the time was up")
	}
	return nil
}

func (b *bot) act(elapsed, length time.Duration) {
	b.noteResults()
	if b.command.mode() != scenes.Free && !b.modeStarted && elapsed >= botStartsModeAfter {
		b.session.Play(table.Start(b.command.mode(), ""))
		b.modeStarted = true
	}
	// A seat that is only predicted may yet go to someone else.
	seat, view := b.frame.Certain.SeatOf(b.frame.Me, 0), &b.frame.View
	if seat == table.NoSeat || b.command.ThrowsPerSecond == 0 || elapsed > length-botQuietFor {
		return
	}
	aim := aimAtAnyBlock(view, seat)
	b.session.Aim(seat, session.Preview{Pulling: true, Aim: aim})
	if elapsed >= b.nextThrow && view.Seats[seat].Refusal == nil && b.frame.Status == session.Live {
		b.session.Play(table.Throw(seat, view.Round, aim, scenes.Wooden))
		every := time.Duration(min(1/b.command.ThrowsPerSecond, 1e6) * float64(time.Second))
		b.nextThrow = max(b.nextThrow, elapsed-every/2) + every
	}
}

func aimAtAnyBlock(view *table.View, seat table.Seat) table.Aim {
	launcher := view.Seats[seat].Launcher
	aim, candidates := table.AimOf(10+30*rand.Float32(), 0.6, launcher.Rest), 0
	for _, body := range view.Bodies {
		ownFort := body.Team == scenes.LeftTeam+scenes.Team(launcher.Side)
		if body.Points > 0 && !body.Fallen && !ownFort {
			if candidates++; rand.IntN(candidates) == 0 {
				aim = launcher.AimAt(launcher.Rest, scenes.Wooden, body.Position)
			}
		}
	}
	return aim
}

func (b *bot) noteResults() {
	results := b.frame.Certain.Results
	for i := len(results) - 1; i >= 0; i-- {
		if result := results[i]; result.Finished && result.EndedAt > b.lastResult.EndedAt {
			b.report.Results, b.lastResult = append(b.report.Results, result.Scores[:]), result
		}
	}
}

func (b *bot) print(env *environment) error {
	r, s := &b.report, b.frame.Stats
	if r.Seat = b.frame.Certain.SeatOf(b.frame.Me, 0); r.Seat != table.NoSeat {
		r.ThrowsApplied = int(b.frame.Certain.Seats[r.Seat].Thrown)
	}
	r.StartStep, r.Reconnects, r.Speed = b.frame.StartStep, b.frame.Reconnects, s.Speed
	r.ThrowsMade, r.ThrowsLate, r.OwnThrowStepsMax = s.ThrowsMade, s.ThrowsLate, s.OwnThrowStepsMax
	r.Rollbacks, r.RollbackStepsMax, r.Repairs = s.Rollbacks, s.RollbackStepsMax, s.Repairs
	if b.command.JSON {
		return env.printJSON(r)
	}
	_, err := fmt.Fprintf(env.stdout, "joined in %.0f ms, speed %.3f; %d throws made, %d applied, %d late; %d rollbacks, %d repairs, %d reconnections\n",
		r.JoinMS, r.Speed, r.ThrowsMade, r.ThrowsApplied, r.ThrowsLate, r.Rollbacks, r.Repairs, r.Reconnects)
	return err
}
