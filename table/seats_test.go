package table

import (
	"math/rand/v2"
	"strings"
	"testing"
	"unicode/utf8"

	"topple/net/wire"
	"topple/physics"
	"topple/scenes"
)

func TestASofaHoldsSeveralSeatsOnAlternateSides(t *testing.T) {
	r := newRoom(t, ann)
	r.play(bo, Sit(3, "Bo"), Sit(7, "ボー"), Sit(3, "Bob"))
	v := r.view()
	want(t, "players", r.State.Round.Players.Count(), 3)
	want(t, "the renamed player", v.Seats[v.SeatOf(bo, 3)].Name, "Bob")
	want(t, "the second on the sofa", v.Seats[v.SeatOf(bo, 7)].Name, "ボー")
	want(t, "a player with no name", v.Seats[0].Name, "Player 1")
	want(t, "sides", [3]Side{v.Seats[0].Lane.Side(), v.Seats[1].Lane.Side(), v.Seats[2].Lane.Side()}, [3]Side{Left, Right, Left})

	r.step(change(wire.Kicked, bo))
	want(t, "players after the kick", r.State.Round.Players.Count(), 1)
}

func TestNamesAreOneBoundedLine(t *testing.T) {
	want(t, "a cleaned name", CleanName("  A\nnn\u202e\xff "), "Ann")
	long := CleanName(strings.Repeat("語", 100))
	want(t, "a long name is cut between letters", utf8.ValidString(long) && len(long) == 63, true)

	r := newRoom(t)
	r.play(ann, Move{Kind: MoveSit, Text: "a\x1b[2Jb"})
	want(t, "a name that its sender did not clean", r.view().Seats[0].Name, "a[2Jb")
}

func TestAPlayWithoutTheRightToItDoesNothing(t *testing.T) {
	for name, play := range map[string]wire.Play{
		"a throw from another's seat": playOf(bo, Throw(0, 0, skyward, scenes.Wooden), 0),
		"a throw from an empty seat":  playOf(ann, Throw(7, 0, skyward, scenes.Wooden), 0),
		"a throw from a bot's seat":   playOf(bo, Throw(2, 0, skyward, scenes.Wooden), 0),
		"a throw in another round":    playOf(ann, Throw(0, 5, skyward, scenes.Wooden), 0),
		"standing another up":         playOf(ann, Stand(1), 0),
		"moving another":              playOf(bo, SwitchSide(0), 0),
		"removing a person as a bot":  playOf(ann, RemoveBot(1), 0),
		"a follower's new bot":        playOf(bo, AddBot(Easy), 0),
		"a follower removing a bot":   playOf(bo, RemoveBot(2), 0),
		"a follower starting a mode":  playOf(bo, Start(scenes.Rush, ""), 0),
		"a watcher's Rebuild":         playOf(stranger, Rebuild(0), 0),
		"an unknown scene":            playOf(ann, Start(scenes.Free, "no such"), 0),
		"a scene for another mode":    playOf(ann, Start(scenes.Siege, "tower"), 0),
		"a scene that never came":     playOf(ann, StartCustom(scenes.Free, forts()), 0),
		"a rematch of no cup":         playOf(ann, Rematch(), 0),
		"a member posing as relay":    {Member: bo, Body: wire.Change{Kind: wire.Led, Member: bo}.Encode()},
		"an empty play":               {Member: ann},
	} {
		r := newRoom(t, ann, bo)
		r.play(ann, AddBot(Hard))
		untouched := r.Clone()
		untouched.Advance(nil)
		r.step(play)
		want(t, name, FirstDifference(r.Table, untouched), "")
	}
}

func TestTheBotsGoWithTheLead(t *testing.T) {
	r := newRoom(t, ann, bo)
	r.play(ann, AddBot(Easy))
	r.step(change(wire.Left, ann), change(wire.Led, bo))
	r.play(ann, Throw(2, 0, skyward, scenes.Wooden))
	want(t, "balls after the old leader's throw", r.State.Seats[2].Thrown, 0)
	r.play(bo, Throw(2, 0, skyward, scenes.Wooden))
	want(t, "balls after the new leader's", r.State.Seats[2].Thrown, 1)
}

