package input

import (
	"fmt"

	"github.com/hajimehoshi/ebiten/v2/exp/textinput"
)

// inputMethod reads typed text, through the desktop's input method if the player has one.
//
// Ebiten works in sessions. Each is told once where the caret is and what comes before it, and ends
// when it commits some text. A field that changes by other means needs a new one.
type inputMethod struct {
	composer textinput.Composer
	asked    Caret  // in the last frame; empty if no field has the focus
	session  Caret  // as the open session has it
	typing   Typing // since the last Reading
}

func (m *inputMethod) listen() {
	m.composer.OnNewSession = func() *textinput.SessionOptions {
		return &textinput.SessionOptions{CaretBounds: m.session.Bounds, TextBeforeCaret: m.session.Before}
	}
	m.composer.OnComposition = func(c *textinput.Composition) { m.typing.Composing = c.Text() }
	m.composer.OnCommit = func(c *textinput.Commit) {
		kept, _ := c.SurroundingText()
		m.commit(kept, c.Text())
	}
}

// commit takes text that follows the part of the session's own that the input method kept. On macOS,
// choosing an accent replaces the letter that was typed plain.
func (m *inputMethod) commit(kept, text string) {
	t, replaced := &m.typing, len(m.session.Before)-len(kept)
	unread := min(replaced, len(t.Typed))
	t.Typed, t.Replaced = t.Typed[:len(t.Typed)-unread]+text, t.Replaced+replaced-unread
	m.session.Before = kept + text
}

func (m *inputMethod) read(r *Reading) {
	if m.asked.Bounds.Empty() {
		m.composer.Cancel()
		m.session = Caret{}
		return
	}
	if m.session.Bounds.Empty() {
		m.session = m.asked
	}
	m.update(r)
	switch {
	case m.typing.Composing != "" && r.Left.Struck:
		m.composer.Confirm() // a click may take the focus, and what the player sees must not go with it
	case m.typing == Typing{} && m.outdated():
		m.composer.Cancel() // only now, since ending a session drops the text that it holds
		m.session = m.asked
		m.update(r)
	}
	r.Typing = m.typing
	m.asked, m.typing = Caret{}, Typing{Composing: m.typing.Composing}
}

// outdated lets typing carry the caret along its line unannounced. On X11, moving the caret just as the
// input method begins its next syllable leaves each waiting for the other, and no more can be typed.
func (m *inputMethod) outdated() bool {
	was, now := m.session.Bounds, m.asked.Bounds
	return m.asked.Before != m.session.Before || now.Min.Y >= was.Max.Y || now.Max.Y <= was.Min.Y
}

// update ignores whether Ebiten calls the frame's keys handled, which it does for each plain letter too.
func (m *inputMethod) update(r *Reading) {
	if _, err := m.composer.Update(); err != nil {
		r.Err = fmt.Errorf("the input method failed: %w", err)
	}
}
