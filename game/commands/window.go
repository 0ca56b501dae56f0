package commands

import (
	"errors"
	"fmt"
	"image"
	"io"
	"log/slog"
	"strconv"
	"strings"

	"topple/game/input"
	"topple/game/register"
	"topple/game/screens"
	"topple/game/settings"
	"topple/game/shell"
	"topple/game/sound"
)

// windowFlags are those of every command that opens the window.
type windowFlags struct {
	Name    string     `placeholder:"NAME" help:"Your name at the table, in place of the one in the settings."`
	Predict *int       `enum:"0,1" placeholder:"1|0" help:"1 shows your throws at once; 0 waits for the relay. It is 1 unless the settings say otherwise."`
	Size    windowSize `placeholder:"WxH" help:"The window's size, such as 1280x720."`
	Log     bool       `env:"TOPPLE_LOG" help:"Write screen changes, checks and frame costs to standard error, as lines of JSON."`
}

// maxWindowSide is the largest texture that every graphics card of the last ten years can draw into.
const maxWindowSide = 8192

type windowSize image.Point

func (s *windowSize) UnmarshalText(text []byte) error {
	width, height, _ := strings.Cut(strings.ReplaceAll(strings.ToLower(string(text)), "×", "x"), "x")
	w, errW := strconv.Atoi(strings.TrimSpace(width))
	h, errH := strconv.Atoi(strings.TrimSpace(height))
	least := shell.SmallestSize
	if errW != nil || errH != nil || w < least.X || h < least.Y || max(w, h) > maxWindowSide {
		return fmt.Errorf("%q is not a window's size; those run from %dx%d to %[4]dx%[4]d", text, least.X, least.Y, maxWindowSide)
	}
	*s = windowSize{w, h}
	return nil
}

func (f *windowFlags) options() screens.Options {
	options := screens.Options{Name: f.Name}
	if f.Predict != nil {
		options.Predict = new(*f.Predict == 1)
	}
	return options
}

func (f *windowFlags) logger(stderr io.Writer) *slog.Logger {
	if f.Log {
		return slog.New(slog.NewJSONHandler(stderr, nil))
	}
	return slog.New(slog.DiscardHandler)
}

// showOpening is show for a beginning that cannot fail.
func (f *windowFlags) showOpening(env *environment, opening screens.Opening) error {
	return f.show(env, f.options(), func(g *screens.Game) error {
		opening(g)
		return nil
	})
}

// show opens the window, on the title and whatever begin puts over it, and returns when it is closed.
// An error from begin ends the command before any window is seen.
func (f *windowFlags) show(env *environment, options screens.Options, begin func(*screens.Game) error) (err error) {
	// This comes first, since asking for the display is what launches the application on macOS.
	opened, err := register.Listen()
	if err := errors.Join(err, shell.CheckDisplay()); err != nil {
		return err
	}
	options.Opened = opened
	dir, err := settings.Dir()
	if err != nil {
		return err
	}
	app := shell.New(shell.Config{Dir: dir, Source: input.NewDesktop(), Sound: sound.NewMixer(), Log: f.logger(env.stderr)})
	defer func() { err = errors.Join(err, app.Close()) }()
	if err := begin(screens.New(app, options)); err != nil {
		return err
	}
	// The sound system may print complaints of its own, which should not bury a failure above.
	app.Sound = sound.Open()
	defer app.Sound.Close()
	if err := app.WatchForCrashes(); err != nil {
		app.Warn(fmt.Errorf("a crash would leave no report: %w", err))
	}
	return app.Run(env.ctx, image.Point(f.Size))
}
