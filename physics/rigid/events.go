package rigid

import "iter"

// events is what happened in the last step. It is no part of the state, and names bodies by id,
// so it outlasts their removal.
type events struct {
	touching table[[2]BodyID]
	impacts  []Impact
	lost     []BodyID
}

func (e *events) clear() { *e = events{e.touching[:0], e.impacts[:0], e.lost[:0]} }

// Touching yields each two bodies that pressed on each other in the last step. Sleepers do not.
func (w *World) Touching() iter.Seq2[BodyID, BodyID] {
	return func(yield func(a, b BodyID) bool) {
		for _, ids := range w.events.touching {
			if !yield(ids[0], ids[1]) {
				return
			}
		}
	}
}

// Impacts returns the last step's impacts. The next step reuses the slice.
func (w *World) Impacts() []Impact { return w.events.impacts }

// Lost returns the bodies that the last step removed for passing Extent. The next step reuses the slice.
func (w *World) Lost() []BodyID { return w.events.lost }

// noteTouching writes down every contact, and keeps it only if it pressed. In a heap that is too
// hard to foretell for a branch to be cheap.
func (w *World) noteTouching() {
	tags, contacts, touching, count := w.tags, w.work.contacts, w.events.touching, 0
	touching.resize(width * len(contacts))
	for i := range contacts {
		batch := &contacts[i]
		for lane := range batch.lanes() {
			touching[count] = [2]BodyID{tags[batch.a[lane].row()].id, tags[batch.b[lane].row()].id}
			if batch.pressed(lane) {
				count++
			}
		}
	}
	w.events.touching = touching[:count]
}

func (w *World) noteImpacts() {
	for _, i := range w.work.struck {
		batch := &w.work.contacts[i]
		for lane := range batch.lanes() {
			if batch.hitSpeed(lane) > 0 && batch.pressed(lane) {
				w.events.impacts = append(w.events.impacts, w.impactOf(batch, lane))
			}
		}
	}
}

func (b *contactBatch) pressed(lane uint32) bool { return b.total1[lane]+b.total2[lane] > 0 }

// hitSpeed returns the speed of the faster of a contact's points that was hit, or 0 if neither was.
func (b *contactBatch) hitSpeed(lane uint32) (speed float32) {
	if b.speed1[lane] > ImpactSpeed && b.total1[lane] > 0 {
		speed = b.speed1[lane]
	}
	if b.speed2[lane] > greater(speed, ImpactSpeed) && b.total2[lane] > 0 {
		speed = b.speed2[lane]
	}
	return speed
}

func (s *state) impactOf(b *contactBatch, lane uint32) Impact {
	totals := Vec{b.total1[lane], b.total2[lane]}
	impulse, normal := totals.X+totals.Y, Vec{b.normalX[lane], b.normalY[lane]}
	lever := totals.Dot(Vec{b.leverA1[lane], b.leverA2[lane]}) / impulse
	arm := Vec{b.slideLeverA[lane], -lever}.Rotate(Rot{normal.X, normal.Y})
	return Impact{
		A: s.tags[b.a[lane].row()].id, B: s.tags[b.b[lane].row()].id,
		Point: s.poses[b.a[lane].row()].at.Add(arm), Normal: normal,
		Impulse: impulse, Speed: b.hitSpeed(lane),
	}
}
