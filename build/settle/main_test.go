package main

import (
	"testing"

	"topple/scenes"
)

func column(lean float32) *scenes.Scene {
	scene := scenes.New()
	scene.Bodies = []scenes.Body{scenes.Tabletop()}
	for i := range 14 {
		scene.Bodies = append(scene.Bodies, scenes.NewBody(scenes.Stone, lean*float32(i), 0.25+0.5*float32(i), 2, 0.5))
	}
	return scene
}

func TestSettledColumnSinksNoFurther(t *testing.T) {
	scene := column(0)
	top := &scene.Bodies[len(scene.Bodies)-1]
	var sunk [2]float32
	for i := range sunk {
		before := top.Y
		if err := settle(scene); err != nil {
			t.Fatal(err)
		}
		sunk[i] = before - top.Y
	}
	if sunk[0] <= 0 || max(sunk[1], -sunk[1]) > sunk[0]/5 {
		t.Errorf("the top sank %v m, and then %v m more", sunk[0], sunk[1])
	}
}

func TestFallingColumnIsRefused(t *testing.T) {
	if settle(column(0.4)) == nil {
		t.Error("a heap of rubble was taken for a settled tower")
	}
}
