package main

import (
	"math"
	"slices"

	"topple/scenes"
	"topple/table"
)

// measure is one column of the report.
type measure struct {
	heading    string
	experiment string
	low, high  float64
	players    int // the only table size that its target is for, or 0
	statistic
}

// statistic is a figure for some rounds.
type statistic struct {
	of       func([]outcome) float64 // NaN if they say nothing about it
	ofRounds bool                    // whether it is a percentage of the rounds themselves
}

var (
	aiming   = measure{"aim wins %", "aim", 85, 100, 0, share(subjectsWin)}
	skill    = measure{"hard wins %", "skill", 80, 100, 0, share(subjectsWin)}
	latency  = measure{"far/near %", "latency", 90, 110, 0, statistic{of: subjectsScore}}
	fairness = measure{"left wins %", "shape", 42, 58, 0, share(leftWins)}
)

var measures = map[scenes.Mode][]measure{
	scenes.Rush: {
		{"throws score %", "shape", 40, 75, 0, statistic{of: throwsThatScore}},
		{"best tenth %", "shape", 30, 100, 0, statistic{of: bestTenth}},
		{"blocks fall %", "shape", 60, 90, 0, statistic{of: blocksThatFall}},
		{"leader wins %", "shape", 50, 75, 4, share(halfTimeLeaderWins)},
		fairness, aiming, skill, latency,
	},
	scenes.Siege: {{"median s", "shape", 35, 70, 0, statistic{of: medianSeconds}}, fairness, aiming, skill, latency},
}

// share turns a question about one round into the percentage of yeses, among rounds that answer it.
func share(ask func(*outcome) (yes, answered bool)) statistic {
	return statistic{ofRounds: true, of: func(outcomes []outcome) float64 {
		var yeses, answers float64
		for i := range outcomes {
			if yes, answered := ask(&outcomes[i]); answered {
				answers++
				if yes {
					yeses++
				}
			}
		}
		return 100 * yeses / answers
	}}
}

// subjectsWin counts a draw against the subjects.
func subjectsWin(o *outcome) (yes, answered bool) {
	return o.round.Winners != 0 && o.round.Winners&^o.subjects == 0, true
}

func leftWins(o *outcome) (yes, answered bool) {
	const leftSeats = 0b01010101
	left, right := o.round.Winners&leftSeats != 0, o.round.Winners&^leftSeats != 0
	return left, left != right
}

func halfTimeLeaderWins(o *outcome) (yes, answered bool) {
	best := slices.Max(o.halfTime[:])
	leader := slices.Index(o.halfTime[:], best)
	return o.round.Winners.Has(table.Seat(leader)), !slices.Contains(o.halfTime[leader+1:], best)
}

func subjectsScore(outcomes []outcome) float64 {
	totals := map[bool]float64{}
	for _, o := range outcomes {
		for seat, score := range o.round.Scores {
			totals[o.subjects.Has(table.Seat(seat))] += float64(score)
		}
	}
	return 100 * totals[true] / totals[false]
}

// earnings returns what each throw earned, from least to most.
func earnings(outcomes []outcome) (all []int) {
	for _, o := range outcomes {
		all = append(all, o.earned...)
	}
	slices.Sort(all)
	return all
}

func throwsThatScore(outcomes []outcome) float64 {
	all := earnings(outcomes)
	failed, _ := slices.BinarySearch(all, 1)
	return 100 * float64(len(all)-failed) / float64(len(all))
}

func bestTenth(outcomes []outcome) float64 {
	all := earnings(outcomes)
	return 100 * sum(all[len(all)-len(all)/10:]) / sum(all)
}

func blocksThatFall(outcomes []outcome) float64 {
	var waves []float64
	for _, o := range outcomes {
		waves = append(waves, o.fallen...)
	}
	return 100 * sum(waves) / float64(len(waves))
}

func medianSeconds(outcomes []outcome) float64 {
	var all []float64
	for _, o := range outcomes {
		all = append(all, o.seconds)
	}
	slices.Sort(all)
	return (all[(len(all)-1)/2] + all[len(all)/2]) / 2
}

func sum[N int | float64](numbers []N) (total float64) {
	for _, n := range numbers {
		total += float64(n)
	}
	return total
}

// standardError is the binomial one for a share of rounds that is really on target. For the rest it is
// the jackknife's estimate, from up to 40 groups of rounds left out in turn.
func (m measure) standardError(outcomes []outcome, target float64) float64 {
	if m.ofRounds {
		return math.Sqrt(target * (100 - target) / float64(len(outcomes)))
	}
	groups := min(len(outcomes), 40)
	whole, squares := m.of(outcomes), 0.0
	for g := range groups {
		rest := slices.Concat(outcomes[:g*len(outcomes)/groups], outcomes[(g+1)*len(outcomes)/groups:])
		squares += math.Pow(m.of(rest)-whole, 2)
	}
	return math.Sqrt(squares * float64(groups-1) / float64(groups))
}

// The marks beside a figure.
const (
	held     = " "
	doubtful = "?"
	missed   = "!"
)

func (m measure) judge(outcomes []outcome) (figure float64, mark string) {
	figure = m.of(outcomes)
	nearest := min(max(figure, m.low), m.high)
	switch out := math.Abs(figure - nearest); {
	case out == 0:
		return figure, held
	case out > 3*m.standardError(outcomes, nearest):
		return figure, missed
	}
	return figure, doubtful
}
