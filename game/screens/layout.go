package screens

import (
	"topple/assets"
	"topple/game/paint"
	"topple/game/ui"
	"topple/scenes"
)

// formWidth and formControl are the width of a page of labelled controls, and of the controls.
const formWidth, formControl = 72 * ui.Grid, 34 * ui.Grid

// playLayout cuts up the window of a screen that has a stage behind it: a bar along the top, a row for
// the tray, and what lies between. Its buttons are for the mouse, since keys and sticks have other work.
func playLayout(u *ui.UI) (bar, between, tray ui.Rect) {
	u.PointerOnly = true
	between = u.Bounds.Inset(ui.Space)
	bar, tray = between.CutTop(ui.RowHeight, ui.Space), between.CutBottom(7*ui.Grid, ui.Gap)
	return bar, between, tray
}

// backButton takes the left end of a bar, and reports whether it was chosen.
func backButton(u *ui.UI, bar *ui.Rect) bool {
	return u.Button(bar.CutLeft(ui.RowHeight, ui.Gap), ui.Button{Label: "Back", Icon: ui.With(assets.IconBack), Compact: true})
}

// headroom moves a scene down if its towers would otherwise reach under the score bar.
type headroom struct {
	scene  *scenes.Scene
	spare  float64 // the share of the scene's view that lies above its blocks
	margin float64 // in points
}

// area returns the part of an area, from the window's top, where the stage should fit the scene, in pixels.
func (h *headroom) area(u *ui.UI, area ui.Rect, scene *scenes.Scene) paint.Rect {
	const bar = ui.Space + ui.RowHeight + ui.Space
	first := h.scene == nil
	if scene != h.scene {
		h.scene, h.spare = scene, spareAbove(scene)
	}
	wanted := max(0, (bar-h.spare*area.H)/(1-h.spare))
	if h.margin = u.Ease(h.margin, wanted); first {
		h.margin = wanted
	}
	area.CutTop(h.margin, 0)
	return u.Px(area)
}

func spareAbove(scene *scenes.Scene) float64 {
	view := scene.Camera()
	top := (view.Bottom + view.Top) / 2
	for i := range scene.Bodies {
		if body := &scene.Bodies[i]; !body.Static {
			top = max(top, min(body.Bounds().Top, view.Top))
		}
	}
	return float64((view.Top - top) / (view.Top - view.Bottom))
}
