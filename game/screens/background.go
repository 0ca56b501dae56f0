package screens

import "context"

// fetch does slow work for the screen in front, and shows what it opens unless the player has moved on.
// A failure is told either way.
func (g *Game) fetch(work func(context.Context) (Opening, error), fail func(error)) {
	from := g.Front()
	g.Go(func(ctx context.Context) func() {
		opening, err := work(ctx)
		return func() {
			if err != nil {
				fail(err)
			} else if g.Front() == from {
				opening(g)
			}
		}
	})
}

// inBackground does slow work of which the player needs to hear only if it fails.
func (g *Game) inBackground(work func() error) {
	g.Go(func(context.Context) func() {
		if err := work(); err != nil {
			return func() { g.Warn(err) }
		}
		return nil
	})
}
