package screens

import (
	"testing"
)

func TestMenusFitEveryWindow(t *testing.T) {
	alone(t, func(t *testing.T, p *player) {
		p.sees("title")
		p.looks("title")
		for _, page := range []struct{ button, screen string }{{"Host", "host"}, {"Join", "join"}, {"Settings", "settings"}, {"Solo", "choose"}} {
			p.click(page.button)
			p.sees(page.screen)
			p.looks(page.screen)
			p.click("Back")
		}
	})
}
