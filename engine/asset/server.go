package asset

import (
	"log/slog"

	"rengine/engine/ecs"
	"rengine/internal/assetstore"
	"rengine/internal/flat"
)

// Server loads assets in the background and keeps them while they are used. It
// is safe for concurrent use. The assets it returns are shared: do not change
// them, but give a changed copy to [Set].
type Server assetstore.Store

// Source supplies a Server with cooked files: a project's folder in
// development, the pack in a release. Hosts and the test kit make one.
type Source = assetstore.Source

// NewServer returns a server that reads from source and reports each failure
// once to log. With a nil source it has only built-in and added assets.
func NewServer(source Source, log *slog.Logger) *Server {
	s := (*Server)(assetstore.New(source, log, assetstore.Types{
		Builtin: builtin, Prepare: prepare, References: references, Part: part, Placeholder: placeholder,
	}))
	Register(s, "model", flat.Decode[Model])
	Register(s, "texture", flat.Decode[Texture])
	Register(s, "data", func(data []byte) (*Data, error) { return &Data{data}, nil })
	Register(s, "shader", func(data []byte) (*Shader, error) { return &Shader{Data: data}, nil })
	return s
}

func (s *Server) store() *assetstore.Store { return (*assetstore.Store)(s) }

// Register teaches the server to load the files of a kind as a T. A plugin's kind is an extension, such as ".maze",
// and decode gets the file's bytes. It runs in the background, and may keep data but not change it.
func Register[T any](s *Server, kind string, decode func(data []byte) (*T, error)) {
	(*assetstore.Store)(s).Register(kind, func(data []byte) (any, error) { return decode(data) })
}

// Get returns an asset and its revision, which is different for every new
// content. The first call starts the loading; until that ends, and for a zero
// or released handle, the result is nil and 0. A model, mesh, material or
// texture that failed to load is a magenta placeholder. Get does not allocate.
//
// The result depends on the speed of the disk, so it is for presentation.
// Simulation uses [Wait] or [Request].
func Get[T any](s *Server, h Handle[T]) (value *T, revision uint64) {
	found, revision := (*assetstore.Store)(s).Get(h.ID, value)
	value, _ = found.(*T)
	return value, revision
}

// Wait returns an asset once it has loaded, or why it cannot. It never returns a placeholder.
func Wait[T any](s *Server, h Handle[T]) (value *T, err error) {
	found, err := (*assetstore.Store)(s).Wait(h.ID, value)
	value, _ = found.(*T)
	return value, err
}

// Add takes over an asset made at run time and returns a new handle to it, with
// one reference. After the last [Server.Release] the handle never resolves again.
// A mesh gets the normals, tangents and bounds that it lacks.
//
// The handle depends on what was added before, so keep it out of simulation
// state. There, use [Set] with a name of your choice.
func Add[T any](s *Server, value *T) (Handle[T], error) {
	id, err := (*assetstore.Store)(s).Add(value)
	return Handle[T]{ID: id}, err
}

// Set takes over an asset as the new content of h, with a new revision. h is from
// [Add], or from [Named] with any path, whether a file has it or not. The first Set
// of a path counts as a reference, as Add does.
func Set[T any](s *Server, h Handle[T], value *T) error {
	return (*assetstore.Store)(s).Set(h.ID, value)
}

// Retain starts loading an asset, and keeps it and what it refers to until the
// matching Release. A file that nothing retains is unloaded 600 frames after its last use.
func (s *Server) Retain(id ecs.AssetID) { s.store().Retain(id) }

// Release undoes one Retain, or the Add or first Set that made the asset.
func (s *Server) Release(id ecs.AssetID) { s.store().Release(id) }

// Revision grows whenever any asset loads, fails, changes or goes. While it
// stands still, a cache need not ask about its assets one by one.
func (s *Server) Revision() uint64 { return s.store().Revision() }

// Loading returns how many files are on their way, as for a loading screen.
func (s *Server) Loading() int { return s.store().Loading() }

// Problems returns the failures that have not been mended. Each names its file.
func (s *Server) Problems() []error { return s.store().Problems() }

// Update makes finished loads visible, reloads changed files and unloads idle
// ones. The plugin calls it before each frame.
func (s *Server) Update() { s.store().Update() }

// Flush waits until nothing is loading.
func (s *Server) Flush() { s.store().Flush() }

// SetBlocking makes [Get] wait for an asset that is loading, so that the first
// frame is whole, as a screenshot must be.
func (s *Server) SetBlocking(blocking bool) { s.store().SetBlocking(blocking) }

// Blocking reports what SetBlocking set. A plugin that makes assets in the background then finishes them within the frame.
func (s *Server) Blocking() bool { return s.store().Blocking() }

// Close waits for the loads under way and refuses new ones. It does not close the source.
func (s *Server) Close() { s.store().Close() }
