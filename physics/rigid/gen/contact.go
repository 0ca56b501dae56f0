package main

import (
	"topple/physics/rigid/gen/lane"
	"topple/physics/rigid/tuning"
)

// prepareContacts measures each contact where its bodies will meet, and works out all that stays
// the same through the step's substeps.
func prepareContacts(k kernel) {
	a, b, offset := k.shapes()
	k.Set("rollingLever", a.radius.Max(b.radius).Mul(num(tuning.RollingResistance)))
	v := k.motions(velocities)
	travel := v.relative().scale(num(tuning.StepTime))
	ahead := travel.scale(k.Get("links.when"))
	m := collide(a, b, offset.add(ahead), travel.sub(ahead))

	closed := positive(ahead.dot(m.normal).Neg())
	gap := m.gap.add(two{closed, closed})
	k.setTwo("firstGap", gap)
	k.setTwo("gap", gap)
	k.setVec("normal", m.normal)
	k.setTwo("leverA", eachPoint(func(i int) value { return m.across[i].Neg() }))
	k.setTwo("leverB", eachPoint(func(i int) value { return m.centre.y.Sub(m.across[i]) }))
	k.Set("slideLeverA", m.depth)
	k.Set("slideLeverB", m.depth.Sub(m.centre.x))
	parting := k.parting(v)
	k.setTwo("speed", two{parting[0].Neg(), parting[1].Neg()})
	k.prepareMasses(m.second)

	last := k.Gather(impulses, "row")
	k.setTwo("impulse", two{last[0], last[1].Mul(m.second)})
	k.Set("friction", last[2])
	k.Set("rolling", last[3])
	k.setTwo("total", two{num(0), num(0)})
}

// prepareMasses finds the mass that each of a contact's impulses has to move.
func (k kernel) prepareMasses(second value) {
	a, b := k.weigh()
	k.Set("grip", a.grip.Mul(b.grip))
	k.Set("restitution", a.restitution.Max(b.restitution))
	invMass := a.invMass.Add(b.invMass)

	// response is the speed gained at one lever for a unit of impulse at another.
	response := func(a1, a2, b1, b2 value) value {
		return invMass.Add(a.invInertia.Mul(a1).Mul(a2).Add(b.invInertia.Mul(b1).Mul(b2)))
	}
	leverA, leverB := k.two("leverA"), k.two("leverB")
	own := eachPoint(func(i int) value { return response(leverA[i], leverA[i], leverB[i], leverB[i]) })
	coupling := response(leverA[0], leverA[1], leverB[0], leverB[1])
	k.setTwo("mass", two{num(1).Div(own[0]), second.Div(own[1])})
	k.Set("coupling", coupling)

	// Two points almost on top of each other cannot be told apart, and are solved one after the other.
	product := own[0].Mul(own[1])
	determinant := product.Sub(coupling.Mul(coupling))
	least := product.Mul(num(0.002))
	inverse := lane.If(determinant.Above(least), second.Div(determinant.Max(least)), num(0))
	k.setTwo("pairMass", two{coupling.Mul(inverse).Neg(), own[0].Mul(inverse)})

	slideA, slideB := k.Get("slideLeverA"), k.Get("slideLeverB")
	k.Set("slideMass", num(1).Div(response(slideA, slideA, slideB, slideB)))
	k.Set("rollingMass", num(1).Div(a.invInertia.Add(b.invInertia)))
}

// parting returns how fast, or how far, the bodies move apart at each point.
func (k kernel) parting(m motions) two {
	straight := m.relative().dot(k.vec("normal"))
	leverA, leverB := k.two("leverA"), k.two("leverB")
	return eachPoint(func(i int) value { return straight.Add(m.turning(leverA[i], leverB[i])) })
}

// warmContacts applies the impulses of the last substep again. In a pile at rest they are already right.
func warmContacts(k kernel) {
	normal, friction, rolling := k.two("impulse"), k.Get("friction"), k.Get("rolling")
	twist := func(body string) value {
		return normal.dot(k.two("lever" + body)).Add(friction.Mul(k.Get("slideLever" + body))).Add(rolling)
	}
	impulse, againstA, onB := vec{normal.sum(), friction}.rotate(k.vec("normal")), twist("A"), twist("B")
	k.setVelocities(k.twisted(k.shoved(k.motions(velocities), impulse), againstA, onB))
}

// pushContacts is the soft pass. Bodies that are apart may close their gap in this substep and no
// more, and bodies that overlap are pushed out as by a damped spring.
func pushContacts(k kernel) {
	gap := k.two("gap")
	allowed := eachPoint(func(i int) value {
		closing, pushing := gap[i].Mul(num(1/tuning.SubstepTime)), gap[i].Mul(num(tuning.ContactRate))
		return closing.Max(pushing).Max(num(-tuning.PushSpeed))
	})
	v := k.motions(velocities)
	rigid := k.solveNormals(k.parting(v).add(allowed))
	change := k.replaceNormals(eachPoint(func(i int) value { return rigid[i].Mul(num(tuning.ContactShare)) }))
	k.setVelocities(k.pressed(v, change))
}

