package vulkan

import (
	"fmt"
	"os"
	"testing"

	"rengine/engine/asset"
	"rengine/plugins/render"
)

func residentBytes(s *stage) int {
	status, err := os.ReadFile("/proc/self/statm")
	s.must(err)
	var size, pages int
	_, err = fmt.Sscan(string(status), &size, &pages)
	s.must(err)
	return pages * os.Getpagesize()
}

// Go's counters cannot see what the driver allocates. See varied in shaders/features.glsl.
func TestTheDriverDoesNotGrowFromFrameToFrame(t *testing.T) {
	t.Setenv("RENGINE_VALIDATE", "0")
	s := openStage(t, render.Medium, Options{32, 32}, debugLines)
	s.write("assets/blink.glsl", []byte(`void surface(inout Surface s) {
		if (sin(s.time) > 0.0) s.color = texture(colorMap, s.uv).rgb;
		if (s.materialParams[0].x == 0.0) s.emission = texture(emissiveMap, s.uv).rgb;
	}`))
	s.spawn(render.Model{Asset: armModel(s)}, render.PointLight{}, render.Text{Value: "a"}, render.Sun{Intensity: 1, ShadowDistance: 1})
	s.spawn(render.Shape{}, render.Shader{Asset: asset.Named[asset.Shader]("assets/blink.glsl")}, render.Environment{Clouds: 0.5, FogDistance: 99})
	s.shot()
	const frames = 20
	grown := 0
	for range 2 { // the first round warms up
		before := residentBytes(s)
		for range frames {
			s.frame()
		}
		s.finish()
		grown = residentBytes(s) - before
	}
	if grown > frames*200<<10 {
		t.Errorf("the process grew by %d KiB a frame", grown/frames>>10)
	}
}
