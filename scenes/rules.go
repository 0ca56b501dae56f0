package scenes

// Rules holds the gameplay numbers. A scene file names only those that it changes.
type Rules struct {
	MinSpeed   float32 `key:"minSpeed" range:"0 50" unit:"m/s"`
	MaxSpeed   float32 `key:"maxSpeed" range:"1 50" unit:"m/s"`
	GlassSpeed float32 `key:"glassSpeed" range:"1 100" unit:"m/s"`  // of a hit that breaks glass
	BallLife   float32 `key:"ballLife" range:"1 30" unit:"seconds"` // except in Free play

	Fuse         float32 `key:"fuse" range:"0.05 5" unit:"seconds"` // from a bomb's first hit to its burst
	BurstRadius  float32 `key:"burstRadius" range:"0.5 10" unit:"m"`
	BurstImpulse float32 `key:"burstImpulse" range:"0 100" unit:"N·s"` // at the centre, falling to 0 at the radius
	BurstSpeed   float32 `key:"burstSpeed" range:"0 50" unit:"m/s"`    // the most that it gives a light body

	Wooden BallRules `key:"wooden"`
	Iron   BallRules `key:"iron"`
	Rubber BallRules `key:"rubber"`
	Bomb   BallRules `key:"bomb"`

	Free       FreeRules       `key:"free"`
	Rush       RushRules       `key:"rush"`
	Siege      SiegeRules      `key:"siege"`
	Demolition DemolitionRules `key:"demolition"`
}

// BallRules describes one kind of ball.
type BallRules struct {
	Radius float32 `key:"radius" range:"0.1 1" unit:"m"`
	Mass   float32 `key:"mass" range:"0.1 20" unit:"kg"`
	Speed  float32 `key:"speed" range:"0.1 2"` // as a share of the launcher's
	Bounce float32 `key:"bounce" range:"0 1"`
}

// FreeRules holds the numbers of Free play.
type FreeRules struct {
	Reload float32 `key:"reload" range:"0.1 10" unit:"seconds"`
}

// RushRules holds the numbers of Rush.
type RushRules struct {
	Reload float32 `key:"reload" range:"0.1 10" unit:"seconds"`
	Waves  int     `key:"waves" range:"1 10"`
	Wave   float32 `key:"wave" range:"3 120" unit:"seconds"`
	Double float32 `key:"double" range:"0 120" unit:"seconds"` // the end of a wave, when points count twice
	Balls  int     `key:"balls" range:"0 30"`                  // wooden ones a wave, besides the one special
}

// SiegeRules holds the numbers of Siege.
type SiegeRules struct {
	Reload     float32 `key:"reload" range:"0.1 10" unit:"seconds"`
	BombsAfter float32 `key:"bombsAfter" range:"0 600" unit:"seconds"`
	Length     float32 `key:"length" range:"5 600" unit:"seconds"`
	Specials   int     `key:"specials" range:"0 30"` // iron balls for each team, and as many rubber ones
}

// DemolitionRules holds the numbers of Demolition.
type DemolitionRules struct {
	Reload float32 `key:"reload" range:"0.1 10" unit:"seconds"`
	Turn   float32 `key:"turn" range:"3 600" unit:"seconds"` // until a turn passes to the next player
}

// DefaultRules returns the numbers that hold where a scene gives none. They are frozen.
func DefaultRules() Rules {
	return Rules{
		MinSpeed:   6,
		MaxSpeed:   20,
		GlassSpeed: 5,
		BallLife:   4,

		Fuse:         0.6,
		BurstRadius:  2,
		BurstImpulse: 5,
		BurstSpeed:   11,

		Wooden: BallRules{Radius: 0.25, Mass: 0.6, Speed: 1, Bounce: 0.2},
		Iron:   BallRules{Radius: 0.3, Mass: 2.3, Speed: 0.75, Bounce: 0.05},
		Rubber: BallRules{Radius: 0.2, Mass: 0.3, Speed: 1, Bounce: 0.85},
		Bomb:   BallRules{Radius: 0.25, Mass: 0.6, Speed: 1, Bounce: 0.1},

		Free:       FreeRules{Reload: 0.25},
		Rush:       RushRules{Reload: 1.5, Waves: 4, Wave: 15, Double: 5, Balls: 3},
		Siege:      SiegeRules{Reload: 2.5, BombsAfter: 60, Length: 90, Specials: 2},
		Demolition: DemolitionRules{Reload: 1, Turn: 20},
	}
}

// Ball returns the numbers of one kind of ball.
func (r *Rules) Ball(kind BallKind) BallRules {
	switch kind {
	case Iron:
		return r.Iron
	case Rubber:
		return r.Rubber
	case Bomb:
		return r.Bomb
	}
	return r.Wooden
}
