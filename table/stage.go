package table

import (
	"fmt"
	"math"

	"topple/physics"
	"topple/scenes"
)

// stage is a scene made ready for one kind of round. It never changes, so tables share it.
type stage struct {
	key         stageKey
	scene       *scenes.Scene
	rails       [MaxSeats]scenes.Rail
	description *physics.Description
	pieces      []piece // one for each of the scene's bodies
	places      map[physics.BodyID]int
	standing    Standing // when the towers are fresh
	floor       float32  // the lowest fall line: nothing under it can matter
}

type stageKey struct {
	mode          scenes.Mode
	scene, custom string
	players       int
}

// piece is what the rules need to know of a scene's body.
type piece struct {
	id         physics.BodyID
	material   scenes.Material
	team       scenes.Team
	points     int
	static     bool
	fallsBelow float32
}

// stage returns the current round's. State may have been replaced since the last call.
func (t *Table) stage() *stage {
	s, err := t.stageFor(&t.State.Round.Setup)
	if err != nil {
		// Every way into State loads its stage first, so only damaged memory leads here. The table
		// plays on until a check finds it out.
		return t.stages[0]
	}
	return s
}

func (t *Table) stageFor(setup *Setup) (*stage, error) {
	key := setup.key()
	for _, s := range t.stages {
		if s != nil && s.key == key {
			return s, nil
		}
	}
	scene, err := t.loadScene(setup)
	if err != nil {
		return nil, err
	}
	if !scene.Suits(setup.Mode) {
		return nil, fmt.Errorf("scene %q is not made for %v; add that to its modes", scene.Label(), setup.Mode)
	}
	s := newStage(key, scene)
	if err := s.description.Validate(); err != nil {
		return nil, fmt.Errorf("scene %q: %w", scene.Label(), err)
	}
	t.cache(s)
	return s, nil
}

// cache never drops the current round's stage, or a few small Starts could have a large scene unpacked
// again and again.
func (t *Table) cache(s *stage) {
	kept := t.stages[0]
	if older := t.stages[1]; older != nil && older.key == t.State.Round.Setup.key() {
		kept = older
	}
	t.stages = [2]*stage{s, kept}
}

func (setup *Setup) key() stageKey {
	return stageKey{setup.Mode, setup.Scene, setup.Custom, setup.size()}
}

// size returns the number of players that the scene is built up for.
func (setup *Setup) size() int {
	if setup.Mode == scenes.Rush || setup.Mode == scenes.Siege {
		return max(setup.Players.Count(), 2)
	}
	return MaxSeats
}

// loadScene spares unpacking a custom scene that a stage already has.
func (t *Table) loadScene(setup *Setup) (*scenes.Scene, error) {
	for _, s := range t.stages {
		if s != nil && s.key.scene == setup.Scene && s.key.custom == setup.Custom {
			return s.scene, nil
		}
	}
	return setup.LoadScene()
}

// LoadScene returns the scene that the setup names or holds. A built-in one is shared: do not edit it.
func (setup *Setup) LoadScene() (*scenes.Scene, error) {
	if setup.Custom != "" && setup.Scene == "" {
		return unpack(setup.Custom)
	}
	if scene, found := scenes.Builtin(setup.Scene); found && setup.Custom == "" {
		return scene, nil
	}
	return nil, fmt.Errorf("there is no built-in scene %.40q; it may come with a newer Topple", setup.Scene)
}

func newStage(key stageKey, scene *scenes.Scene) *stage {
	sized := scene.For(key.players)
	s := &stage{
		key: key, scene: scene, rails: scene.Rails(), description: sized.Description(),
		places: make(map[physics.BodyID]int, len(sized.Bodies)), floor: math.MaxFloat32,
	}
	lines := sized.FallLines()
	for i, body := range sized.Bodies {
		p := piece{sized.BodyID(i), body.Material, body.Team, body.Points, body.Static, lines[i]}
		if p.material == scenes.Steel { // a wrecking ball may swing as low as it likes
			p.fallsBelow = -math.MaxFloat32
		} else if !p.static {
			s.floor = min(s.floor, p.fallsBelow)
		}
		if key.mode == scenes.Siege {
			s.description.Bodies[i].Filter = fortFilter(body.Team)
		}
		s.pieces = append(s.pieces, p)
		s.places[p.id] = i
		s.standing.count(p, +1)
	}
	return s
}

// place returns where a body is in the scene's list, or -1 for a ball.
func (s *stage) place(id physics.BodyID) int {
	if isBall(id) {
		return -1
	}
	if int(id) < len(s.pieces) && s.pieces[id].id == id { // as in most scenes
		return int(id)
	}
	if i, found := s.places[id]; found {
		return i
	}
	return -1
}

// count adds a piece to the blocks that stand, or takes it away.
func (s *Standing) count(p piece, change int) {
	if p.static {
		return
	}
	if p.points > 0 {
		s.Scoring += change
	}
	if p.material == scenes.Gold {
		s.Gold += change
	}
	if side, inFort := sideOf(p.team); inFort && p.material == scenes.Crown {
		s.Crowns[side] += change
	}
}

// Scene returns the scene of the current round. Do not edit it.
func (t *Table) Scene() *scenes.Scene { return t.stage().scene }

func (t *Table) rules() *scenes.Rules { return &t.stage().scene.Rules }
