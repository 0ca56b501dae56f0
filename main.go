// Topple is a game in which up to eight friends throw balls at block towers on one shared tabletop.
package main

import (
	"os"

	"topple/game/commands"
)

func main() {
	os.Exit(commands.Main(os.Args[1:], os.Stdout, os.Stderr))
}
