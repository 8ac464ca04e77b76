package asset_test

import (
	"bytes"
	"errors"
	"log/slog"
	"strings"
	"sync"
	"testing"

	"go.uber.org/goleak"

	"rengine/engine/asset"
	"rengine/engine/ecs"
	"rengine/engine/fmath"
	"rengine/internal/assetid"
	"rengine/internal/assetstore"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

type note struct{ text string }

// shelf is a source of notes. A note refers to the path after an arrow.
type shelf struct {
	sync.Mutex // a test holds it to make loading slow
	files      map[ecs.AssetID]string
	reads      map[ecs.AssetID]int
	changed    chan ecs.AssetID
}

func newShelf(files ...string) *shelf {
	s := &shelf{files: map[ecs.AssetID]string{}, reads: map[ecs.AssetID]int{}, changed: make(chan ecs.AssetID, 100)}
	for i := 0; i < len(files); i += 2 {
		s.files[assetid.Of(files[i])] = files[i+1]
	}
	return s
}

func (s *shelf) Read(id ecs.AssetID) (assetstore.Cooked, error) {
	s.Lock()
	defer s.Unlock()
	s.reads[id]++
	text, ok := s.files[id]
	if !ok {
		return assetstore.Cooked{}, errors.New(assetid.Describe(id) + ": no such file")
	}
	_, reference, _ := strings.Cut(text, "->")
	return assetstore.Cooked{Path: assetid.Describe(id), Kind: "note", Data: []byte(text), References: []ecs.AssetID{assetid.Of(reference)}}, nil
}

func (s *shelf) Changed() (ids []ecs.AssetID) {
	for len(s.changed) > 0 {
		ids = append(ids, <-s.changed)
	}
	return ids
}

func (s *shelf) save(name, text string) {
	s.Lock()
	defer s.Unlock()
	s.files[assetid.Of(name)] = text
	s.changed <- assetid.Of(name)
}

func decodeNote(data []byte) (*note, error) {
	if string(data) == "broken" {
		return nil, errors.New("torn")
	}
	return &note{string(data)}, nil
}

func serve(t *testing.T, files ...string) (*asset.Server, *shelf, *bytes.Buffer) {
	source, log := newShelf(files...), new(bytes.Buffer)
	server := asset.NewServer(source, slog.New(slog.NewTextHandler(log, nil)))
	asset.Register(server, "note", decodeNote)
	t.Cleanup(server.Close)
	return server, source, log
}

func TestGetNeitherWaitsNorAllocates(t *testing.T) {
	server, source, _ := serve(t, "a", "hello")
	a := asset.Named[note]("a")
	source.Lock()
	value, revision := asset.Get(server, a)
	server.Update()
	source.Unlock()
	if value != nil || revision != 0 || server.Loading() != 1 {
		t.Fatalf("while loading: %v, revision %d, %d loading", value, revision, server.Loading())
	}
	before := server.Revision()
	server.Flush()
	if value, revision = asset.Get(server, a); value.text != "hello" || revision == 0 || server.Revision() == before || server.Loading() != 0 {
		t.Fatalf("once loaded: %v, revision %d", value, revision)
	}
	if count := testing.AllocsPerRun(10, func() { asset.Get(server, asset.Named[note]("a")); server.Update() }); count != 0 {
		t.Errorf("a steady frame allocates %v times", count)
	}
}

func TestReloadKeepsTheLastGoodAsset(t *testing.T) {
	server, source, log := serve(t, "a", "one")
	server.SetBlocking(true)
	a := asset.Named[note]("a")
	_, first := asset.Get(server, a)

	source.save("a", "broken")
	server.Flush()
	if value, revision := asset.Get(server, a); value.text != "one" || revision != first || len(server.Problems()) != 1 || !strings.Contains(log.String(), "a: torn") {
		t.Fatalf("after a bad save: %v, revision %d, problems %v", value, revision, server.Problems())
	}
	source.save("a", "two")
	server.Flush()
	if value, revision := asset.Get(server, a); value.text != "two" || revision == first || server.Problems() != nil {
		t.Fatalf("after a good save: %v, revision %d, problems %v", value, revision, server.Problems())
	}
}

func TestFailureGivesAPlaceholderAndOneMessage(t *testing.T) {
	server, _, log := serve(t, "assets/note", "text")
	server.SetBlocking(true)
	for range 2 * assetstore.IdleFrames {
		model, _ := asset.Get(server, asset.Named[asset.Model]("assets/gone.glb"))
		mesh, _ := asset.Get(server, model.Parts[0].Mesh)
		texture, _ := asset.Get(server, asset.Named[asset.Texture]("assets/note"))
		if len(mesh.Indices) != 36 || !bytes.HasPrefix(texture.Pixels, []byte{255, 0, 255}) {
			t.Fatal("there is no magenta cube")
		}
		server.Update()
	}
	if text := log.String(); strings.Count(text, "\n") != 2 || !strings.Contains(text, "assets/gone.glb: no such file") ||
		!strings.Contains(text, "assets/note is a note, but is used as a texture") {
		t.Errorf("the log is:\n%s", text)
	}
	if model, err := asset.Wait(server, asset.Named[asset.Model]("assets/gone.glb")); model != nil || err == nil {
		t.Errorf("Wait gave %v, %v", model, err)
	}
}

func TestOnlyWhatIsUsedStaysLoaded(t *testing.T) {
	server, source, _ := serve(t, "kept", "->part", "part", "x", "polled", "x", "ping", "->pong", "pong", "->ping")
	idle := func() {
		server.Flush()
		for range assetstore.IdleFrames + 100 {
			asset.Get(server, asset.Named[note]("polled"))
			server.Update()
		}
	}
	expect := func(reads map[string]int) {
		t.Helper()
		for name := range reads {
			asset.Get(server, asset.Named[note](name))
		}
		server.Flush()
		for name, want := range reads {
			if got := source.reads[assetid.Of(name)]; got != want {
				t.Errorf("%s was read %d times, want %d", name, got, want)
			}
		}
	}
	kept := asset.Named[note]("kept").ID
	server.Retain(kept)
	server.Retain(kept)
	server.Release(kept)
	asset.Get(server, asset.Named[note]("ping"))
	idle()
	expect(map[string]int{"kept": 1, "part": 1, "polled": 1, "ping": 2, "pong": 2})
	server.Release(kept)
	idle()
	expect(map[string]int{"kept": 2, "part": 2, "polled": 1})
}

func triangle() *asset.Mesh { return &asset.Mesh{Positions: []fmath.Vec3{{}, {X: 1}, {Y: 2}}} }

func TestStaleHandleNeverResolves(t *testing.T) {
	server, _, _ := serve(t)
	var stale []asset.Handle[asset.Mesh]
	for range 50 {
		h, err := asset.Add(server, triangle())
		if mesh, _ := asset.Get(server, h); err != nil || mesh.Normals[0] != (fmath.Vec3{Z: 1}) || mesh.Bounds.Max.Y != 2 {
			t.Fatalf("got %+v, %v", mesh, err)
		}
		for _, old := range stale {
			server.Release(old.ID) // must not touch the slot's new owner
			_, err := asset.Wait(server, old)
			if mesh, _ := asset.Get(server, old); mesh != nil || err == nil || asset.Set(server, old, triangle()) == nil {
				t.Fatalf("%x resolves after its release", old.ID)
			}
		}
		if mesh, _ := asset.Get(server, h); mesh == nil {
			t.Fatal("releasing a stale handle released a live one")
		}
		server.Release(h.ID)
		stale = append(stale, h)
	}
}

func TestSetOutranksTheFile(t *testing.T) {
	server, source, _ := serve(t, "a", "file")
	a := asset.Named[note]("a")
	asset.Get(server, a)
	if err := asset.Set(server, a, &note{"made"}); err != nil {
		t.Fatal(err)
	}
	_, first := asset.Get(server, a)
	source.save("a", "saved")
	server.Flush()
	if value, _ := asset.Get(server, a); value.text != "made" {
		t.Errorf("got %q", value.text)
	}
	_ = asset.Set(server, a, &note{"again"})
	if value, revision := asset.Get(server, a); value.text != "again" || revision == first {
		t.Errorf("got %q at revision %d", value.text, revision)
	}
}

func TestInconsistentAssetsAreRefused(t *testing.T) {
	server, _, _ := serve(t)
	points := triangle().Positions
	for want, err := range map[string]error{
		"index 2 of the mesh is 3":  second(asset.Add(server, &asset.Mesh{Positions: points, Indices: []uint32{0, 1, 3}})),
		"3 Positions but 1 UVs":     second(asset.Add(server, &asset.Mesh{Positions: points, UVs: make([]fmath.Vec2, 1)})),
		"not a multiple of 3":       second(asset.Add(server, &asset.Mesh{Positions: points[:2]})),
		"needs 16 bytes":            second(asset.Add(server, &asset.Texture{Width: 2, Height: 2})),
		"must be -1 or an earlier":  second(asset.Add(server, &asset.Model{Nodes: []asset.Node{{}}})),
		"has 0 Values for 1 Times":  second(asset.Add(server, &asset.Model{Nodes: []asset.Node{{Parent: -1}}, Clips: []asset.Clip{{Tracks: []asset.Track{{Times: []float32{0}}}}}})),
		"part 0 names a node or sk": second(asset.Add(server, &asset.Model{Parts: []asset.Part{{}}})),
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func second[T any](_ T, err error) error { return err }

func TestPendingArrivesAtItsTickHoweverFastItLoads(t *testing.T) {
	for _, slow := range []bool{false, true} {
		server, source, _ := serve(t, "a", "hello")
		if slow {
			source.Lock()
		}
		pending := asset.Request(server, asset.Named[note]("a"), 5)
		if !slow {
			server.Flush()
		}
		for tick := range uint64(7) {
			if slow && tick == 5 {
				go source.Unlock()
			}
			if value, err := pending.Get(server, tick); err != nil || (value != nil) != (tick >= 5) {
				t.Errorf("slow %v, tick %d: got %v, %v", slow, tick, value, err)
			}
			server.Update()
		}
	}
}

func TestConcurrentUse(t *testing.T) {
	server, source, _ := serve(t, "a", "->b", "b", "b")
	var group sync.WaitGroup
	for range 4 {
		group.Go(func() {
			for range 200 {
				if value, err := asset.Wait(server, asset.Named[note]("a")); err != nil || value.text != "->b" {
					t.Errorf("got %v, %v", value, err)
				}
				h, _ := asset.Add(server, triangle())
				server.Release(h.ID)
			}
		})
	}
	for range 50 {
		source.save("a", "->b")
		server.Update()
	}
	group.Wait()
}

// The case is the example of the KHR_texture_transform specification.
func TestTextureTransformTurnsTheLowerLeftQuarter(t *testing.T) {
	u, v := asset.TextureMap{Offset: fmath.V2(0, 1), Rotation: fmath.Pi / 2, Scale: fmath.V2(0.5, 0.5)}.Transform()
	corner := fmath.V3(1, 1, 1)
	if got := fmath.V2(u.Dot(corner), v.Dot(corner)); got.Distance(fmath.V2(0.5, 0.5)) > 1e-6 {
		t.Errorf("the far corner is at %v", got)
	}
}

func TestWhatAMadeAssetNamesStaysLoaded(t *testing.T) {
	server, source, _ := serve(t, "map", "x", "shader", "x", "mesh", "x", "inner", "x")
	material := asset.Material{Shader: asset.Named[asset.Shader]("shader")}
	material.NormalMap.Texture = asset.Named[asset.Texture]("map")
	model := asset.Model{
		Nodes: []asset.Node{{Parent: -1}}, Parts: []asset.Part{{Mesh: asset.Named[asset.Mesh]("mesh"), Skin: -1}},
		Materials: []asset.Material{{Shader: asset.Named[asset.Shader]("inner")}},
	}
	if err := errors.Join(second(asset.Add(server, &material)), asset.Set(server, asset.Named[asset.Model]("generated/m"), &model)); err != nil {
		t.Fatal(err)
	}
	for range 2 {
		for _, name := range []string{"map", "shader", "mesh", "inner"} {
			if _, err := asset.Wait(server, asset.Named[note](name)); err != nil || source.reads[assetid.Of(name)] != 1 {
				t.Errorf("%s was read %d times: %v", name, source.reads[assetid.Of(name)], err)
			}
		}
		for range assetstore.IdleFrames + 100 {
			server.Update()
		}
	}
}
