package commands

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"

	"topple/game/library"
	"topple/game/link"
	"topple/game/screens"
)

type playCommand struct {
	Open string `arg:"" optional:"" name:"link-or-file" help:"An invite, a replay or a scene to open."`
	windowFlags
}

func (c *playCommand) Run(env *environment) error {
	opening := func(*screens.Game) {}
	var failure error
	if c.Open != "" {
		opening, failure = screens.Read(c.Open)
	}
	switch {
	case errors.Is(failure, fs.ErrNotExist):
		return fmt.Errorf("%s is no command, link or file (see topple --help)", c.Open)
	case failure != nil && !clickable(c.Open):
		return failure
	case failure != nil:
		opening = func(g *screens.Game) { g.Tell("That does not open", failure) }
	}
	return cmp.Or(failure, c.showOpening(env, opening))
}

// clickable reports whether the desktop may have passed an argument, and so nobody reads standard error.
func clickable(argument string) bool {
	return link.Is(argument) || library.Named(argument)
}
