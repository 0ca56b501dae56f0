package shell

import (
	"image"
	"testing"
)

func TestTheUsualWindowClearsALaptopsTaskBar(t *testing.T) {
	for monitor, want := range map[image.Point]image.Point{
		{1920, 1080}: {1280, 720},
		{1280, 720}:  {1024, 576}, // 1080p at 150%
		{1024, 600}:  {819, 560},  // no smaller than the interface
		{640, 480}:   {640, 480},  // unless the monitor is
	} {
		if got := sizeOn(monitor); got != want {
			t.Errorf("on a monitor of %v the window is %v, want %v", monitor, got, want)
		}
	}
}
