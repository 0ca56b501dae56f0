package clip

import (
	"image"
	"sync"
	"time"

	"topple/game/paint"
	"topple/game/stage"
	"topple/table/replay"
)

const (
	// A poster looks for its shot in so much of a round after the first throw, and for no longer than
	// posterPatience, so that a list of hour-long rounds fills as soon as any other.
	posterSearch   = 20 * second
	posterPatience = 250 * time.Millisecond
	// posterMoment is how long after the blow a collapse looks its best.
	posterMoment = second / 3
)

// Posters draws stills of rounds, one at a time. The zero Posters is ready to use.
type Posters struct {
	mu    sync.Mutex
	batch *paint.Batch // kept for its sprites
}

// Render returns a picture of one of a round's early collapses, or nil if the round cannot be played.
func (p *Posters) Render(round *replay.Round, width, height int) *image.RGBA {
	survey, err := replay.NewSurvey(*round)
	if err != nil {
		return nil
	}
	shot, thrown := survey.Guide().ShotAt(*round, 0)
	for began := time.Now(); survey.Reached() < shot.Step+posterSearch && time.Since(began) < posterPatience && survey.Advance(); {
	}
	guide := survey.Guide()
	best, scored := guide.Best()
	if !thrown || !scored {
		scene, _ := round.Setup.LoadScene() // the survey has loaded it
		return stage.Thumbnail(scene.For(max(round.Setup.Players.Count(), 2)), width, height)
	}
	h, _ := NewHighlight(*round, guide, best) // likewise
	for h.Player.Step() < min(h.blow+posterMoment, h.end) {
		h.Play(stepSeconds, h.end)
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.batch == nil {
		p.batch = paint.NewBatch()
	}
	p.batch.Reset(width, height)
	h.drawStage(p.batch, p.batch.Bounds())
	return p.batch.Picture()
}
