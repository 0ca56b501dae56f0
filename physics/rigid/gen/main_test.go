package main

import (
	"os"
	"path/filepath"
	"testing"

	"topple/physics/rigid/gen/lane"
)

func TestGeneratedFilesAreCurrent(t *testing.T) {
	files, err := generate()
	if err != nil {
		t.Fatal(err)
	}
	for name, want := range files {
		got, err := os.ReadFile(filepath.Join("..", name))
		if err != nil || string(got) != want {
			t.Errorf("%s is out of date (%v); run go generate ./physics/...", name, err)
		}
	}
}

func TestKernelThatUsesAnOverwrittenFieldIsRefused(t *testing.T) {
	k := &lane.Kernel{Name: "swap"}
	old := k.Get("a")
	k.Set("a", k.Get("b"))
	k.Set("b", old)
	if k.Check() == nil {
		t.Error("a kernel that reads a after setting it passes the check")
	}
}
