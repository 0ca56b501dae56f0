package commands

import (
	"fmt"

	"topple/game/screens"
	"topple/net/hosting"
)

type hostCommand struct {
	Listen   string `placeholder:"ADDR" help:"Where the game's own relay listens: HOST:PORT or a port."`
	Internet bool   `xor:"way" help:"Ask the router to forward a port, for friends outside this network."`
	Relay    string `xor:"way" placeholder:"ADDR" help:"Open the table on this relay, or through this https tunnel."`
	List     bool   `help:"List the table on the local network, where anyone can then join it."`
	windowFlags
}

func (c *hostCommand) Run(env *environment) error {
	options := c.options()
	options.Listen = c.Listen
	return c.show(env, options, func(g *screens.Game) error {
		place := hosting.Options{Listen: c.Listen, Internet: c.Internet, Relay: c.Relay, Listed: c.List, Name: g.Name()}
		host, err := hosting.Start(env.ctx, place)
		if err != nil {
			return err
		}
		g.Host(host, place)
		fmt.Fprintln(env.stdout, "Invite your friends with", host.Invite())
		if advice := host.Advice(); advice != "" {
			fmt.Fprintln(env.stdout, advice)
		}
		return nil
	})
}
