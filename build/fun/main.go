// Command fun has bots play seeded rounds of each built-in Rush and Siege scene, with 2, 4 and 8
// players, and prints whether the game's measures of fun hold.
//
//	go run ./build/fun [--rounds N] [--measures shape,aim,skill,latency] [SCENE...]
//
// A figure outside its target is marked with "?" if chance could explain that, and with "!" if it is
// more than three standard errors out. The command fails if any has a "!".
package main

import (
	"errors"
	"fmt"
	"os"
	"runtime"
	"slices"

	"github.com/alecthomas/kong"

	"topple/scenes"
)

type options struct {
	Scenes   []string `arg:"" optional:"" help:"Built-in scenes, or scene files. The default is every Rush and Siege scene."`
	Rounds   int      `default:"20" help:"Rounds for each scene, number of players and measure."`
	Players  []int    `default:"2,4,8" enum:"2,4,6,8" help:"Numbers of players."`
	Measures []string `default:"shape,aim,skill,latency" enum:"shape,aim,skill,latency" help:"Which experiments to run."`
	Seed     uint64   `default:"1" help:"Another seed gives other rounds."`
	Workers  int      `help:"Rounds to play at once. The default is one for each processor."`
}

func main() {
	var o options
	command := kong.Parse(&o, kong.Description("Measure whether Rush and Siege are fun."))
	command.FatalIfErrorf(o.run())
}

func (o *options) run() error {
	list, err := o.load()
	if err != nil {
		return err
	}
	if o.Rounds < 2 {
		return errors.New("--rounds must be at least 2")
	}
	if o.Workers < 1 {
		o.Workers = runtime.NumCPU()
	}
	missed := 0
	for _, mode := range []scenes.Mode{scenes.Rush, scenes.Siege} {
		suited := slices.DeleteFunc(slices.Clone(list), func(s *scenes.Scene) bool { return !s.Suits(mode) })
		if len(suited) > 0 {
			missed += o.report(os.Stdout, mode, suited)
		}
	}
	if missed > 0 {
		return fmt.Errorf("%d figures miss their targets", missed)
	}
	return nil
}

func (o *options) load() (list []*scenes.Scene, err error) {
	if len(o.Scenes) == 0 {
		return append(scenes.MadeFor(scenes.Rush), scenes.MadeFor(scenes.Siege)...), nil
	}
	for _, name := range o.Scenes {
		scene, err := scenes.BuiltinOrFile(name)
		if err != nil {
			return nil, err
		}
		if !scene.Suits(scenes.Rush) && !scene.Suits(scenes.Siege) {
			return nil, fmt.Errorf("%s is made for neither Rush nor Siege", name)
		}
		list = append(list, scene)
	}
	return list, nil
}