// relaxContacts is the rigid pass that follows a move. It takes back the speed that pushing out
// gave, so that overlap never turns into energy, and applies rolling resistance and friction.
func relaxContacts(k kernel) {
	gap := k.two("firstGap").add(k.parting(k.motions(moves)))
	k.setTwo("gap", gap)

	// A point that has borne a load in this step has arrived. Any other is still approaching.
	pushed := k.two("impulse").add(k.two("total"))
	allowed := eachPoint(func(i int) value {
		pressed := gap[i].Sub(num(tuning.Hair)).Mul(num(1 / tuning.SubstepTime))
		return positive(lane.If(pushed[i].Above(num(0)), pressed, gap[i].Mul(k.Uniform("approachRate"))))
	})

	v := k.motions(velocities)
	normals := k.solveNormals(k.parting(v).add(allowed))
	change, load := k.replaceNormals(normals), normals.sum()
	k.setTwo("total", normals.add(k.two("total")))
	v = k.twisted(v, change.dot(k.two("leverA")), change.dot(k.two("leverB")))

	spin := v.b.angular.Sub(v.a.angular)
	rolling := k.resist("rolling", spin.Mul(k.Get("rollingMass")), load.Mul(k.Get("rollingLever")))
	v = k.twisted(v, rolling, rolling)

	// The push along the normal does not change the sliding speed, so it waits to be applied with friction.
	normal, slideA, slideB := k.vec("normal"), k.Get("slideLeverA"), k.Get("slideLeverB")
	sliding := normal.cross(v.relative()).Add(v.turning(slideA, slideB))
	friction := k.resist("friction", sliding.Mul(k.Get("slideMass")), load.Mul(k.Get("grip")))
	v = k.twisted(v, friction.Mul(slideA), friction.Mul(slideB))
	k.setVelocities(k.shoved(v, vec{change.sum(), friction}.rotate(normal)))
}

// keepContacts saves the impulses for the next step to start from.
func keepContacts(k kernel) {
	normal, limit := k.two("impulse"), num(tuning.MaxImpulse)
	k.Scatter(impulses, "row", [4]value{
		normal[0].Min(limit), normal[1].Min(limit), k.Get("friction").Within(limit), k.Get("rolling").Within(limit),
	})
}

// bounce gives back a share of the speed at which each point was hit.
func bounce(k kernel) {
	// Where only one body can move, it fell a little further between the step's start and the hit.
	falls := func(invMass string) value { return lane.If(k.Get(invMass).Above(num(0)), k.Uniform("gravity"), num(0)) }
	pull := falls("invMassA").Sub(falls("invMassB")).Mul(k.Get("normalY"))

	speed, gap, total := k.two("speed"), k.two("gap"), k.two("total")
	fallen := k.two("firstGap").sub(gap)
	rebound := eachPoint(func(i int) value {
		hit := speed[i].Above(num(tuning.ImpactSpeed)).And(total[i].Above(num(0)))
		atHit := positive(speed[i].Mul(speed[i]).Add(pull.Add(pull).Mul(fallen[i]))).Sqrt()
		return lane.If(hit, atHit.Mul(k.Get("restitution")), num(0))
	})
	allowed := eachPoint(func(i int) value {
		return lane.If(rebound[i].Above(num(0)), rebound[i].Neg(), positive(gap[i].Mul(num(1/tuning.SubstepTime))))
	})

	v := k.motions(velocities)
	wanted := k.solveNormals(k.parting(v).add(allowed)).sub(k.two("impulse"))
	bounces := rebound.sum().Above(num(0))
	change := eachPoint(func(i int) value { return lane.If(bounces, wanted[i], num(0)) })
	k.setTwo("total", total.add(change))
	k.setVelocities(k.pressed(v, change))
}

// solveNormals returns the impulses at both points that leave neither closing faster than allowed
// and neither pulling. Spare is how much slower than allowed each point closes now.
//
// It solves for the second point as if both were pressed, then for the first given that, then for
// the second again. That is exact in all four cases of pressed and free, with no branch.
func (k kernel) solveNormals(spare two) two {
	old, mass, coupling := k.two("impulse"), k.two("mass"), k.Get("coupling")
	given := func(i int, other value) value {
		return positive(old[i].Sub(spare[i].Add(other.Sub(old[1-i]).Mul(coupling)).Mul(mass[i])))
	}
	first := given(0, positive(old[1].Sub(spare.dot(k.two("pairMass")))))
	return two{first, given(1, first)}
}

// replaceNormals notes new impulses at the two points and returns the change.
func (k kernel) replaceNormals(normals two) two {
	change := normals.sub(k.two("impulse"))
	k.setTwo("impulse", normals)
	return change
}

// pressed returns the velocities after an impulse along the normal at each point.
func (k kernel) pressed(v motions, normals two) motions {
	v = k.twisted(v, normals.dot(k.two("leverA")), normals.dot(k.two("leverB")))
	return k.shoved(v, k.vec("normal").scale(normals.sum()))
}

// resist changes the impulse in a field so as to cancel some momentum, as far as a limit lets it,
// and returns the change.
func (k kernel) resist(field string, momentum, limit value) value {
	impulse := k.Get(field).Sub(momentum).Within(limit)
	change := impulse.Sub(k.Get(field))
	k.Set(field, impulse)
	return change
}
