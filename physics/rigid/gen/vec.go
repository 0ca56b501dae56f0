package main

import "topple/physics/rigid/gen/lane"

type value = *lane.Value

func num(number float32) value { return lane.Const(number) }

func positive(a value) value { return a.Max(num(0)) }

// vec is a vector in each lane. A rotation is the vec that it turns the x axis into.
type vec struct{ x, y value }

func (v vec) add(u vec) vec         { return vec{v.x.Add(u.x), v.y.Add(u.y)} }
func (v vec) sub(u vec) vec         { return vec{v.x.Sub(u.x), v.y.Sub(u.y)} }
func (v vec) scale(s value) vec     { return vec{v.x.Mul(s), v.y.Mul(s)} }
func (v vec) dot(u vec) value       { return v.x.Mul(u.x).Add(v.y.Mul(u.y)) }
func (v vec) cross(u vec) value     { return v.x.Mul(u.y).Sub(v.y.Mul(u.x)) }
func (v vec) length() value         { return v.dot(v).Sqrt() }
func (v vec) left() vec             { return vec{v.y.Neg(), v.x} }
func (v vec) swapped() vec          { return vec{v.y, v.x} }
func (v vec) abs() vec              { return vec{v.x.Abs(), v.y.Abs()} }
func (v vec) positive() vec         { return vec{positive(v.x), positive(v.y)} }
func (v vec) largest() value        { return v.x.Max(v.y) }
func (v vec) within(limit vec) vec  { return vec{v.x.Within(limit.x), v.y.Within(limit.y)} }
func (v vec) timesSigns(of vec) vec { return vec{v.x.TimesSign(of.x), v.y.TimesSign(of.y)} }

// rotate takes v from the frame whose x axis is given into the world, and unrotate brings it back.
func (v vec) rotate(axis vec) vec   { return vec{v.cross(axis.swapped()), v.dot(axis.swapped())} }
func (v vec) unrotate(axis vec) vec { return vec{axis.dot(v), axis.cross(v)} }

func both(a value) vec { return vec{a, a} }

func pick(truth value, yes, no vec) vec {
	return vec{lane.If(truth, yes.x, no.x), lane.If(truth, yes.y, no.y)}
}

// two is a number for each of a contact's two points.
type two [2]value

func eachPoint(f func(point int) value) two { return two{f(0), f(1)} }

func (t two) sum() value      { return t[0].Add(t[1]) }
func (t two) dot(u two) value { return t[0].Mul(u[0]).Add(t[1].Mul(u[1])) }
func (t two) add(u two) two   { return two{t[0].Add(u[0]), t[1].Add(u[1])} }
func (t two) sub(u two) two   { return two{t[0].Sub(u[0]), t[1].Sub(u[1])} }
