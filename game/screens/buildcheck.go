package screens

import (
	"context"

	"topple/game/editor"
	"topple/game/shell"
	"topple/scenes"
)

// steadiness finds out in the background whether the newest scene stands.
type steadiness struct {
	scene    *scenes.Scene
	cancel   context.CancelFunc
	known    bool
	culprits []scenes.Body // of the last scene that was checked to the end
}

func (s *steadiness) follow(a *shell.App, scene *scenes.Scene) {
	if scene == s.scene {
		return
	}
	s.stop()
	ctx, cancel := context.WithCancel(context.Background())
	s.scene, s.cancel, s.known = scene, cancel, false
	a.Go(func(context.Context) func() {
		culprits := editor.Unsteady(ctx, scene)
		return func() {
			if ctx.Err() == nil {
				s.known, s.culprits = true, culprits
			}
		}
	})
}

func (s *steadiness) stop() {
	if s.cancel != nil {
		s.cancel()
	}
}
