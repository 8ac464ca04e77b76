package glfw

import (
	"image"
	"testing"
)

func TestFullscreenTakesTheMonitorThatShowsMostOfTheWindow(t *testing.T) {
	monitors := []image.Rectangle{{}, image.Rect(0, 0, 1920, 1080), image.Rect(-2560, 0, 0, 1440)}
	for left, want := range map[int]int{100: 1, -600: 1, -700: 2, -2000: 2, 5000: 1} {
		if got := monitorUnder(image.Rect(left, 0, left+1280, 720), monitors); got != want {
			t.Errorf("a window at %d gets monitor %d, want %d", left, got, want)
		}
	}
	if got := monitorUnder(image.Rect(0, 0, 1280, 720), monitors[:1]); got != -1 {
		t.Errorf("got monitor %d, which has no video mode", got)
	}
}
