// Settle rewrites scene files with their bodies where they come to rest.
//
//	go run ./build/settle FILE...
//
// Contacts are slightly soft, so a tall tower that is drawn exactly sinks a few centimetres as a round
// begins. A settled one starts out sunk, and so stands still. A scene that falls is left as it is.
package main

import (
	"fmt"
	"log"
	"math"
	"os"

	"topple/physics"
	"topple/scenes"
)

const (
	// Poses are averaged over the second half of this time, which evens out a sway.
	settleSteps = 4 * physics.StepsPerSecond
	// collapse, in m, is further than any tower sinks.
	collapse = 0.2
	// slight, in m or radians, is a change that is not worth spoiling a round number for.
	slight = 0.001
)

func main() {
	log.SetFlags(0)
	for _, file := range os.Args[1:] {
		if err := settleFile(file); err != nil {
			log.Fatal("settle: ", err)
		}
	}
}

func settleFile(file string) error {
	scene, err := scenes.Load(file)
	if err != nil {
		return err
	}
	if err := settle(scene); err != nil {
		return fmt.Errorf("%s: %w", file, err)
	}
	return os.WriteFile(file, scene.Encode(), 0o644)
}

// A move is a body's mean change of pose.
type move struct {
	by   physics.Vec
	turn float32
}

func settle(scene *scenes.Scene) error {
	description := scene.Description()
	moves, err := meanMoves(description)
	if err != nil {
		return err
	}
	for i, body := range description.Bodies {
		m, b := moves[body.ID], &scene.Bodies[i]
		if m.by.Length() > collapse {
			return fmt.Errorf("body %d falls, so there is nothing to settle; give it better support", i)
		}
		b.X, b.Y = nudged(b.X, m.by.X, slight), nudged(b.Y, m.by.Y, slight/10)
		if b.Shape == scenes.Box {
			b.Angle = nudged(b.Angle, m.turn, slight)
		}
	}
	for i, joint := range description.Joints {
		carry(scene.Joints[i].At, moves[joint.A])
		carry(scene.Joints[i].To, moves[joint.B])
	}
	return scene.Validate()
}

func meanMoves(description *physics.Description) (map[physics.BodyID]move, error) {
	world, moves := physics.NewWorld(0), map[physics.BodyID]move{}
	description.Sleep = false
	if err := world.Start(description); err != nil {
		return nil, err
	}
	for range settleSteps / 2 {
		world.Advance()
	}
	for range settleSteps / 2 {
		world.Advance()
		for _, body := range description.Bodies {
			now, _ := world.Body(body.ID)
			if body.Step > 0 {
				continue
			}
			const share = 2.0 / settleSteps
			m := moves[body.ID]
			m.by = m.by.Add(now.Position.Sub(body.Position).Scale(share))
			m.turn += share * float32(math.Remainder(float64(now.Rotation.Angle()-body.Angle), 2*math.Pi))
			moves[body.ID] = m
		}
	}
	return moves, nil
}

// carry moves a joint's point along with its body.
func carry(point *scenes.Point, m move) {
	if point != nil {
		point.X, point.Y = nudged(point.X, m.by.X, slight), nudged(point.Y, m.by.Y, slight/10)
	}
}

func nudged(value, by, least float32) float32 {
	if max(by, -by) < least {
		return value
	}
	return float32(math.Round(float64(value+by)*1e4) / 1e4)
}
