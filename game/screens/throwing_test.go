package screens

import (
	"log/slog"
	"math"
	"runtime"
	"slices"
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"topple/game/input"
	"topple/scenes"
	"topple/table"
)

func inFreePlay(t *testing.T, story func(t *testing.T, p *player)) {
	alone(t, func(t *testing.T, p *player) {
		p.startSolo("Free play", scenes.Default().Label())
		story(t, p)
	})
}

func (p *player) aim() table.Aim {
	_, hand := p.currentTable().trayHand()
	return hand.Aim()
}

func (p *player) wantThrown(bySeat ...int) {
	p.t.Helper()
	p.wait(time.Second / 2)
	for seat, s := range p.view().Seats {
		if want := append(bySeat, make([]int, table.MaxSeats)...)[seat]; s.Thrown != want || s.Seated != (seat < len(bySeat)) {
			p.t.Errorf("seat %d: seated %v and has thrown %d; want these seats and throws: %v", seat, s.Seated, s.Thrown, bySeat)
		}
	}
}

func (p *player) newestBall() (ball table.BodyView) {
	for _, body := range p.view().Bodies {
		if body.Thrown {
			ball = body
		}
	}
	return ball
}

func TestAFifthOfTheWindowIsFullPower(t *testing.T) {
	inFreePlay(t, func(t *testing.T, p *player) {
		for _, p.size = range []windowSize{windowSizes[0], windowSizes[3]} {
			p.pull(0.3*math.Sqrt2, 0.3*math.Sqrt2)
			if aim := p.aim(); aim.Degrees() != 45 || aim.Power != 153 {
				t.Errorf("%s: a pull of 60%% at 45° gives %+v", p.size.name, aim)
			}
			p.tap(ebiten.KeyEscape)
			p.release()
		}
		p.pull(3, 0)
		p.release()
		if speed := p.newestBall().Velocity.X; speed != 20 {
			t.Errorf("the longest pull throws at %v m/s", speed)
		}
	})
}

func TestTheBallIsThereByTheSecondFrameAfterTheRelease(t *testing.T) {
	inFreePlay(t, func(t *testing.T, p *player) {
		for throw := range 17 {
			time.Sleep(time.Millisecond) // so that the frames meet the steps at every phase
			p.pull(0.2, 0.9)
			p.hands.Next.Left.Down = false
			if p.frames(2); p.view().Seats[0].Thrown != throw+1 {
				t.Fatalf("throw %d is not there yet", throw)
			}
			p.wait(time.Second / 3)
		}
	})
}

func TestAPullIsCancelledByEscOrRightClickOrGoingBack(t *testing.T) {
	inFreePlay(t, func(t *testing.T, p *player) {
		for _, cancel := range []func(){
			func() { p.tap(ebiten.KeyEscape) },
			func() { p.hands.Next.Right.Struck = true; p.frames(1) },
			func() { p.pull(0, 0) },
		} {
			p.pull(0.5, 0.5)
			cancel()
			p.release()
		}
		if p.wantThrown(0); p.screen() != "table" {
			t.Errorf("Esc also opened the %s screen", p.screen())
		}
	})
}

func TestAClickThrowsAtThatSpotButNotThroughAButton(t *testing.T) {
	inFreePlay(t, func(t *testing.T, p *player) {
		p.click("Iron ball")
		p.wantThrown(0)
		p.clickTable(-4, 5)
		p.until("the ball to pass the spot", func() bool { return p.newestBall().Position.X >= -4 })
		if ball := p.newestBall(); ball.Ball != scenes.Iron || math.Abs(float64(ball.Position.Y-5)) > 0.2 {
			t.Errorf("a %v ball passed at %v", ball.Ball, ball.Position)
		}
	})
}

func TestAThrowJustBeforeTheReloadEndsIsNotLost(t *testing.T) {
	inFreePlay(t, func(t *testing.T, p *player) {
		p.tap(ebiten.KeySpace)
		p.tap(ebiten.KeySpace)
		p.wantThrown(2)
	})
}

func TestKeysAndSticksSteerAndTheAimPersists(t *testing.T) {
	inFreePlay(t, func(t *testing.T, p *player) {
		before := p.aim()
		p.tap(ebiten.KeyArrowUp)
		if change := p.aim().Degrees() - before.Degrees(); change < 0.4 || change > 0.6 {
			t.Errorf("a tap turns the launcher by %v°", change)
		}
		pad := &p.hands.Next.Pads[0]
		pad.Connected, pad.Stick.X, pad.RightStick.Y = true, 1, -1
		p.wait(time.Second)
		pad.Stick.X, pad.RightStick.Y = 0, 0
		p.tapPad(0, input.PadRB, input.PadRB, input.PadA)
		if aim := p.aim(); aim.Power != table.MaxPower || aim.Height != table.MaxHeight || p.newestBall().Ball != scenes.Rubber {
			t.Errorf("threw a %v ball, and the aim is then %+v", p.newestBall().Ball, aim)
		}
	})
}

func TestASofaSharesOneComputer(t *testing.T) {
	inFreePlay(t, func(t *testing.T, p *player) {
		p.clickTable(0, 9)
		p.wantThrown(1)
		p.tap(ebiten.KeySpace) // still the same player
		p.tapPad(0, input.PadA)
		p.tapPad(3, input.PadA)
		p.tap(ebiten.KeyEnter)
		p.wantThrown(2, 0, 0, 0)

		p.hands.Tap(ebiten.KeySpace)
		p.hands.TapPad(0, input.PadA)
		p.hands.TapPad(3, input.PadRT)
		p.clickTable(0, 9)
		p.wantThrown(3, 1, 1, 1)
		p.looks("sofa")

		p.click("Players")
		p.sees("players")
		p.looks("players-sofa")
		p.click("Remove Player 4")
		p.click("Back")
		p.hands.Next.Pads[3].Connected = false
		p.wantThrown(3, 1)
	})
}

func TestSteadyPlayAllocatesAlmostNothing(t *testing.T) {
	alone(t, func(t *testing.T, p *player) {
		largest := slices.MaxFunc(scenes.All(), func(a, b *scenes.Scene) int { return len(a.Bodies) - len(b.Bodies) })
		p.Log = slog.New(slog.DiscardHandler)
		p.play(choice{mode: scenes.Free, scene: largest})
		p.sees("table")
		play := func() {
			for range 10 {
				p.clickTable(0, 4)
				p.frames(27)
			}
		}
		for range 2 { // buffers grow to the largest collapse, and each ball and score is drawn once
			play()
			p.tap(ebiten.KeyR)
		}
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		play()
		runtime.ReadMemStats(&after)
		perFrame := (after.TotalAlloc - before.TotalAlloc) / 300
		if t.Logf("%d bytes a frame with %d bodies, the session's included", perFrame, len(largest.Bodies)); perFrame > 1000 {
			t.Error("that is over 1 KB")
		}
	})
}

func TestAFriendsButtonsDoNotSpoilAPull(t *testing.T) {
	inFreePlay(t, func(t *testing.T, p *player) {
		p.clickTable(0, 9)
		p.tapPad(0, input.PadA)
		p.wantThrown(1, 0)
		p.pull(0.5, 0.5)
		p.tapPad(0, input.PadB)
		p.release()
		p.wantThrown(2, 0)

		p.drops(briefCup(t))
		p.click("Rush")
		p.until("the wave", func() bool { return p.view().Mode == scenes.Rush && p.view().Seats[0].Refusal == nil })
		p.pull(0.5, 0.5)
		p.hands.TapPad(0, input.PadY) // which does nothing in a cup
		p.release()
		p.wantThrown(3, 0)
	})
}
