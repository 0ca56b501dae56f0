package commands

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"topple/game/clip"
	"topple/game/library"
	"topple/game/screens"
	"topple/physics"
	"topple/table/replay"
)

type replayCommand struct {
	Source string   `arg:"" name:"link-or-file" help:"A replay link, a .topple file, or a text file that holds a link."`
	Verify bool     `xor:"job" help:"Run it through with no window, and check that it ends as the round did."`
	GIF    string   `xor:"job" name:"gif" placeholder:"OUT" help:"Write a clip of the best shot, with no window."`
	Link   bool     `xor:"job" help:"Print the link to each round."`
	Round  *int     `placeholder:"N" help:"Use only this round of a file, counting from 1."`
	At     *float64 `placeholder:"SECONDS" help:"With --gif, take the shot that is under way at this time."`
	JSON   bool     `name:"json" help:"With --verify, print the result as one JSON object."`
	windowFlags
}

// verifyReport is what `topple replay --verify --json` prints.
type verifyReport struct {
	Rounds   int          `json:"rounds"`
	Steps    physics.Step `json:"steps"`
	Throws   int          `json:"throws"`
	Checksum string       `json:"checksum"`
	Matches  bool         `json:"matches"`
	CutShort bool         `json:"cut_short"`
}

func (c *replayCommand) Validate() error {
	switch {
	case c.JSON && !c.Verify:
		return errors.New("--json needs --verify")
	case c.At != nil && c.GIF == "":
		return errors.New("--at needs --gif")
	case c.At != nil && !(*c.At >= 0):
		return fmt.Errorf("--at is %v; it counts seconds from the round's start", *c.At)
	}
	return nil
}

func (c *replayCommand) Run(env *environment) error {
	file, err := library.Open(c.Source)
	if err != nil {
		return err
	}
	if c.Round != nil {
		if *c.Round < 1 || *c.Round > len(file.Rounds) {
			return fmt.Errorf("--round is %d; the rounds of this replay run from 1 to %d", *c.Round, len(file.Rounds))
		}
		file.Rounds = file.Rounds[*c.Round-1 : *c.Round]
	}
	switch {
	case c.Verify:
		return c.verify(env, file)
	case c.GIF != "":
		return c.writeGIF(env, file)
	case c.Link:
		return printLinks(env, file)
	}
	opening, err := screens.ReplayOpening(file)
	if err != nil {
		return err
	}
	return c.showOpening(env, opening)
}

func (c *replayCommand) verify(env *environment, file replay.File) error {
	verdict, err := replay.Verify(env.ctx.Err, file.Rounds...)
	if err != nil {
		return err
	}
	wrong := verdict.Mismatch
	if wrong == nil && file.Flaw == replay.Damaged {
		wrong = file.Flaw
	}
	report := verifyReport{len(file.Rounds), verdict.Steps, verdict.Throws, fmt.Sprintf("%016x", verdict.Sum), wrong == nil, file.Flaw != replay.Sound}
	if c.JSON {
		return errors.Join(wrong, env.printJSON(report))
	}
	if wrong != nil {
		return wrong
	}
	warnOfFlaw(env, file)
	_, err = fmt.Fprintf(env.stdout, "matches: rounds %d, steps %d, throws %d, checksum %s\n", report.Rounds, report.Steps, report.Throws, report.Checksum)
	return err
}

func warnOfFlaw(env *environment, file replay.File) {
	if file.Flaw != replay.Sound {
		fmt.Fprintln(env.stderr, "topple:", file.Flaw)
	}
}

func printLinks(env *environment, file replay.File) error {
	warnOfFlaw(env, file)
	for _, round := range file.Rounds {
		if _, err := fmt.Fprintln(env.stdout, library.Link(round)); err != nil {
			return err
		}
	}
	return nil
}

func (c *replayCommand) writeGIF(env *environment, file replay.File) error {
	if err := c.checkOutput(); err != nil {
		return err
	}
	highlight, err := c.highlight(env.ctx, file.Rounds)
	if err != nil {
		return err
	}
	bar := progressBar{terminal: terminalOf(env.stderr)}
	data, err := highlight.GIF(env.ctx, bar.show)
	if bar.erase(); err != nil {
		return err
	}
	if err := os.WriteFile(c.GIF, data, 0o644); err != nil {
		return err
	}
	warnOfFlaw(env, file)
	_, err = fmt.Fprintf(env.stdout, "wrote %s: %.1f MB, %s by %s at %s\n",
		c.GIF, float64(len(data))/1e6, clip.Signed(highlight.Shot.Points), highlight.Shot.Name, replay.Clock(highlight.Shot.Step))
	return err
}

// checkOutput refuses, before any work, a place where the clip cannot go or would destroy something.
func (c *replayCommand) checkOutput() error {
	named := strings.EqualFold(filepath.Ext(c.GIF), ".gif")
	if info, err := os.Stat(c.GIF); err == nil && (info.IsDir() || info.Mode().IsRegular() && info.Size() > 0 && !named) {
		return fmt.Errorf("--gif would replace %s, which is no GIF; name a file such as shot.gif", c.GIF)
	}
	if _, err := os.Stat(filepath.Dir(c.GIF)); err != nil {
		return fmt.Errorf("--gif has no folder to write in: %w", err)
	}
	return nil
}

// highlight returns the shot that --at names, or else the best of all the rounds.
func (c *replayCommand) highlight(ctx context.Context, rounds []replay.Round) (best *clip.Highlight, err error) {
	at := replay.MaxSteps
	if c.At != nil {
		if len(rounds) > 1 {
			return nil, fmt.Errorf("--at needs --round, since this file has %d rounds", len(rounds))
		} else if end := rounds[0].End().Step; *c.At*physics.StepsPerSecond > float64(end) {
			return nil, fmt.Errorf("--at is %v, and the round ends at %s", *c.At, replay.Clock(end))
		}
		at = physics.Step(*c.At * physics.StepsPerSecond)
	}
	err = replay.SurveyEach(ctx.Err, rounds, func(round replay.Round, guide *replay.Guide) (err error) {
		if shot, found := guide.ShotAt(round, at); guide.Err == nil && found && (best == nil || shot.Compare(best.Shot) > 0) {
			best, err = clip.NewHighlight(round, guide, shot)
		}
		return errors.Join(guide.Err, err)
	})
	if err == nil && best == nil {
		err = errors.New("nobody throws in this replay, so there is no shot to make a clip of")
	}
	return best, err
}
