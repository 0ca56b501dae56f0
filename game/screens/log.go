package screens

import (
	"context"
	"fmt"
	"log/slog"

	"topple/game/session"
	"topple/net/wire"
	"topple/table"
)

func logCheck(log *slog.Logger, check wire.Check) {
	if log.Enabled(context.Background(), slog.LevelInfo) {
		log.Info("check", "step", check.Step, "sum", fmt.Sprintf("%016x", check.Sum))
	}
}

func logResult(log *slog.Logger, result table.Result) {
	log.Info("result", "round", result.Round, "mode", result.Mode.String(), "scene", result.Scene, "scores", result.Scores, "stars", result.Stars)
}

// playLog writes the lines of --log that follow play.
type playLog struct {
	last   playLine
	seat   table.Seat
	frames int // since a throw was released whose ball has not been seen, or 0
}

type playLine struct {
	status                   session.Status
	round                    table.RoundID
	phase                    table.Phase
	seated, throws, standing int
}

func (l *playLog) released(seat table.Seat) { l.seat, l.frames = seat, 1 }

func (l *playLog) follow(log *slog.Logger, f *session.Frame) {
	if !log.Enabled(context.Background(), slog.LevelInfo) {
		return
	}
	round := &f.Certain.Round
	line := playLine{f.Status, f.Certain.RoundID, round.Phase, round.Players.Count(), 0, round.Standing.Scoring}
	for _, throws := range round.Throws {
		line.throws += int(throws)
	}
	if line != l.last {
		l.last = line
		log.Info("table", "status", line.status.String(), "round", line.round, "playing", line.phase == table.Playing,
			"seated", line.seated, "throws", line.throws, "standing", line.standing, "reconnects", f.Reconnects)
	}
	l.followBall(log, f.Events)
}

func (l *playLog) followBall(log *slog.Logger, events []table.Event) {
	if l.frames == 0 {
		return
	}
	for _, event := range events {
		if event.Kind == table.Thrown && event.Seat == l.seat {
			log.Info("ball", "frames", l.frames)
			l.frames = 0
			return
		}
	}
	l.frames++
}
