package main

import "topple/physics/rigid/gen/lane"

// The engine's tables.
var (
	poses      = lane.Table{Name: "poses", Columns: [4]string{"at.X", "at.Y", "turn.Cos", "turn.Sin"}}
	outlines   = lane.Table{Name: "outlines", Columns: [4]string{"half.X", "half.Y", "radius", "corner"}}
	materials  = lane.Table{Name: "materials", Columns: [4]string{"invMass", "invInertia", "grip", "restitution"}}
	velocities = lane.Table{Name: "velocities", Columns: [4]string{"linear.X", "linear.Y", "angular", "leeway"}}
	moves      = lane.Table{Name: "moves", Columns: velocities.Columns}
	impulses   = lane.Table{Name: "impulses", Columns: [4]string{"normal1", "normal2", "friction", "rolling"}}
	anchors    = lane.Table{Name: "anchors", Columns: [4]string{"onA.X", "onA.Y", "onB.X", "onB.Y"}}
	tethers    = lane.Table{Name: "tethers", Columns: [4]string{"impulse.X", "impulse.Y", "friction", "length"}}
)

// kernel reads and writes a batch whose lanes each link a body A and, for a pair or a joint, a body B
// and a row of their own.
type kernel struct{ *lane.Kernel }

func (k kernel) vec(field string) vec { return vec{k.Get(field + "X"), k.Get(field + "Y")} }
func (k kernel) two(field string) two { return two{k.Get(field + "1"), k.Get(field + "2")} }

func (k kernel) setVec(field string, v vec) {
	k.Set(field+"X", v.x)
	k.Set(field+"Y", v.y)
}

func (k kernel) setTwo(field string, t two) {
	k.Set(field+"1", t[0])
	k.Set(field+"2", t[1])
}

// shape is a box with rounded corners, which is either a sharp box or, with no size, a ball.
// Where a box meets a ball, the ball is B.
type shape struct {
	at, axis, half vec
	radius, corner value
}

func (k kernel) shape(link string) shape {
	pose, outline := k.Gather(poses, link), k.Gather(outlines, link)
	return shape{vec{pose[0], pose[1]}, vec{pose[2], pose[3]}, vec{outline[0], outline[1]}, outline[2], outline[3]}
}

func (s shape) isBall() value { return s.radius.Above(num(0)) }
func (s shape) isBox() value  { return s.half.x.Above(num(0)) }

// shapes returns the two bodies' shapes, and the offset from A's centre to B's.
func (k kernel) shapes() (a, b shape, offset vec) {
	a, b = k.shape("a"), k.shape("b")
	return a, b, b.at.sub(a.at)
}

type material struct{ invMass, invInertia, grip, restitution value }

// weigh returns the two bodies' materials, and notes their masses in the batch.
func (k kernel) weigh() (a, b material) {
	read := func(link, suffix string) material {
		row := k.Gather(materials, link)
		k.Set("invMass"+suffix, row[0])
		k.Set("invInertia"+suffix, row[1])
		return material{k.Get("invMass" + suffix), k.Get("invInertia" + suffix), row[2], row[3]}
	}
	return read("a", "A"), read("b", "B")
}

// motion is a body's velocity, or how far it has moved in this step.
type motion struct {
	linear          vec
	angular, leeway value
}

// motions is that of A and of B.
type motions struct{ a, b motion }

func (k kernel) motions(table lane.Table) motions {
	return motions{k.motion(table, "a"), k.motion(table, "b")}
}

func (k kernel) motion(table lane.Table, link string) motion {
	row := k.Gather(table, link)
	return motion{vec{row[0], row[1]}, row[2], row[3]}
}

// setMotion writes a motion without its leeway, which has served its turn by then.
func (k kernel) setMotion(table lane.Table, link string, m motion) {
	k.Scatter(table, link, [4]value{m.linear.x, m.linear.y, m.angular, num(0)})
}

// relative returns B's linear motion as A sees it.
func (m motions) relative() vec { return m.b.linear.sub(m.a.linear) }

// turning returns what the bodies' turning adds to B's motion against A along some direction,
// given each body's lever about that direction.
func (m motions) turning(leverA, leverB value) value {
	return m.b.angular.Mul(leverB).Sub(m.a.angular.Mul(leverA))
}

// shoved returns the velocities after an impulse on B's centre and its opposite on A's.
func (k kernel) shoved(v motions, impulse vec) motions {
	v.a.linear = v.a.linear.sub(impulse.scale(k.Get("invMassA")))
	v.b.linear = v.b.linear.add(impulse.scale(k.Get("invMassB")))
	return v
}

// twisted returns the velocities after an angular impulse against A and one on B.
func (k kernel) twisted(v motions, againstA, onB value) motions {
	v.a.angular = v.a.angular.Sub(againstA.Mul(k.Get("invInertiaA")))
	v.b.angular = v.b.angular.Add(onB.Mul(k.Get("invInertiaB")))
	return v
}

func (k kernel) setVelocities(v motions) {
	k.setMotion(velocities, "a", v.a)
	k.setMotion(velocities, "b", v.b)
}
