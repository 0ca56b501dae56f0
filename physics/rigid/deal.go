package rigid

// batchBodies deals into batches the bodies that are awake or have no bounds yet, and counts them.
func (w *World) batchBodies() int {
	work := w.work
	work.bodies.resize(batchesFor(uint32(len(w.tags))))
	batches, placed, count := work.bodies, w.bounds, uint32(0)
	for at := range w.tags {
		if w.tags[at].status == awake || placed[at] == nowhere {
			batches[count/width].put(count, link{a: offsetOf(at)})
			count++
		}
	}
	if work.bodies = batches[:batchesFor(count)]; count > 0 {
		batches[(count-1)/width].pad()
	}
	return int(count)
}

// batchJoints deals the joints that are awake into batches.
func (w *World) batchJoints() {
	work := w.work
	work.joints = work.joints[:0]
	if len(w.joints) == 0 {
		return
	}
	work.palette.reset(w.tags)
	for row, j := range w.joints {
		if w.tags[j.a].orAwake(&w.tags[j.b]) {
			work.palette.add(linkOf(j.a, j.b, row))
		}
	}
	work.joints.resize(work.palette.layOut())
	work.palette.deal(func(number uint32) *links { return &work.joints[number].links })
}

// kernelTables points the kernels at the state's tables, wherever they are now.
func (w *World) kernelTables() *tables {
	t := &w.work.tables
	t.poses, t.velocities, t.moves = w.poses, w.velocities, w.work.moves
	t.outlines, t.materials, t.impulses = w.outlines, w.materials, w.impulses
	t.anchors, t.tethers = w.anchors, w.tethers
	return t
}
