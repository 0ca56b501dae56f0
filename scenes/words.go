package scenes

// word is a small number that a scene file spells as a word.
type word interface {
	// words lists the spellings, in the order of the numbers.
	words() []string
}

func spell[W interface {
	~uint8
	word
}](w W) string {
	if all := w.words(); int(w) < len(all) {
		return all[w]
	}
	return "unknown"
}

// Mode is a way to play.
type Mode uint8

// The modes.
const (
	Free Mode = iota
	Rush
	Siege
	Demolition
)

func (Mode) words() []string  { return []string{"free", "rush", "siege", "demolition"} }
func (m Mode) String() string { return spell(m) }

// BallKind is one of the balls that players throw.
type BallKind uint8

// The balls.
const (
	Wooden BallKind = iota
	Iron
	Rubber
	Bomb
)

func (BallKind) words() []string  { return []string{"wooden", "iron", "rubber", "bomb"} }
func (k BallKind) String() string { return spell(k) }

// Team says whose fort a body is part of, in Siege.
type Team uint8

// The teams.
const (
	NoTeam Team = iota
	LeftTeam
	RightTeam
)

func (Team) words() []string  { return []string{"none", "left", "right"} }
func (t Team) String() string { return spell(t) }

// Shape is a body's outline.
type Shape uint8

// The shapes.
const (
	Box Shape = iota
	Ball
)

func (Shape) words() []string  { return []string{"box", "ball"} }
func (s Shape) String() string { return spell(s) }

// JointKind is how a joint holds its bodies.
type JointKind uint8

// The joints.
const (
	Pin      JointKind = iota // a hinge at one point
	Distance                  // a rod between two points
)

func (JointKind) words() []string  { return []string{"pin", "distance"} }
func (k JointKind) String() string { return spell(k) }

// Material is what a body is made of. It decides how the body looks and sounds, and its defaults.
type Material uint8

// The materials. Those from Plinth on are static unless a body says otherwise.
const (
	Wood Material = iota
	Stone
	Ice
	Glass
	Gold
	Penalty
	Crown
	Steel // the moving parts of machines, such as a wrecking ball
	Plinth
	Table
	Wall
	Bumper
)

func (Material) words() []string {
	return []string{"wood", "stone", "ice", "glass", "gold", "penalty", "crown", "steel", "plinth", "table", "wall", "bumper"}
}
func (m Material) String() string { return spell(m) }

// materials holds the defaults of a body of each material.
var materials = [...]Body{
	Wood:    {Density: 1, Friction: 0.5, Points: 1},
	Stone:   {Density: 3, Friction: 0.5, Points: 1},
	Ice:     {Density: 0.9, Friction: 0.02, Points: 1},
	Glass:   {Density: 1, Friction: 0.5, Points: 1},
	Gold:    {Density: 1.5, Friction: 0.5, Points: 5},
	Penalty: {Density: 1, Friction: 0.5, Points: -5},
	Crown:   {Density: 1, Friction: 0.5, Points: 10},
	Steel:   {Density: 4, Friction: 0.5},
	Plinth:  {Density: 1, Friction: 0.5, Static: true},
	Table:   {Density: 1, Friction: 0.5, Static: true},
	Wall:    {Density: 1, Friction: 0.5, Static: true},
	Bumper:  {Density: 1, Friction: 0.1, Restitution: 0.9, Static: true},
}
