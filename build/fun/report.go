package main

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"topple/scenes"
)

// results holds outcomes by experiment, and then by number of players.
type results map[string]map[int][]outcome

func (r results) add(experiment string, players int, outcomes []outcome) {
	if r[experiment] == nil {
		r[experiment] = map[int][]outcome{}
	}
	r[experiment][players] = append(r[experiment][players], outcomes...)
}

// sheet prints a mode's table a row at a time, since each takes a while.
type sheet struct {
	out     io.Writer
	columns []measure
	missed  int
}

// report plays a mode's scenes and prints their figures. It returns how many miss their targets.
func (o *options) report(out io.Writer, mode scenes.Mode, list []*scenes.Scene) int {
	s := sheet{out: out}
	s.columns = slices.DeleteFunc(slices.Clone(measures[mode]), func(m measure) bool { return !slices.Contains(o.Measures, m.experiment) })
	s.line(mode.String(), func(m measure) string { return m.heading + held })
	s.line("target", func(m measure) string { return fmt.Sprintf("%v-%v%s", m.low, m.high, held) })
	all := results{}
	for _, scene := range list {
		one := results{}
		for _, players := range o.Players {
			for _, experiment := range o.Measures {
				outcomes := o.playAll(trial{mode: mode, scene: scene, players: players, experiment: experiment, seed: o.Seed})
				one.add(experiment, players, outcomes)
				all.add(experiment, players, outcomes)
			}
			s.row(fmt.Sprintf("%s, %d", scene.Name, players), one, players)
		}
		s.row(scene.Name+", all", one, o.Players...)
	}
	for _, players := range o.Players {
		s.row(fmt.Sprintf("all, %d", players), all, players)
	}
	s.row("all", all, o.Players...)
	_, _ = fmt.Fprintln(out)
	return s.missed
}

func (s *sheet) row(label string, r results, sizes ...int) {
	s.line(label, func(m measure) string {
		var outcomes []outcome
		for _, players := range sizes {
			if m.players == 0 || m.players == players {
				outcomes = append(outcomes, r[m.experiment][players]...)
			}
		}
		if len(outcomes) == 0 {
			return ""
		}
		figure, mark := m.judge(outcomes)
		if mark == missed {
			s.missed++
		}
		return fmt.Sprintf("%.0f%s", figure, mark)
	})
}

func (s *sheet) line(label string, cell func(measure) string) {
	line := fmt.Sprintf("%-20s", label)
	for _, m := range s.columns {
		line += fmt.Sprintf("%*s", len(m.heading)+2, cell(m))
	}
	_, _ = fmt.Fprintln(s.out, strings.TrimRight(line, " "))
}
