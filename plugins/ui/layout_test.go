package ui_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"rengine/engine"
	"rengine/engine/asset"
	"rengine/engine/fmath"
	"rengine/plugins/render"
	"rengine/plugins/ui"
)

// areas runs a description until it is laid out, and returns the areas of the nodes that it returns.
func areas(t testing.TB, describe func(*ui.UI) []ui.Node, plugins ...engine.Plugin) (found []render.Rect) {
	start(t, func(u *ui.UI) {
		found = nil
		for _, n := range describe(u) {
			found = append(found, n.Area())
		}
	}, plugins...).frames(1)
	return found
}

func TestAnchorsKeepTheMarginAndScale(t *testing.T) {
	for scale, wanted := range map[float32]string{
		1: "[{{20 20} {120 70}} {{590 335} {690 385}} {{1155 650} {1255 700}} {{115 40} {125 50}}]",
		2: "[{{40 40} {240 140}} {{540 310} {740 410}} {{1030 580} {1230 680}} {{230 80} {250 100}}]",
	} {
		got := areas(t, func(u *ui.UI) []ui.Node {
			first := u.Group("a").Size(100, 50)
			return []ui.Node{
				first, u.Group("b").Size(100, 50).At(ui.Center), u.Group("c").Size(100, 50).At(ui.BottomRight).Offset(-5, 0),
				first.Column().Size(10, 10).Place(1, 0.5),
			}
		}, func(app *engine.App) { resource[ui.Settings](game{t, app}).Scale = scale })
		want(t, fmt.Sprint("at scale ", scale), got, wanted)
	}
}

func TestChildrenThatGrowShareARowEqually(t *testing.T) {
	got := areas(t, func(u *ui.UI) []ui.Node {
		row := u.Group("a").Width(430).Row().Gap(10).Height(40)
		small, large := row.Column().Grow(), row.Column().Grow()
		small.Column().Size(20, 10)
		large.Column().Size(90, 10)
		return []ui.Node{small, large, row.Column().Width(50).Fill(), row.Column().Grow().MaxWidth(500).Height(20)}
	})
	want(t, "areas", got, "[{{20 35} {137 45}} {{147 35} {264 45}} {{274 20} {324 60}} {{334 30} {450 50}}]")
}

func TestAnImageKeepsItsProportions(t *testing.T) {
	got := areas(t, func(u *ui.UI) []ui.Node {
		root := u.Group("a").Gap(0)
		half := render.Rect{Max: fmath.V2(1, 0.5)}
		return []ui.Node{root.Image(mapTexture), root.Image(mapTexture).Region(half).Width(100), root.Image(mapTexture).Region(half).Height(10)}
	}, func(app *engine.App) {
		check(t, asset.Set(asset.From(app), mapTexture, texture(24, func(int, int) uint32 { return 0 })))
	})
	want(t, "sizes", []fmath.Vec2{got[0].Size(), got[1].Size(), got[2].Size()}, "[{24 24} {100 50} {20 10}]")
}

func TestALongLabelWrapsAndLeavesItsButtonWhole(t *testing.T) {
	var alone, beside, label render.Rect
	start(t, func(u *ui.UI) {
		alone = u.Group("alone").Button("Accept").Area()
		row := u.Group("row").Width(400).Row()
		label, beside = row.Label(strings.Repeat("many words ", 30)).Area(), row.Button("Accept").Area()
	}).frames(1)
	if beside.Size().X < 0.95*alone.Size().X || beside.Max.X != 420 || label.Size().Y < 100 {
		t.Errorf("the label is %v and the button %v, which alone is %v", label, beside, alone)
	}
}

