package commands

import (
	"fmt"

	"topple/game/register"
)

type registerCommand struct {
	Undo bool `help:"Give the links and files up again."`
}

func (c *registerCommand) Run(env *environment) error {
	change, outcome := register.Claim, "topple:// links and .topple files now open this program; topple register --undo undoes that"
	if c.Undo {
		change, outcome = register.Release, "topple:// links and .topple files are no longer claimed for this user"
	}
	if err := change(env.ctx); err != nil {
		return err
	}
	_, err := fmt.Fprintln(env.stdout, outcome)
	return err
}
