package scenes

import (
	"slices"

	"topple/physics"
)

// Description returns the scene's world. Its lists are new, and in the order of the scene's.
func (s *Scene) Description() *physics.Description {
	d := &physics.Description{Gravity: unsigned(s.Gravity), Sleep: s.Sleep, Bodies: make([]physics.Body, len(s.Bodies))}
	byID := make(map[physics.BodyID]physics.Body, len(s.Bodies))
	for i, body := range s.Bodies {
		d.Bodies[i] = body.describe(s.BodyID(i))
		byID[s.BodyID(i)] = d.Bodies[i]
	}
	for i, joint := range s.Joints {
		d.Joints = append(d.Joints, joint.describe(physics.JointID(joint.ID.or(i).engineID()), byID))
	}
	return d
}

func (b Body) describe(id physics.BodyID) physics.Body {
	return physics.Body{
		ID:          id,
		Step:        b.Step,
		Shape:       physics.Shape(b.Shape),
		Position:    vec(b.X, b.Y),
		Size:        vec(b.W, b.H),
		Angle:       unsigned(b.Angle),
		Velocity:    vec(b.VX, b.VY),
		Spin:        unsigned(b.Spin),
		Density:     unsigned(b.Density),
		Friction:    unsigned(b.Friction),
		Restitution: unsigned(b.Restitution),
		Static:      b.Static,
	}
}

func (j Joint) describe(id physics.JointID, bodies map[physics.BodyID]physics.Body) physics.Joint {
	joint := physics.Joint{
		ID:   id,
		Kind: physics.JointKind(j.Kind),
		A:    physics.BodyID(j.A.engineID()),
		B:    physics.BodyID(j.B.engineID()),
	}
	a, b := bodies[joint.A], bodies[joint.B]
	joint.Step = max(j.Step, a.Step, b.Step)
	joint.AnchorA, joint.AnchorB = j.At.or(a.Position), j.To.or(b.Position)
	if j.Kind == Pin {
		joint.AnchorB = joint.AnchorA
	}
	return joint
}

func (p *Point) or(centre physics.Vec) physics.Vec {
	if p == nil {
		return centre
	}
	return vec(p.X, p.Y)
}

func vec(x, y float32) physics.Vec { return physics.Vec{X: unsigned(x), Y: unsigned(y)} }

// For returns a copy of the scene as that many players meet it: without the bodies that ask for more
// players, or their joints. The rest keep their ids.
func (s *Scene) For(players int) *Scene {
	c := s.Clone()
	c.FixIDs()
	absent := map[ID]bool{}
	c.Bodies = slices.DeleteFunc(c.Bodies, func(b Body) bool {
		absent[b.ID] = b.Players > players
		return absent[b.ID]
	})
	c.Joints = slices.DeleteFunc(c.Joints, func(j Joint) bool { return absent[j.A] || absent[j.B] })
	return c
}

// Run returns the run that the scene asks for. The scene must be valid.
func (s *Scene) Run() physics.Run {
	run := physics.Run{Description: s.Description(), Until: s.Until, SnapshotAt: s.SnapshotAt}
	if s.From != nil {
		snapshot, _ := s.From.snapshot() // Validate has read it
		run.From = &physics.From{Step: s.From.Step, Snapshot: snapshot}
	}
	return run
}

// NewFrom returns a start at a snapshot that was taken at a step.
func NewFrom(step physics.Step, snapshot physics.Snapshot) *From {
	text, _ := snapshot.MarshalText() // base64 cannot fail
	return &From{Step: step, Snapshot: string(text)}
}

func (f *From) snapshot() (snapshot physics.Snapshot, err error) {
	if f.Snapshot != "" {
		err = snapshot.UnmarshalText([]byte(f.Snapshot))
	}
	return snapshot, err
}
