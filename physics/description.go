package physics

import (
	"errors"

	"topple/physics/rigid"
)

// Description lists a world's bodies and joints, each with the step at which it enters.
type Description struct {
	Gravity float32 // m/s² along y, so negative is down
	Sleep   bool    // whether bodies at rest stop being simulated
	Bodies  []Body
	Joints  []Joint
}

// Validate returns a *FieldError for the first thing that a world would refuse.
func (d *Description) Validate() error {
	if err := rigid.ValidateGravity(d.Gravity); err != nil {
		return err
	}
	if len(d.Bodies) > MaxBodies {
		return rigid.Invalid("bodies", "has %d entries; a world holds at most %d", len(d.Bodies), MaxBodies)
	}
	if len(d.Joints) > MaxJoints {
		return rigid.Invalid("joints", "has %d entries; a world holds at most %d", len(d.Joints), MaxJoints)
	}
	enters := make(map[BodyID]Step, len(d.Bodies))
	for i, body := range d.Bodies {
		if err := validateBody(body, enters); err != nil {
			return placed(err, i, -1)
		}
		enters[body.ID] = body.Step
	}
	taken := make(map[JointID]bool, len(d.Joints))
	for i, joint := range d.Joints {
		if err := validateJoint(joint, taken, enters); err != nil {
			return placed(err, -1, i)
		}
		taken[joint.ID] = true
	}
	return nil
}

func validateBody(body Body, enters map[BodyID]Step) error {
	if _, taken := enters[body.ID]; taken {
		return rigid.Invalid("id", "is used by an earlier body; give each body its own")
	}
	return body.Validate()
}

func validateJoint(joint Joint, taken map[JointID]bool, enters map[BodyID]Step) error {
	if taken[joint.ID] {
		return rigid.Invalid("id", "is used by an earlier joint; give each joint its own")
	}
	for _, end := range []struct {
		field string
		body  BodyID
	}{{"a", joint.A}, {"b", joint.B}} {
		step, found := enters[end.body]
		if !found {
			return rigid.Invalid(end.field, "names a body that is not in the list of bodies")
		}
		if step > joint.Step {
			return rigid.Invalid("step", "is %d, but its body %s enters at step %d; a joint cannot come first", joint.Step, end.field, step)
		}
	}
	return joint.Validate()
}

// placed tells a FieldError which entry of a description it is about.
func placed(err error, body, joint int) error {
	if fault, ok := errors.AsType[*FieldError](err); ok {
		fault.Body, fault.Joint = body, joint
	}
	return err
}
