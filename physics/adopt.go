package physics

import "slices"

// Adopt makes the world follow a description from now on, with steps counted from the world's step 0.
// Bodies and joints that both have stay as they are, and so do described bodies that have left.
// What only the world has is removed, and what only the description has enters when it is due.
func (w *World) Adopt(d *Description) error {
	if err := d.Validate(); err != nil {
		return err
	}
	m, script := &w.now, &w.now.script
	m.removeUndescribed(d)
	hadBody, hadJoint := m.pastEntries()

	script.age, script.entered = m.step, script.entered[:0]
	script.await(d.Bodies, d.Joints)
	for _, body := range slices.Backward(script.bodies) {
		if hadBody[body.ID] {
			script.entered = append(script.entered, body.ID)
		}
	}
	script.bodies = slices.DeleteFunc(script.bodies, func(b Body) bool { return hadBody[b.ID] })
	script.joints = slices.DeleteFunc(script.joints, func(j Joint) bool { return hadJoint[j.ID] })
	return m.begin(d)
}

// removeUndescribed removes the bodies and joints that a description lacks.
func (m *moment) removeUndescribed(d *Description) {
	bodies, joints := map[BodyID]bool{}, map[JointID]bool{}
	for _, body := range d.Bodies {
		bodies[body.ID] = true
	}
	for _, joint := range d.Joints {
		joints[joint.ID] = true
	}
	m.engine.RemoveJoints(func(id JointID) bool { return !joints[id] })
	m.engine.RemoveBodies(func(id BodyID) bool { return !bodies[id] })
}

// pastEntries returns what must not enter again: all that is in the world, and the bodies that have left it.
func (m *moment) pastEntries() (bodies map[BodyID]bool, joints map[JointID]bool) {
	bodies, joints = map[BodyID]bool{}, map[JointID]bool{}
	for _, id := range m.script.entered {
		bodies[id] = true
	}
	for body := range m.engine.Bodies() {
		bodies[body.ID] = true
	}
	for joint := range m.engine.Joints() {
		joints[joint.ID] = true
	}
	return bodies, joints
}
