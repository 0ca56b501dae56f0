// Package commands is the command line: one file for each command.
//
// A command writes its result to standard output and returns any failure as an error, which Main
// prints as one line. With --json, standard output is one JSON object and nothing else.
package commands

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"strings"
	"syscall"

	"github.com/alecthomas/kong"

	"topple/game/link"
)

// commandLine lists the commands. Each has a method Run(*environment) error.
type commandLine struct {
	Version kong.VersionFlag `help:"Name the release, and its protocol and rules versions."`

	Play     playCommand     `cmd:"" default:"withargs" help:"Open the game, or an invite, a replay or a scene in it. This is the default command."`
	Host     hostCommand     `cmd:"" help:"Open a table, and print its invite."`
	Join     joinCommand     `cmd:"" help:"Join a table."`
	Replay   replayCommand   `cmd:"" help:"Watch a replay, check it, or make a GIF of it."`
	Register registerCommand `cmd:"" help:"Have topple:// links and .topple files open this program, for this user."`
	Relay    relayCommand    `cmd:"" help:"Serve tables for anyone who has this server's address."`
	Sim      simCommand      `cmd:"" help:"Run a scene with no window, and print where it ends."`
	Bot      botCommand      `cmd:"" help:"Play at a table without a window."`
}

// environment is what a command may use of the process that runs it.
type environment struct {
	ctx    context.Context // ends on an interrupt or SIGTERM
	stdout io.Writer
	stderr io.Writer
}

func (e *environment) printJSON(result any) error {
	return json.NewEncoder(e.stdout).Encode(result)
}

// Main runs the command that args name, and returns the exit status.
func Main(args []string, stdout, stderr io.Writer) int {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	leaveBundle()
	if err := run(args, &environment{ctx: ctx, stdout: stdout, stderr: stderr}); err != nil {
		fmt.Fprintln(stderr, "topple:", strings.Join(strings.Fields(err.Error()), " "))
		return 1
	}
	return 0
}

func run(args []string, env *environment) error {
	parser, err := kong.New(&commandLine{},
		kong.Name("topple"),
		kong.Description("Throw balls at block towers, alone or with up to seven friends."),
		relayDefaults,
		kong.Vars{"version": versionLine()},
		kong.Writers(env.stdout, env.stderr))
	if err != nil {
		return err
	}
	// On Windows a clicked link can end its own quotes, and so add arguments of its maker's choosing.
	if len(args) > 1 && link.Is(args[0]) {
		args = args[:1]
	}
	command, err := parser.Parse(args)
	if err != nil {
		return fmt.Errorf("%w (see topple --help)", err)
	}
	if err = command.Run(env); errors.Is(err, context.Canceled) {
		return errors.New("interrupted")
	}
	return err
}
