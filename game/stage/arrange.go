package stage

import (
	"math"

	"topple/game/paint"
	"topple/physics"
	"topple/table"
)

const (
	// Fresh towers drop into place from the bottom up. It is all over in half a second, since in Free
	// play throwing may start at once.
	entranceSeconds = 0.24
	entranceStagger = 0.26 // between the lowest piece and the highest
	entranceDrop    = 0.9  // metres
)

// playerIn returns nil for NoSeat.
func playerIn(seat table.Seat) *paint.Player {
	if seat < 0 || int(seat) >= len(paint.Players) {
		return nil
	}
	return &paint.Players[seat]
}

func (s *Stage) arrangeBodies() {
	for i := range s.bodies.leaving {
		s.arrangeBody(&s.bodies.leaving[i], 0)
	}
	for i := range s.bodies.live {
		s.arrangeBody(&s.bodies.live[i], s.lead())
	}
}

func (s *Stage) arrangeBody(b *body, lead float32) {
	shown := b.shown(lead)
	// A block keeps its size for most of the second before it vanishes.
	presence := clamp((1-float64(b.Fade))/0.4) * (1 - b.goneFor/leaveSeconds)
	if !b.Thrown {
		s.set.pieces = append(s.set.pieces, s.pieceFor(b, shown, presence))
		return
	}
	thrown := ball{kind: b.Ball, owner: playerIn(b.Owner), at: shown.at, angle: shown.angle, radius: b.Size.X / 2 * float32(presence)}
	if fuse := float64(b.Fuse); b.Lit && s.ReducedMotion {
		thrown.alarm = 0.6 * fuse
	} else if b.Lit {
		thrown.alarm = (0.4 + 0.6*fuse) * (0.5 - 0.5*math.Cos(3*math.Pi*fuse))
	}
	s.set.balls = append(s.set.balls, thrown)
}

func (s *Stage) pieceFor(b *body, shown pose, presence float64) piece {
	start := s.scene.starts[b.ID]
	k := piece{
		material: b.Material, round: b.Shape == physics.Ball, static: b.Static,
		size: b.Size, at: shown.at, turn: b.Rotation, quirk: start.quirk,
		presence: presence, owner: playerIn(b.Owner), wears: b.wears(),
	}
	if k.owner != nil {
		k.dislodged = clamp((shown.minus(start.pose).size() - 0.25) / 0.25)
	}
	if shown.angle != b.pose.angle {
		k.turn = physics.RotOf(shown.angle)
	}
	if !s.ReducedMotion {
		k.flash = 0.7 * clamp(1-b.fallenIn/0.25)
	}
	if b.entering() && !k.isTable() {
		height := clamp(float64(k.at.Y / (0.75 * s.scene.view.Top)))
		in := clamp((b.age - entranceStagger*height) / entranceSeconds)
		if k.presence *= easeOut(in); !s.ReducedMotion {
			k.at.Y += float32(entranceDrop * (1 - in*in))
		}
	}
	return k
}

// entering reports whether a body of fresh towers may still be dropping into place.
func (b *body) entering() bool { return b.age < entranceSeconds+entranceStagger }

// arrangeJoints keeps each joint's ends on its bodies as they are drawn, once they have landed.
func (s *Stage) arrangeJoints() {
	for _, joint := range s.view.Joints {
		if a, b := s.bodies.find(joint.A), s.bodies.find(joint.B); a != nil && b != nil && !a.entering() && !b.entering() {
			s.set.addJoint(joint.Kind == physics.Pin, a.carry(joint.AnchorA, s.lead()), b.carry(joint.AnchorB, s.lead()))
		}
	}
}

// carry returns where a point of the body is drawn.
func (b *body) carry(point physics.Vec, lead float32) physics.Vec {
	shown := b.shown(lead)
	return shown.at.Add(point.Sub(b.Position).Rotate(physics.RotOf(shown.angle - b.pose.angle)))
}
