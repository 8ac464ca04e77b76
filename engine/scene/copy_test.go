package scene_test

import (
	"testing"

	"rengine/engine"
	"rengine/engine/fmath"
	"rengine/engine/scene"
	"rengine/internal/sceneformat"
)

func TestCopyMakesOneBranchOrAWholeInstance(t *testing.T) {
	g := start(t, files{"room": room})
	world, from := g.World(), scene.Instance{Scene: handle("room")}
	door, err := scene.Copy(world, from, sceneformat.Key("door"))
	g.must(err)
	equal(t, "entities", g.count(), [2]int{2, 0})
	equal(t, "reference out of the branch", get[Door](g, door).Lever, 0)
	equal(t, "child", get[engine.GlobalTransform](g, world.Children(door)[0]).Position, fmath.V3(5, 1, 0))

	level, err := scene.Copy(world, from, 0)
	g.must(err)
	equal(t, "reference", get[Door](g, g.find(level, "door")).Lever, g.find(level, "lever"))
	g.must(scene.Remove(world, level))
	equal(t, "entities after Remove", g.count(), [2]int{2, 0})
	if _, err := scene.Copy(world, from, sceneformat.Key("camera")); err == nil {
		t.Error("a presentation entity is copied into the simulation")
	}
}
