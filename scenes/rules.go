package scenes

// Rules holds the gameplay numbers. A scene file names only those that it changes.
type Rules struct {
	MinSpeed     float32 `json:"minSpeed" range:"0 50" unit:"m/s"`
	MaxSpeed     float32 `json:"maxSpeed" range:"1 50" unit:"m/s"`
	GlassImpulse float32 `json:"glassImpulse" range:"0.01 1000" unit:"N·s"`

	Wooden BallRules `json:"wooden"`
	Iron   BallRules `json:"iron"`
	Rubber BallRules `json:"rubber"`
	Bomb   BallRules `json:"bomb"`
}

// BallRules describes one kind of ball.
type BallRules struct {
	Radius float32 `json:"radius" range:"0.1 1" unit:"m"`
	Mass   float32 `json:"mass" range:"0.1 20" unit:"kg"`
	Speed  float32 `json:"speed" range:"0.1 2"` // as a share of the launcher's
	Bounce float32 `json:"bounce" range:"0 1"`
}

// DefaultRules returns the numbers that hold where a scene gives none. They are frozen.
func DefaultRules() Rules {
	return Rules{
		MinSpeed:     6,
		MaxSpeed:     20,
		GlassImpulse: 2,

		Wooden: BallRules{Radius: 0.25, Mass: 0.6, Speed: 1, Bounce: 0.2},
		Iron:   BallRules{Radius: 0.3, Mass: 2.3, Speed: 0.75, Bounce: 0.05},
		Rubber: BallRules{Radius: 0.2, Mass: 0.3, Speed: 1, Bounce: 0.85},
		Bomb:   BallRules{Radius: 0.25, Mass: 0.6, Speed: 1, Bounce: 0.1},
	}
}
