package session

import (
	"slices"
	"testing"

	"topple/game/library"
	"topple/net/wire"
	"topple/scenes"
	"topple/table"
	"topple/table/replay"
)

// roundTape is a Recorder that makes replays, and keeps a file up to date as a library does.
type roundTape struct {
	t        testing.TB
	rounds   replay.Recorder
	appender replay.Appender
	edition  int
	file     []byte
	revoked  []replay.Check // the ends of rounds that were played out, and then revoked whole
}

func (r *roundTape) Begin(base wire.Start) {
	if err := r.rounds.Begin(base); err != nil {
		r.t.Error(err)
	}
}

func (r *roundTape) Extend(plays []wire.Play, through wire.Step) {
	r.rounds.Extend(plays, through)
	r.save()
}

func (r *roundTape) save() {
	rounds, edition := r.rounds.Rounds()
	if edition != r.edition {
		r.appender, r.edition, r.file = replay.Appender{}, edition, nil
	}
	r.file = append(r.file, r.appender.Next(rounds)...)
}

// noteRevoked is told that a reopened table takes back the steps after one, while the record still has them.
func (r *roundTape) noteRevoked(p *player, after wire.Step) {
	began := wire.Step(0)
	p.runRecord(func(t *table.Table) {
		if result, ended := t.Ended(); ended && result.Finished && result.Throws > 0 && began > after {
			r.revoked = append(r.revoked, replay.Check{Step: result.Steps, Sum: result.Checksum})
		}
		if _, begins := t.Began(); begins {
			began = wire.Step(t.Step())
		}
	})
}

// liveEnds runs a table through a member's record, as wantChecksAgree does to hold it to the live checks.
// It returns where each round with a throw ended, or stands now.
func (p *player) liveEnds() (ends []replay.Check) {
	t := p.runRecord(func(t *table.Table) {
		if result, ended := t.Ended(); ended && result.Throws > 0 {
			ends = append(ends, replay.Check{Step: result.Steps, Sum: result.Checksum})
		}
	})
	if round := &t.State.Round; round.Phase != table.Results && round.Throws != [table.MaxSeats]uint32{} {
		ends = append(ends, replay.Check{Step: round.Age, Sum: t.RoundChecksum()})
	}
	return ends
}

// wantReplaysEndAsTheRoundsDid requires every member to have saved every round once, and each to verify to
// its live checksum as a file and as a link. A member may also keep, once, a round that it saw played out and
// that the table then lost.
func (r *room) wantReplaysEndAsTheRoundsDid() {
	r.t.Helper()
	liveAt, verified := map[wire.Step][]replay.Check{}, map[string]bool{}
	for _, p := range r.present() {
		end := p.archive.record.End()
		if liveAt[end] == nil {
			liveAt[end] = p.liveEnds()
		}
		tape := p.options.Recorder.(*roundTape)
		tape.rounds.Flush()
		tape.save()
		file, err := replay.DecodeFile(tape.file)
		for _, lost := range tape.revoked {
			i := slices.IndexFunc(file.Rounds, func(round replay.Round) bool { return round.End() == lost })
			if i >= 0 && !slices.Contains(liveAt[end], lost) {
				r.wantReplayReaches(file.Rounds[i], lost)
				file.Rounds = slices.Delete(file.Rounds, i, i+1)
			}
		}
		if err != nil || file.Flaw != replay.Sound || len(file.Rounds) != len(liveAt[end]) {
			r.t.Fatalf("%s's file has %d rounds of %d, flaw %d: %v", p.name, len(file.Rounds), len(liveAt[end]), file.Flaw, err)
		}
		for i, round := range file.Rounds {
			// Members' replays of a round are mostly the same bytes, which need running only once.
			if key := string(replay.EncodeFile(round)); !verified[key] || round.End() != liveAt[end][i] {
				verified[key] = true
				r.wantReplayReaches(round, liveAt[end][i])
			}
		}
		for _, result := range p.model.Certain().Results {
			reaches := func(round replay.Round) bool { return round.End().Sum == result.Checksum }
			if result.Finished && result.Throws > 0 && !slices.ContainsFunc(file.Rounds, reaches) {
				r.t.Errorf("%s has no replay that ends as round %d did in its own Model", p.name, result.Round)
			}
		}
	}
}

func (r *room) wantReplayReaches(fromFile replay.Round, live replay.Check) {
	r.t.Helper()
	fromLink, err := library.Open(library.Link(fromFile))
	if err != nil {
		r.t.Fatal(err)
	}
	for form, round := range map[string]replay.Round{"file": fromFile, "link": fromLink.Rounds[0]} {
		verdict, err := replay.Verify(r.t.Context().Err, round)
		if got := (replay.Check{Step: verdict.Steps, Sum: verdict.Sum}); err != nil || verdict.Mismatch != nil || got != live {
			r.t.Errorf("the %s reaches %x, and the live round %x (%v, %v)", form, got, live, err, verdict.Mismatch)
		}
	}
}

func TestReplayOfARoundWithLateThrowsAJoinAndAReconnectEndsAsTheRoundDid(t *testing.T) {
	room := newRoom(t, 1)
	recording := func() Options { return Options{Predict: true, Recorder: &roundTape{t: t}} }
	ann, bo := room.seat(20*ms, recording()), room.seat(150*ms, recording())
	if err := ann.play(table.Start(scenes.Rush, "")); err != nil {
		t.Fatal(err)
	}
	room.runFor(4 * second)
	bo.line.Stall(400 * ms)
	bo.mustThrow()
	room.playFor(3*second, second)
	late := room.seat(100*ms, recording())
	bo.line.Cut(3 * second)
	for !late.model.Certain().Results[0].Finished && room.net.Now() < 120*second {
		room.playFor(second, second)
	}
	room.runFor(second)

	if bo.stats().ThrowsLate == 0 || bo.link.reconnects == 0 || late.startStep == 0 {
		t.Fatalf("the round had %d late throws and %d reconnections, and a join at step %d", bo.stats().ThrowsLate, bo.link.reconnects, late.startStep)
	}
	room.wantReplaysEndAsTheRoundsDid()
	result := ann.model.Certain().Results[0]
	round, _ := late.options.Recorder.(*roundTape).rounds.Round(result.Round)
	player, err := replay.NewPlayer(round)
	if err != nil {
		t.Fatal(err)
	}
	for player.Step() < round.End().Step {
		player.Advance()
	}
	if got := player.Table.State.Round; got.Scores != result.Scores || got.Age != result.Steps || got.Phase != table.Results {
		t.Errorf("the newcomer's replay ends with %v at step %d; the round had %v at %d", got.Scores, got.Age, result.Scores, result.Steps)
	}
}
