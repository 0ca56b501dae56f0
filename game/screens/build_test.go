package screens

import (
	"strings"
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"topple/game/editor"
	"topple/game/input"
	"topple/game/shell"
	"topple/physics"
	"topple/scenes"
)

func (p *player) build() *buildScreen {
	b, _ := shell.Find[*buildScreen](p.App)
	return b
}

func (p *player) tower() *editor.Tower { return p.build().bench.Tower }

func (p *player) startBuilding() {
	p.t.Helper()
	p.click("Build")
	p.click("New tower")
	p.sees("build")
}

func (p *player) pointAt(x, y float32) {
	p.hands.Next.Cursor = p.build().camera.ToScreen(physics.Vec{X: x, Y: y})
	p.frames(2)
}

func (p *player) clickPlan(x, y float32) {
	p.hands.Click(p.build().camera.ToScreen(physics.Vec{X: x, Y: y}))
	p.frames(3)
}

// holdAndMove presses where the pointer is, and takes it to a place without letting go.
func (p *player) holdAndMove(x, y float32) {
	p.hands.Next.Left.Down = true
	p.frames(1)
	p.pointAt(x, y)
}

// buildGate stands two posts on the plinth, with a plank across them and gold on top.
func (p *player) buildGate() {
	p.clickPlan(-0.9, 6)
	p.clickPlan(0.9, 6)
	p.click("Plank")
	p.clickPlan(0, 6)
	p.click("Gold")
	p.click("Cube")
	p.clickPlan(0, 6)
}

// wantPiece requires a body with its centre at a place.
func (p *player) wantPiece(material scenes.Material, x, y float32) scenes.Body {
	p.t.Helper()
	for _, body := range p.tower().Scene().Bodies {
		if body.Material == material && body.X == x && body.Y == y {
			return body
		}
	}
	p.t.Fatalf("there is no %v at %v, %v in\n%s", material, x, y, p.tower().Scene().Encode())
	return scenes.Body{}
}

func (p *player) wantPieces(count int) {
	p.t.Helper()
	if got := len(p.tower().Pieces()); got != count {
		p.t.Fatalf("there are %d pieces; want %d, in\n%s", got, count, p.tower().Scene().Encode())
	}
}

func TestBuildingWithOnlyAMouse(t *testing.T) {
	alone(t, func(t *testing.T, p *player) {
		p.startBuilding()
		p.pointAt(-0.9, 5)
		p.looks("build-new")
		p.buildGate()
		p.wantPiece(scenes.Gold, 0, 3)

		p.pointAt(0, 3) // dragging moves a piece, whatever is in hand
		p.holdAndMove(0.3, 2.2)
		ghost := p.build().bench.Look().Ghost.Centre()
		p.release()
		p.wantPiece(scenes.Gold, ghost.X, ghost.Y)
		p.wantPiece(scenes.Gold, 0.25, 1.75)

		p.click("Extras")
		plinth, _ := p.control("Plinth") // a part can be dragged off its shelf
		p.hands.Next.Cursor = plinth.Center()
		p.holdAndMove(-5, 4)
		p.release()
		p.wantPiece(scenes.Plinth, -5, 0.75)
		p.click("Crown")
		p.clickPlan(-5, 4)
		p.click("Pendulum")
		p.clickPlan(-3, 6)

		p.click("Select")
		p.pointAt(-7, 9)
		p.holdAndMove(-2.4, 0.2)
		p.release()
		p.click("Mirror")
		p.wantPiece(scenes.Crown, 5, 1.75)
		p.wantPieces(11)
		p.looks("build-mirrored")

		p.clickPlan(0, 2.6)
		p.click("Stone")
		p.wantPiece(scenes.Stone, 0, 2.625)
		p.click("Duplicate")
		p.click("Rotate")
		p.clickPlan(0.1, 8)
		p.wantPiece(scenes.Stone, 0.125, 3.75)

		p.click("Delete") // with nothing chosen it is an eraser
		p.pointAt(-1.5, 2.2)
		p.holdAndMove(1.5, 2.2)
		p.release()
		p.wantPieces(10)
		p.until("the warning", func() bool { return len(p.build().check.culprits) > 0 })
		p.looks("build-falling")
		p.click("Undo")
		p.wantPieces(12)
		p.until("the all clear", func() bool { return len(p.build().check.culprits) == 0 })
		p.click("Redo")
		p.pointAt(5, 1.75)
		p.hands.Next.Right.Struck = true
		p.frames(2)
		p.wantPieces(9)
	})
}