func TestSiblingsNeverOverlapWhateverTheTree(t *testing.T) {
	var describe func(*ui.UI)
	describe = func(*ui.UI) {}
	g := start(t, func(u *ui.UI) { describe(u) })
	odd := []float32{0, 0, 0, 7, 60, 300, 5000, -4, fmath.Sqrt(-1), 1e30}
	rapid.Check(t, func(t *rapid.T) {
		type step struct{ parent, kind, width, height, extra int }
		var steps []step
		for i := range rapid.IntRange(1, 25).Draw(t, "nodes") {
			pick := func(count int) int { return rapid.IntRange(0, count-1).Draw(t, "") }
			steps = append(steps, step{pick(i + 1), pick(7), pick(len(odd)), pick(len(odd)), pick(4)})
		}
		var found []render.Rect
		describe = func(u *ui.UI) {
			nodes, value, on := []ui.Node{u.Menu("random")}, odd[steps[0].width], false
			found = nil
			for _, s := range steps {
				p := nodes[s.parent]
				n := []func() ui.Node{
					p.Row, p.Column, p.Scroll, func() ui.Node { return p.Label("some words to wrap") }, func() ui.Node { return p.Button("go") },
					func() ui.Node { return p.Slider("", &value, 0, odd[s.height], odd[s.width]) }, func() ui.Node { return p.Toggle("t", &on) },
				}[s.kind]().Size(odd[s.width], odd[s.height])
				[]func() ui.Node{n.Grow, n.Fill, n.Clip, func() ui.Node { return n.Align(ui.Center).Padding(odd[s.height], 3) }}[s.extra]()
				nodes, found = append(nodes, n), append(found, n.Area())
			}
		}
		g.frames(1)
		g.tap(engine.KeyDown, engine.KeyRight)
		for i, area := range found {
			if size := area.Size(); !(size.X >= 0 && size.Y >= 0) || !fmath.IsFinite(area.Max.X+area.Max.Y) {
				t.Fatalf("node %d is at %v", i, area)
			}
			for j, other := range found[:i] {
				if steps[i].parent == steps[j].parent && !area.Intersect(other).Empty() {
					t.Fatalf("node %d at %v lies over node %d at %v", i, area, j, other)
				}
			}
		}
	})
}

func TestALabelStandsOnItsPointOfTheWorld(t *testing.T) {
	g := start(t, func(u *ui.UI) {
		u.Over(fmath.V3(1, 1, -2)).Label("seen")
		u.Over(fmath.V3(0, 0, 2)).Label("behind")
	}, func(app *engine.App) {
		app.AddSystem(engine.Startup, engine.Run(func(_ *engine.Frame, commands *engine.Commands) {
			commands.Spawn(render.Camera{FieldOfView: 90}, engine.ViewTransform(engine.At(fmath.Vec3{})))
		}))
	})
	// At 90 degrees, half the height is as long as the depth.
	if area := g.area("seen"); fmath.V2(area.Center().X, area.Max.Y).Distance(fmath.V2(640+180, 360-180)) > 1 || len(g.texts()) != 1 {
		t.Errorf("%q are shown, the first at %v", g.texts(), area)
	}
}

func TestATreeBeyondItsLimitsIsCutAndCounted(t *testing.T) {
	var on bool
	g := start(t, func(u *ui.UI) {
		deep, wide := u.Group("deep"), u.Group("wide")
		for range 1000 {
			deep = deep.Column()
		}
		deep.Label("too deep")
		for range 40_000 {
			wide.Column()
		}
		u.Menu("late").Toggle("too late", &on).Key("k").Tooltip("tip").Back()
	})
	if budgets := g.app.Budgets(); len(g.texts()) > 0 || !slices.ContainsFunc(budgets, func(b engine.Budget) bool { return b.Name == "ui nodes" && b.Used > 41_000 }) {
		t.Errorf("%q are shown, with the budgets %v", g.texts(), budgets)
	}
}

func TestANodeOfAnEarlierFrameFailsItsSystem(t *testing.T) {
	var kept ui.Node
	g := start(t, func(u *ui.UI) {
		if kept == (ui.Node{}) {
			kept = u.Group("kept")
		}
		kept.Label("text")
	})
	if err := g.app.Draw(); err == nil || !strings.Contains(err.Error(), "anew in each frame") {
		t.Errorf("got %v", err)
	}
}

func TestASteadyInterfaceAllocatesNothing(t *testing.T) {
	showing, on := false, false
	g := start(t, func(u *ui.UI) {
		if showing {
			panel := u.Panel("hud")
			panel.Label("Score")
			panel.Bar(0.5)
			panel.Toggle("Hints", &on)
			panel.Button("Shop").Tooltip("Buy things").Clicked()
		}
	})
	without := testing.AllocsPerRun(70, func() { g.frames(1) })
	showing = true
	g.frames(70)
	want(t, "allocations", testing.AllocsPerRun(70, func() { g.frames(1) }), without)
}