func TestAFullTableGivesUpABotsSeatAndThenAnAbsentPlayers(t *testing.T) {
	r := newRoom(t, 1, 2, 3, 4, 5, 6, 7)
	r.step(change(wire.Away, bo))
	r.play(ann, AddBot(Easy))
	for _, newcomer := range []struct {
		member wire.MemberID
		seat   Seat
	}{{20, 7}, {21, 1}, {22, NoSeat}} {
		r.play(newcomer.member, Sit(0, ""))
		want(t, "the newcomer's seat", r.State.SeatOf(newcomer.member, 0), newcomer.seat)
	}
}

func TestAPlayerWhoComesBackHasSeatAndScore(t *testing.T) {
	r := newRoom(t, ann)
	r.startOn(scenes.Free, shelf(scenes.Gold))
	r.throwAt(ann, 0, 2.25, scenes.Wooden)
	r.step(change(wire.Away, ann))
	r.run(2 * second)
	want(t, "away", r.view().Seats[0].Away, true)
	r.step(change(wire.Back, ann))
	seat := r.view().Seats[0]
	want(t, "back, with five points and one throw", !seat.Away && seat.Score == 5 && seat.Thrown == 1, true)
}

// rubble returns a scene that packs to several plays.
func rubble(name string, seed uint64, bodies int) *scenes.Scene {
	scene, random := bare(name), rand.New(rand.NewPCG(seed, 0))
	for range bodies {
		scene.Bodies = append(scene.Bodies, scenes.NewBody(scenes.Wall, random.Float32()*100, random.Float32()*100, 1+random.Float32(), 1+random.Float32()))
	}
	return scene
}

func TestTwoScenesSentAtOnceBothArriveWhole(t *testing.T) {
	r := newRoom(t, ann, bo, cy)
	first, other := rubble("bo's", 1, 200), rubble("cy's", 2, 200)
	pieces, otherPieces := upload(t, first), upload(t, other)
	want(t, "several pieces each", len(pieces) > 2 && len(pieces) == len(otherPieces), true)
	for i := range pieces {
		r.step(playOf(bo, pieces[i], 0), playOf(cy, otherPieces[i], 0))
	}
	r.play(bo, StartCustom(scenes.Free, first))
	want(t, "the first scene", r.Scene().Hash(), first.Hash())
	r.play(cy, StartCustom(scenes.Free, other))
	want(t, "the second scene", r.Scene().Hash(), other.Hash())
}

func TestASceneWithAPieceMissingDoesNotStart(t *testing.T) {
	r, scene := newRoom(t, ann), rubble("torn", 1, 200)
	pieces := upload(t, scene)
	r.play(ann, append(append(pieces[:1], pieces[2:]...), StartCustom(scenes.Free, scene))...)
	want(t, "the scene", r.Scene().Name, "tower")
}

func TestASceneTooLargeToSendSaysSo(t *testing.T) {
	_, err := UploadScene(rubble("vast", 1, 4000))
	if err == nil || !strings.Contains(err.Error(), "remove some bodies") {
		t.Fatalf("got %v", err)
	}
}

func TestAScenesSavedRunStaysBehind(t *testing.T) {
	scene, world := rubble("saved", 1, 1500), physics.NewWorld(0)
	want(t, "starting its run", world.Start(scene.Description()), nil)
	saved := scene.Clone()
	saved.From = scenes.NewFrom(0, world.Snapshot())
	want(t, "plays that bring it", len(upload(t, saved)), len(upload(t, scene)))
	r := newRoom(t, ann)
	r.startOn(scenes.Free, saved)
	want(t, "what its replay holds", r.State.Round.Setup.Custom == SetupFor(scenes.Free, scene, 1).Custom, true)
}

func TestAFewSmallPlaysCannotHaveASceneUnpackedAgain(t *testing.T) {
	r, scene := newRoom(t, ann, bo), rubble("large", 1, 200)
	r.startOn(scenes.Free, scene)
	unpacked := r.Scene()
	r.step(playOf(bo, Start(scenes.Free, "castle"), 0), playOf(bo, Start(scenes.Free, "rocket"), 0), playOf(bo, StartCustom(scenes.Free, scene), 0))
	want(t, "the very same scene", r.Scene() == unpacked, true)
}