func (p *player) taps(count int, keys ...ebiten.Key) {
	for range count {
		p.tap(keys...)
	}
}

func TestBuildingWithOnlyAKeyboard(t *testing.T) {
	alone(t, func(t *testing.T, p *player) {
		p.showTowers()
		p.sees("towers")
		p.tap(ebiten.KeyEnter)
		p.sees("build")
		p.tap(ebiten.KeyE)
		p.tap(ebiten.KeyDigit4)
		p.taps(2, ebiten.KeySpace)
		p.wantPiece(scenes.Stone, 0, 2.25)
		p.tap(ebiten.KeyShiftLeft, ebiten.KeyArrowRight)
		p.tap(ebiten.KeyDigit2)
		p.tap(ebiten.KeyR)
		p.tap(ebiten.KeySpace)
		if post := p.wantPiece(scenes.Stone, 1.125, 2.5); post.H != 2 {
			t.Errorf("the turned plank is %v m high", post.H)
		}
		p.looks("build-keys")

		p.tap(ebiten.KeyEscape) // empties the hand
		p.taps(2, ebiten.KeyShiftLeft, ebiten.KeyArrowDown)
		p.taps(2, ebiten.KeySpace) // chooses the plank, and picks it up
		p.taps(2, ebiten.KeyArrowRight)
		p.tap(ebiten.KeySpace)
		p.wantPiece(scenes.Stone, 1.625, 2.5)
		p.tap(ebiten.KeyM)
		p.wantPiece(scenes.Stone, -1.625, 2.5)
		p.tap(ebiten.KeyControlLeft, ebiten.KeyA)
		p.tap(ebiten.KeyDelete)
		p.wantPieces(0)
		p.tap(ebiten.KeyControlLeft, ebiten.KeyZ)
		p.wantPieces(5)

		p.tap(ebiten.KeyN)
		p.sees("details")
		p.write("../Zoë's 塔")
		p.looks("details")
		p.tap(ebiten.KeyEnter)
		if p.sees("build"); p.tower().Title() != "../Zoë's 塔" {
			t.Errorf("the tower is called %q", p.tower().Title())
		}
		p.wantPieces(5)
	})
}

// padTo brings the focus to a button with the D-pad alone, always pushing towards it.
func (p *player) padTo(name string) {
	p.t.Helper()
	for tries := 0; p.UI.Focused() != name; tries++ {
		if tries == 40 {
			p.t.Fatalf("the D-pad gets to %s, and not to %s", p.UI.Focused(), name)
		}
		from, _ := p.control(p.UI.Focused())
		to, _ := p.control(name)
		switch way, sideways := to.Center().Sub(from.Center()), tries%2 == 0; {
		case sideways && way.X < -to.W/2:
			p.tapPad(0, input.PadLeft)
		case sideways && way.X > to.W/2:
			p.tapPad(0, input.PadRight)
		case !sideways && way.Y < -to.H/2:
			p.tapPad(0, input.PadUp)
		case !sideways && way.Y > to.H/2:
			p.tapPad(0, input.PadDown)
		}
	}
}

