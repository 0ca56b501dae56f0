package commands

import "topple/game/screens"

type joinCommand struct {
	Invite string `arg:"" help:"The table's invite."`
	Watch  bool   `help:"Take no seat."`
	windowFlags
}

func (c *joinCommand) Run(env *environment) error {
	to, err := findInvite(c.Invite)
	if err != nil {
		return err
	}
	return c.showOpening(env, func(g *screens.Game) { g.Join(to, c.Watch) })
}
