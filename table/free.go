package table

import (
	"topple/physics"
	"topple/scenes"
)

// freePlay never ends, and has every ball.
type freePlay struct{}

func (freePlay) open(t *Table)                       { t.enter(Playing) }
func (freePlay) referee(*Table)                      {}
func (freePlay) settled(*Table)                      {}
func (freePlay) length(*Table) physics.Step          { return 0 }
func (freePlay) spend(*Table, Seat, scenes.BallKind) {}

func (freePlay) stock(*Table, Seat) Stock { return Stock{Unlimited, Unlimited, Unlimited, Unlimited} }

func (freePlay) reload(t *Table, _ Seat) physics.Step { return seconds(t.rules().Free.Reload) }