func TestBuildingWithOnlyAGamepad(t *testing.T) {
	alone(t, func(t *testing.T, p *player) {
		p.showTowers()
		p.sees("towers")
		p.tapPad(0, input.PadA)
		p.sees("build")
		p.tapPad(0, input.PadRT, input.PadRT, input.PadRB, input.PadY, input.PadRight, input.PadRight, input.PadA)
		p.wantPiece(scenes.Ice, 0.625, 2.5)
		p.tapPad(0, padUndo)
		p.wantPieces(1)
		p.tapPad(0, padRedo, input.PadStart)
		p.looks("build-pad-buttons")
		for _, name := range []string{"Back", "Name and balls", "Undo", "Play", "Extras", "Ball", "Select", "Delete", "Mirror"} {
			p.padTo(name)
		}
		p.tapPad(0, input.PadA)
		p.wantPiece(scenes.Ice, -0.625, 2.5)
		p.wantPieces(3) // the press of the button placed nothing
		p.tapPad(0, input.PadSelect)
		p.sees("trial")
		p.tapPad(0, input.PadSelect)
		p.sees("build")
		p.tapPad(0, input.PadB, input.PadB)
		p.sees("towers")
	})
}

// clearInTest throws at the gold until it has fallen, and returns how many balls that took.
func (p *player) clearInTest() int {
	p.t.Helper()
	p.tap(ebiten.KeyT)
	p.sees("trial")
	trial := p.Front().(*trialScreen)
	for trial.verdict == "" {
		for _, body := range trial.view.Bodies {
			if launcher := trial.view.Seats[0].Launcher; body.Material == scenes.Gold && !body.Thrown && !body.Fallen {
				trial.hand.SetAim(launcher, launcher.AimAt(launcher.Rest, scenes.Wooden, body.Position))
			}
		}
		p.tap(ebiten.KeySpace)
		p.wait(4 * time.Second)
	}
	return trial.view.Throws
}

func TestTestingLeavesThePlanAloneAndSetsThePar(t *testing.T) {
	alone(t, func(t *testing.T, p *player) {
		p.startBuilding()
		p.buildGate()
		plan := p.tower().Scene()
		p.tap(ebiten.KeyT)
		p.sees("trial")
		p.looks("trial")
		p.pull(1, 0.1)
		p.release()
		p.wait(300 * time.Millisecond)
		if throws := p.Front().(*trialScreen).view.Throws; throws != 1 {
			t.Errorf("a pull made %d throws", throws)
		}
		p.tap(ebiten.KeyT)
		if p.sees("build"); p.tower().Scene() != plan {
			t.Error("testing changed the plan")
		}

		throws := p.clearInTest()
		p.looks("trial-cleared")
		p.click("Build")
		p.click("Play")
		p.sees("tower")
		p.looks("tower-editing")
		if _, offered := p.control("Siege"); offered {
			t.Error("a tower with no crowns is offered for Siege")
		}
		p.click("Demolition")
		if p.sees("table"); p.view().Mode != scenes.Demolition || p.view().Scene.Par != throws {
			t.Errorf("the table plays %v with par %d; the maker took %d throws", p.view().Mode, p.view().Scene.Par, throws)
		}
	})
}

func TestARefusedEditSaysWhy(t *testing.T) {
	alone(t, func(t *testing.T, p *player) {
		p.startBuilding()
		p.click("Pillar")
		for range 6 {
			p.clickPlan(0, 9)
		}
		p.wantPieces(6)
		if b := p.build(); b.bench.Look().Refusal == nil || b.refusal == nil || !strings.Contains(b.refusal.Error(), "no room") {
			t.Errorf("the ghost says %v, and the screen %v", b.bench.Look().Refusal, b.refusal)
		}
		p.looks("build-refused")
	})
}

func TestTheEraserIsReachedWithoutAMouse(t *testing.T) {
	alone(t, func(t *testing.T, p *player) {
		p.showTowers()
		p.sees("towers")
		p.tapPad(0, input.PadA)
		p.sees("build")
		p.tapPad(0, input.PadA, input.PadX) // the cursor is in the air, well above the new post
		if tool := p.build().bench.Tool(); tool != editor.Place {
			t.Errorf("X with nothing to delete changed the tool to %v", tool)
		}
		p.tapPad(0, input.PadStart)
		p.padTo("Delete")
		p.tapPad(0, input.PadA)
		for range 10 {
			p.tapPad(0, input.PadDown)
		}
		p.tapPad(0, input.PadA)
		p.wantPieces(1)
	})
}
