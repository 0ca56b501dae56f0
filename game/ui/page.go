package ui

import "topple/assets"

// HeaderHeight is what a Page takes for its title, beside its Padding.
const HeaderHeight = RowHeight + Space

// Page draws a card in the middle of the window with a title and a back button, around content of the
// given size or as much of it as fits. It returns the content's area and the free part of the header,
// and whether the player went back by the button or by key.
func (u *UI) Page(title string, w, h float64) (content, header Rect, back bool) {
	content = u.Card(u.Bounds.Inset(Space).Centered(w+2*Padding, h+HeaderHeight+2*Padding))
	header = content.CutTop(RowHeight, Space)
	wasPointerOnly := u.PointerOnly
	u.PointerOnly = true // Esc and B do the same, so the focus is spared a stop
	back = u.Button(header.CutLeft(RowHeight, Space), Button{Label: "Back", Icon: With(assets.IconBack), Compact: true})
	u.PointerOnly = wasPointerOnly
	u.Text(header.CutLeft(min(header.W, u.Width(title, Heading)), Space).Move(0, -lip/2), title, Heading)
	return content, header, back || u.focus != nil && u.Back()
}
