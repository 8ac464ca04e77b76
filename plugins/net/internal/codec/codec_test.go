package codec_test

import (
	"bytes"
	"math"
	"testing"

	"pgregory.net/rapid"

	"rengine/engine/ecs"
	"rengine/engine/fmath"
	"rengine/plugins/net/internal/codec"
	"rengine/plugins/net/internal/protocol"
)

type sample struct {
	_      struct{} `net:"all"`
	Small  int8
	Wide   uint64
	On     bool
	Mood   uint8 `rengine:"enum=Calm|Cross"`
	Name   string
	Items  []item
	Pair   [2]int16
	Far    float64    `net:"step=0.25"`
	Place  fmath.Vec3 `net:"step=0.01"`
	Turn   fmath.Quat `net:"step=0.01"`
	Gold   int        `net:"owner"`
	Secret []string   `net:"-"`
}

type item struct {
	Holder ecs.Entity
	Weight float32
}

type fixture struct {
	*codec.Type
	typed  *ecs.Store[sample]
	packed *ecs.DynamicStore
	entity ecs.Entity
}

func newFixture(t interface{ Fatal(...any) }) fixture {
	world := ecs.NewWorld()
	f := fixture{typed: ecs.Register[sample](world), entity: world.MustCreateEntity()}
	f.packed, _ = ecs.GetDynamicStore(world, f.typed.TypeName())
	var err error
	if f.Type, err = codec.Compile(f.packed.Schema(), codec.State); err != nil {
		t.Fatal(err)
	}
	return f
}

func (f fixture) pack(value sample) []byte {
	_, _ = f.typed.Set(f.entity, value)
	packed, _ := f.packed.AppendPacked(nil, f.entity)
	return packed
}

func same(lane int64, _ codec.Role) ecs.Entity { return ecs.Entity(lane) }

func drawSample(t *rapid.T) sample {
	number := func() float32 { return rapid.Float32Range(-1000, 1000).Draw(t, "number") }
	value := sample{
		Small: rapid.Int8().Draw(t, ""), Wide: rapid.Uint64().Draw(t, ""), On: rapid.Bool().Draw(t, ""), Name: rapid.String().Draw(t, ""),
		Pair: [2]int16{rapid.Int16().Draw(t, ""), -1}, Far: float64(number()), Place: fmath.V3(number(), number(), number()),
		Turn: fmath.QuatEuler(fmath.V3(number(), number(), number())), Gold: rapid.Int().Draw(t, ""), Secret: []string{"plan"},
	}
	for range rapid.IntRange(0, 3).Draw(t, "items") {
		value.Items = append(value.Items, item{ecs.Entity(rapid.Uint32().Draw(t, "")), number()})
	}
	return value
}

func TestAnExactViewCarriesEveryBitOfWhatTravels(t *testing.T) {
	f := newFixture(t)
	rapid.Check(t, func(t *rapid.T) {
		value := drawSample(t)
		lanes := f.Flatten(f.pack(value), codec.Exact).Lanes
		value.Secret = []string{"the", "receiver's own"}
		got, err := f.Expand(nil, lanes, codec.Exact, f.pack(sample{Secret: value.Secret}), same)
		if err != nil || !bytes.Equal(got, f.pack(value)) {
			t.Fatalf("%s differs: %v", f.Difference(got, f.pack(value), codec.Exact), err)
		}
	})
}

func TestAPublicViewIsWithinHalfAStepAndLacksWhatIsPrivate(t *testing.T) {
	f := newFixture(t)
	rapid.Check(t, func(t *rapid.T) {
		value := drawSample(t)
		packed, err := f.Expand(nil, f.Flatten(f.pack(value), codec.Public).Lanes, codec.Public, nil, same)
		if err == nil {
			err = f.packed.SetPacked(f.entity, packed)
		}
		got, _ := f.typed.Read(f.entity)
		if err != nil || got.Gold != 0 || got.Secret != nil || got.Wide != value.Wide || math.Abs(got.Far-value.Far) > 0.125 ||
			got.Place.Distance(value.Place) > 0.009 || got.Turn.AngleTo(value.Turn) > fmath.Radians(0.4) {
			t.Fatalf("%+v became %+v (%v)", value, got, err)
		}
	})
}

func FuzzExpand(f *testing.F) {
	c := newFixture(f)
	f.Add(protocol.AppendLanes(nil, c.Flatten(c.pack(sample{Name: "a", Items: []item{{1, 2}}}), codec.Public).Lanes), uint8(0))
	f.Fuzz(func(t *testing.T, data []byte, view uint8) {
		lanes, _ := protocol.Lanes(data)
		if packed, err := c.Expand(nil, lanes, codec.View(view%codec.Views), nil, same); err == nil {
			if err := c.packed.SetPacked(c.entity, packed); err != nil {
				t.Fatal("it gives what is not a packed value: ", err)
			}
		}
	})
}
