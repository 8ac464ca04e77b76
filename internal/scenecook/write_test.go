package scenecook_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"rengine/engine/ecs"
	"rengine/engine/fmath"
	"rengine/internal/scenecook"
)

func TestFormattedFieldsLoadBitForBit(t *testing.T) {
	number := rapid.OneOf(rapid.Float32(), rapid.SampledFrom([]float32{0, float32(math.Copysign(0, -1)), 1, 0.2, 255, float32(math.Inf(1))}))
	angle := rapid.Float32Range(-4, 4)
	sceneWith := func(fields string) project {
		return project{main: sceneText(`{"id": "hero", "components": {"scenecook_test.Thing": {` + fields + `}}}`)}
	}
	rapid.Check(t, func(rt *rapid.T) {
		r := load(t, sceneWith(""))
		thing := add[Thing](r, r.find("hero"))
		thing.Seed, thing.Far, thing.Label = rapid.Uint64().Draw(rt, "seed"), rapid.Float64().Draw(rt, "far"), rapid.String().Draw(rt, "label")
		thing.State, thing.Size = rapid.Uint8().Draw(rt, "state"), fmath.V2(number.Draw(rt, "x"), number.Draw(rt, "y"))
		thing.Tint = fmath.Color{R: number.Draw(rt, "r"), A: number.Draw(rt, "a")}
		thing.Turn = fmath.QuatEuler(fmath.V3(angle.Draw(rt, "pitch"), angle.Draw(rt, "yaw"), 0))
		thing.Stops = append(thing.Stops, struct{ Wait float32 }{number.Draw(rt, "wait")})
		text := formatted(t, r)
		if again := load(t, sceneWith(text)); packed(again) != packed(r) {
			rt.Fatalf("got %+v, want %+v from\n%s", *add[Thing](again, again.find("hero")), *thing, text)
		}
	})
}

// formatted returns all fields of the hero's Thing, as a scene holds them.
func formatted(t *testing.T, r *rig) string {
	things, _ := ecs.GetDynamicStore(r.World(), "scenecook_test.Thing")
	thing, _ := things.Get(r.find("hero"))
	var members []string
	for _, field := range things.Schema().Fields {
		value, _ := thing.Get(field.Name)
		text, err := scenecook.Format(field, value, nil)
		if err != nil {
			t.Fatal(err)
		}
		members = append(members, fmt.Sprintf("%q: %s", field.Name, text))
	}
	return strings.Join(members, ", ")
}

func packed(r *rig) string {
	things, _ := ecs.GetDynamicStore(r.World(), "scenecook_test.Thing")
	data, _ := things.AppendPacked(nil, r.find("hero"))
	return string(data)
}
