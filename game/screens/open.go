package screens

import (
	"context"
	"errors"
	"strings"

	"topple/assets"
	"topple/game/library"
	"topple/game/link"
	"topple/game/register"
	"topple/game/shell"
	"topple/net/invite"
	"topple/scenes"
	"topple/table/replay"
)

// An Opening shows a link or a file that has been read and found sound.
type Opening func(g *Game)

// Read reads a command's argument: a link, or the path of a file. It needs no window.
func Read(argument string) (Opening, error) {
	if link.Is(argument) {
		return readLink(argument)
	}
	return readFile(register.PathOf(argument))
}

// readLink is the one way in for every link, whether it was clicked, pasted or typed.
func readLink(text string) (Opening, error) {
	found, err := link.Find(text)
	if err != nil {
		return nil, err
	}
	switch found.Kind {
	case link.Invite:
		return func(g *Game) { g.offerInvite(found.Invite) }, nil
	case link.Scene:
		return sceneOpening(scenes.Unpack(found.Data))
	}
	return readReplay(library.FromLink(found.Data))
}

// readFile is the one way in for every file, whether it was dropped or named.
func readFile(path string) (Opening, error) {
	file, err := library.Load(path)
	if errors.Is(err, replay.ErrNotAFile) && !library.Named(path) {
		return sceneOpening(scenes.Load(path))
	}
	return readReplay(file, err)
}

func readReplay(file replay.File, err error) (Opening, error) {
	if err != nil {
		return nil, err
	}
	return ReplayOpening(file)
}

// ReplayOpening returns what shows a replay: its viewer, or the choice of its rounds. It needs no window.
func ReplayOpening(file replay.File) (_ Opening, err error) {
	opening := func(g *Game) { g.Push(&roundsScreen{game: g, rounds: file.Rounds}) }
	if len(file.Rounds) == 1 {
		if opening, err = viewerOpening(file.Rounds[0]); err != nil {
			return nil, err
		}
	}
	return func(g *Game) {
		if opening(g); file.Flaw != replay.Sound {
			g.Warn(file.Flaw)
		}
	}, nil
}

func sceneOpening(scene *scenes.Scene, err error) (Opening, error) {
	if err != nil {
		return nil, err
	}
	return func(g *Game) { g.offerScene(scene) }, nil
}

// paste takes any text that holds a link, even from a field.
func (g *Game) paste(text string) (taken bool) {
	if _, err := link.Find(text); errors.Is(err, link.ErrNone) {
		if !g.UI.Typing() {
			g.Warn(err)
		}
		return false
	}
	g.open("That link does not open", readLink, text)
	return true
}

func (g *Game) drop(path string) { g.open("That file does not open", readFile, path) }

// open reads what came from outside, and shows it over whatever screen is in front by then.
func (g *Game) open(failure string, read func(string) (Opening, error), what string) {
	g.Go(func(context.Context) func() {
		opening, err := read(what)
		if err != nil {
			return func() { g.Tell(failure, err) }
		}
		return func() { opening(g) }
	})
}

// offerInvite asks first, since connecting shows this computer's address to whoever made the link.
func (g *Game) offerInvite(to invite.Invite) {
	if join, ok := g.Front().(*joinScreen); ok {
		join.fill(to)
		return
	}
	text := "Topple will connect to " + strings.Join(to.Addresses, " or ") + "."
	if t := g.currentTable(); t != nil && t.invite().Code == to.Code {
		g.Notify("You are at that table now")
		return
	} else if t != nil {
		text += " " + t.costOfLeaving()
	}
	g.Push(&shell.Dialog{Title: "Join this table?", Text: text, Icon: assets.IconPeople, Field: g.askName(), Answers: []shell.Answer{
		{Label: "Join", Do: func() { g.Join(to, false) }},
		{Label: "Watch", Do: func() { g.Join(to, true) }},
		{Label: "Cancel"},
	}})
}

// offerScene asks in which mode to play a scene, unless there is only one and nobody to disturb.
func (g *Game) offerScene(scene *scenes.Scene) {
	if _, building := shell.Find[*buildScreen](g.App); len(scene.Modes) == 0 && g.currentTable() == nil && !building {
		g.play(choice{mode: scenes.Free, scene: scene})
		return
	}
	g.Push(&towerScreen{game: g, scene: scene})
}

// Tick opens what the desktop has handed over. The title is under every screen, so it always ticks.
func (t *titleScreen) Tick(*shell.App) {
	select {
	case argument := <-t.game.options.Opened:
		t.game.open("That does not open", Read, argument)
	default:
	}
}
