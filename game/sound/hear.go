package sound

import (
	"math"
	"slices"

	"topple/assets"
	"topple/physics"
	"topple/scenes"
	"topple/table"
)

const (
	// Impacts are heard from faintSpeed, and are at their loudest from fullSpeed, in m/s.
	faintSpeed, fullSpeed = 1, 12
	// maxHits is how many impacts of one View sound. More at one instant are only louder, not richer.
	maxHits = 5
	// width keeps even the table's ends in both ears.
	width = 0.7
	// runSteps is how soon a score must follow the last to go on up the scale.
	runSteps = physics.StepsPerSecond
)

// A listener is what a Mixer remembers of the table from one View to the next.
type listener struct {
	count     physics.Step // the second of a countdown that was last heard
	lastScore physics.Step
	run       int // scores in quick succession
}

// Hear plays the events that led up to a View, and the View's countdown. Mine are the seats played at
// this computer, which decide whether a round's end is cheered; with none, every winner is.
func (m *Mixer) Hear(view *table.View, events []table.Event, mine table.SeatSet) {
	if view.Scene == nil {
		return
	}
	m.hearing.Lock()
	defer m.hearing.Unlock()
	m.hearCountdown(view)
	if len(events) == 0 {
		return
	}
	stage, hardest, scores := view.Scene.Camera(), hardestHits(events), 0
	for i := range events {
		e := &events[i]
		pan := width * max(-1, min(1, float64((2*e.Point.X-stage.Left-stage.Right)/(stage.Right-stage.Left))))
		switch {
		case slices.Contains(hardest[:], e):
			m.hearHit(e, pan)
		case e.Kind == table.Scored && e.Seat != table.NoSeat && e.Points != 0:
			m.hearScore(e, pan, 0.04*float64(scores))
			scores++
		case e.Kind == table.RoundEnded || e.Kind == table.CupEnded:
			m.hearEnd(view.Victors(), mine)
		case e.Kind == table.TurnBegan && mine.Has(e.Seat) && view.TurnLeft > 0:
			m.Play(assets.SoundNotice)
		default:
			m.hearPlain(e, view, pan)
		}
	}
}

// placed sounds come from where they happen, and announcements from the middle.
var (
	placed = map[table.EventKind]assets.Sound{
		table.Thrown: assets.SoundThrow, table.Shattered: assets.SoundShatter, table.Burst: assets.SoundBurst,
	}
	announcements = map[table.EventKind]assets.Sound{
		table.WaveBegan: assets.SoundGo, table.Doubled: assets.SoundWave, table.BombsOnly: assets.SoundWave,
		table.PlayerJoined: assets.SoundJoin, table.PlayerLeft: assets.SoundLeave,
	}
)

func (m *Mixer) hearPlain(e *table.Event, view *table.View, pan float64) {
	if sound, ok := placed[e.Kind]; ok {
		m.start(cue{sound: sound, gain: 1, pitch: 0.94 + 0.12*quirk(e.A), pan: pan})
	}
	// Only the timed modes count down to a start.
	untimed := e.Kind == table.WaveBegan && view.Mode != scenes.Rush && view.Mode != scenes.Siege
	if sound, ok := announcements[e.Kind]; ok && !untimed {
		m.Play(sound)
	}
}

// hearCountdown ticks off the last three seconds before a start, and before time is up.
func (m *Mixer) hearCountdown(view *table.View) {
	count := (view.PhaseLeft + physics.StepsPerSecond - 1) / physics.StepsPerSecond
	if view.Phase != table.Countdown && view.Phase != table.Playing || count > 3 {
		count = 0
	}
	if count != 0 && count != m.listener.count {
		m.Play(assets.SoundCount)
	}
	m.listener.count = count
}

// hardestHits returns the impacts that are heard, hardest first. Nils follow if there are few.
func hardestHits(events []table.Event) (hardest [maxHits]*table.Event) {
	for i := range events {
		e := &events[i]
		if e.Kind != table.Hit || e.Speed < faintSpeed {
			continue
		}
		if place := slices.IndexFunc(hardest[:], func(h *table.Event) bool { return h == nil || h.Speed < e.Speed }); place >= 0 {
			copy(hardest[place+1:], hardest[place:])
			hardest[place] = e
		}
	}
	return hardest
}

// hearHit rings both bodies. Each keeps a pitch of its own, and a heavy blow sounds deeper.
func (m *Mixer) hearHit(e *table.Event, pan float64) {
	gain := 0.6 * math.Pow(min(1, float64(e.Speed)/fullSpeed), 0.9)
	mass := float64(e.Impulse / e.Speed)
	depth := math.Pow(max(0.1, min(4, mass))/0.4, -0.14)
	m.start(cue{sound: ringOf(e.StuffA), gain: gain, pitch: depth * (0.85 + 0.3*quirk(e.A)), pan: pan})
	m.start(cue{sound: ringOf(e.StuffB), gain: gain, pitch: depth * (0.85 + 0.3*quirk(e.B)), pan: pan, delay: 0.002 + 0.006*quirk(e.A^e.B)})
}

// quirk is a number from 0 to 1 that is a body's own.
func quirk(id physics.BodyID) float64 { return float64(uint32(id)*0x9e3779b1>>16) / (1 << 16) }

var (
	ballRings = [...]assets.Sound{
		scenes.Wooden: assets.SoundWood, scenes.Iron: assets.SoundSteel, scenes.Rubber: assets.SoundRubber, scenes.Bomb: assets.SoundStone,
	}
	materialRings = [...]assets.Sound{
		scenes.Wood: assets.SoundWood, scenes.Stone: assets.SoundStone, scenes.Ice: assets.SoundIce,
		scenes.Glass: assets.SoundGlass, scenes.Gold: assets.SoundGold, scenes.Penalty: assets.SoundWood,
		scenes.Crown: assets.SoundGold, scenes.Steel: assets.SoundSteel, scenes.Plinth: assets.SoundTable,
		scenes.Table: assets.SoundTable, scenes.Wall: assets.SoundStone, scenes.Bumper: assets.SoundRubber,
	}
)

func ringOf(stuff table.Stuff) assets.Sound {
	if stuff.Thrown {
		return ballRings[stuff.Ball]
	}
	return materialRings[stuff.Material]
}

// scale is two octaves of the major pentatonic, in semitones. Any of its notes sound well together.
var scale = [...]float64{0, 2, 4, 7, 9, 12, 14, 16, 19, 21, 24}

// hearScore plays a collapse as a run up the scale.
func (m *Mixer) hearScore(e *table.Event, pan, delay float64) {
	l := &m.listener
	if since := e.Step - l.lastScore; since > runSteps || since < -runSteps {
		l.run = 0
	}
	c := cue{sound: assets.SoundScore, gain: 1, pitch: 1, pan: pan, delay: delay}
	switch {
	case e.Points < 0:
		c.sound = assets.SoundPenalty
	case e.StuffA.Material == scenes.Gold || e.StuffA.Material == scenes.Crown:
		c.sound = assets.SoundTreasure
	default:
		// Past the top, the run goes round the upper octave.
		note := l.run
		if note >= len(scale) {
			note = len(scale) - 5 + (note-len(scale))%5
		}
		c.pitch = math.Exp2(scale[note] / 12)
		l.run++
	}
	l.lastScore = e.Step
	m.start(c)
}

func (m *Mixer) hearEnd(winners, mine table.SeatSet) {
	if winners&mine != 0 || mine == 0 && winners != 0 {
		m.Play(assets.SoundWin)
	} else {
		m.Play(assets.SoundLose)
	}
}
