package predict

import (
	"slices"

	"topple/net/wire"
	"topple/table"
)

const (
	// maxCopies bounds the copies held while no verdict comes, as in a long catch-up.
	maxCopies = 12
	// staleAfter is the age in steps past which a check is of no use to the relay.
	staleAfter = 10 * wire.StepsPerCheck
)

// checkCopy is world and table at a check step.
type checkCopy struct {
	step  wire.Step
	table *table.Table
	sum   uint64 // once the step is certain
}

// checks holds the copies that outlive the stops, to welcome newcomers and to repair from.
type checks struct {
	copies  []checkCopy // the last agreed one, or the Model's start, and those after it
	spare   []*table.Table
	summed  wire.Step // copies up to here are certain, and have been sent
	attempt wire.Attempt
	verdict wire.Agreed // the latest

	suspects []checkCopy // from before a repair, until the new run has been compared with them
	faults   []Fault
}

// Fault says that this member's world was wrong, and has been put right.
type Fault struct {
	Step         wire.Step
	Wrong, Right uint64 // checksums
	Difference   string // the first field that differs, wrong before right
}

func (c *checks) keep(t *table.Table, step wire.Step) {
	if n := len(c.copies); n > 0 && c.copies[n-1].step >= step {
		return
	}
	if len(c.copies) == maxCopies {
		c.drop(1, 2)
	}
	var kept *table.Table
	if n := len(c.spare); n > 0 {
		kept, c.spare = c.spare[n-1], c.spare[:n-1]
	} else {
		kept = table.New(0)
	}
	kept.CopyFrom(t)
	c.copies = append(c.copies, checkCopy{step: step, table: kept})
}

func (c *checks) drop(from, to int) {
	for _, dropped := range c.copies[from:to] {
		c.spare = append(c.spare, dropped.table)
	}
	c.copies = slices.Delete(c.copies, from, to)
}

// upTo returns how many copies are at or before a step.
func (c *checks) upTo(step wire.Step) int {
	n := len(c.copies)
	for n > 0 && c.copies[n-1].step > step {
		n--
	}
	return n
}

func (c *checks) dropAfter(step wire.Step) { c.drop(max(1, c.upTo(step)), len(c.copies)) }

// sendChecks sends the checksum of each copy that has become certain.
func (m *Model) sendChecks() {
	c := &m.checks
	for i := c.upTo(c.summed); i < c.upTo(m.timeline.certain); i++ {
		certain := &c.copies[i]
		certain.sum, c.summed = certain.table.Checksum(), certain.step
		c.compareWithSuspects(*certain)
		if certain.step > 0 && certain.step > m.timeline.certain-staleAfter {
			m.outbox = append(m.outbox, wire.Check{Step: certain.step, Sum: certain.sum, Attempt: c.attempt})
		}
	}
	if i := c.upTo(c.verdict.Step) - 1; i > 0 && c.copies[i].step == c.verdict.Step &&
		c.verdict.Step <= c.summed && c.copies[i].sum == c.verdict.Sum {
		c.drop(0, i)
		m.timeline.forget(c.verdict.Step - maxAhead)
	}
}

// Agreed takes the relay's verdict on a check step. If ours matches, older copies can go.
func (m *Model) Agreed(verdict wire.Agreed) { m.checks.verdict = verdict }

// Start encodes world and table at the latest certain check step.
func (m *Model) Start() wire.Start {
	m.correct()
	m.sendChecks()
	latest := m.checks.copies[m.checks.upTo(m.checks.summed)-1]
	if latest.step == 0 {
		return wire.Start{}
	}
	return wire.Start{Step: latest.step, Sum: latest.sum, Snapshot: latest.table.Encode()}
}

// Rerun starts again from the last agreed copy, because the members' checks differ.
func (m *Model) Rerun(rerun wire.Rerun) {
	m.suspect()
	m.checks.attempt = rerun.Attempt
	m.startFrom(m.checks.suspects[0].table)
}

// suspect sets the certain copies aside, to learn from the repair whether they were wrong, and where.
func (m *Model) suspect() {
	m.correct()
	m.sendChecks()
	c := &m.checks
	c.dropAfter(c.summed)
	c.suspects, c.copies = c.copies, nil
	m.meter.Repairs++
}

func (c *checks) compareWithSuspects(right checkCopy) {
	for len(c.suspects) > 0 && c.suspects[0].step <= right.step {
		suspect := c.suspects[0]
		c.suspects = c.suspects[1:]
		if suspect.step == right.step && suspect.sum != right.sum {
			c.faults = append(c.faults, Fault{right.step, suspect.sum, right.sum, table.FirstDifference(suspect.table, right.table)})
			c.suspects = nil
		}
	}
}

// TakeFaults returns the faults that repairs have found in this member's world since the last call.
func (m *Model) TakeFaults() []Fault {
	faults := m.checks.faults
	m.checks.faults = nil
	return faults
}
