package workbench

import (
	"errors"
	"image"
	"log/slog"

	"golang.org/x/image/draw"

	"rengine/engine"
	"rengine/engine/asset"
	"rengine/engine/fmath"
	"rengine/internal/editor/document"
	"rengine/internal/editor/space"
	"rengine/internal/editor/stage"
	"rengine/internal/jsonedit"
	"rengine/internal/paint"
	"rengine/internal/scenecook"
	"rengine/internal/scenedoc"
	"rengine/plugins/render"
)

const (
	thumbnailSide = 192
	// mostThumbnails are kept. Past it all are dropped, and those in sight are made again.
	mostThumbnails = 1000
	// largestPictured is the most entities of a scene that gets a thumbnail.
	largestPictured = 2000
)

// Thumbnail is a picture of a file.
type Thumbnail struct {
	// Texture is zero until it is ready, and for a file that has no picture.
	Texture paint.Texture
	Size    image.Point
}

// thumbnails makes pictures one at a time, in a studio: a bare app that lasts while there is work.
type thumbnails struct {
	w       *Workbench
	made    map[string]Thumbnail
	queue   []string
	count   paint.Texture
	studio  *engine.App
	mirror  *stage.Mirror
	posed   bool // the first in the queue is in the studio
	settled bool // and nothing was loading in the frame before
}

// Thumbnail returns a file's picture, and has it made if this is the first time.
func (w *Workbench) Thumbnail(file string) Thumbnail {
	t := &w.thumbnails
	thumbnail, known := t.made[file]
	if !known {
		if t.made == nil || len(t.made) == mostThumbnails {
			t.forget(func(string) bool { return true })
			t.made = map[string]Thumbnail{}
		}
		t.made[file], t.queue, w.redraw = Thumbnail{}, append(t.queue, file), true
	}
	return thumbnail
}

func (t *thumbnails) forget(changed func(file string) bool) {
	for file, thumbnail := range t.made {
		if changed(file) {
			t.w.host.Worlds.SetTexture(thumbnail.Texture, nil)
			delete(t.made, file)
		}
	}
}

// update takes one step, and reports whether there was work.
func (t *thumbnails) update() bool {
	if len(t.queue) == 0 {
		t.w.Report(t.close())
		return false
	}
	file := t.queue[0]
	// A file that cannot be pictured keeps its icon. Using it says why.
	if done, err := t.picture(file); done || err != nil {
		t.queue, t.posed, t.settled = t.queue[1:], false, false
	}
	return true
}

func (t *thumbnails) picture(file string) (done bool, err error) {
	if preview := t.w.Preview(file); preview != nil && preview.Thumbnail != nil {
		var picture image.Image
		t.w.Guard("the preview of "+preview.Extensions[0], func() { picture, err = preview.Thumbnail(t.w.Session(), file, thumbnailSide) })
		if picture != nil && err == nil {
			t.keep(file, picture)
		}
		return true, err
	}
	kind := scenecook.KindOf(file)
	if !document.InAssetFolder(file) || kind != "texture" && kind != "model" && !document.IsScene(file) {
		return true, nil
	}
	if err := t.open(); err != nil {
		return true, err
	}
	if kind == "texture" {
		return t.pictureTexture(file)
	}
	return t.pictureScene(file)
}

func (t *thumbnails) next() paint.Texture {
	t.count++
	return firstThumbnail + t.count
}

func (t *thumbnails) keep(file string, picture image.Image) {
	size := picture.Bounds().Size()
	if longest := max(size.X, size.Y); longest > thumbnailSide {
		size = image.Pt(max(size.X*thumbnailSide/longest, 1), max(size.Y*thumbnailSide/longest, 1))
	}
	small := image.NewRGBA(image.Rectangle{Max: size})
	draw.ApproxBiLinear.Scale(small, small.Rect, picture, picture.Bounds(), draw.Src, nil)
	t.made[file] = Thumbnail{t.next(), size}
	t.w.host.Worlds.SetTexture(t.made[file].Texture, small)
}

// unwatched hides a folder's changes, which are the stage's to take.
type unwatched struct{ asset.Source }

func (t *thumbnails) open() error {
	if t.studio != nil {
		return nil
	}
	app := engine.New(engine.Config{Workers: 1, Log: slog.New(slog.DiscardHandler)})
	app.AddPlugin(asset.Plugin(unwatched{t.w.folder}), t.w.host.Renderer)
	app.AddSystem(engine.Startup, engine.Run(func(_ *engine.Frame, commands *engine.Commands) {
		commands.Spawn(render.Environment{Sky: fmath.Hex(0x7d8494), Horizon: fmath.Hex(0x50555f), Ground: fmath.Hex(0x30333a), Ambient: 2.6})
	}))
	if err := app.Start(); err != nil {
		return errors.Join(err, app.Close())
	}
	t.studio, t.mirror = app, stage.NewMirror(app.World())
	return nil
}

func (t *thumbnails) close() error {
	studio := t.studio
	if t.studio = nil; studio == nil {
		return nil
	}
	return studio.Close()
}

func (t *thumbnails) pictureTexture(file string) (done bool, err error) {
	assets, handle := asset.From(t.studio), asset.Named[asset.Texture](file)
	assets.Update()
	if loaded, _ := asset.Get(assets, handle); loaded == nil {
		return false, nil
	}
	texture, err := asset.Wait(assets, handle)
	if err == nil && len(texture.Pixels) == 4*texture.Width*texture.Height {
		t.keep(file, &image.NRGBA{Pix: texture.Pixels, Stride: 4 * texture.Width, Rect: image.Rect(0, 0, texture.Width, texture.Height)})
	}
	return true, err
}

func (t *thumbnails) pictureScene(file string) (done bool, err error) {
	if !t.posed {
		if t.posed = true; !t.pose(file) {
			return true, nil
		}
	}
	if err := errors.Join(t.studio.Step(), t.studio.Draw()); err != nil {
		return true, err
	}
	wasSettled := t.settled
	if t.settled = asset.From(t.studio).Loading() == 0; !t.settled || !wasSettled {
		return false, nil
	}
	box := fmath.EmptyAABB()
	for _, bounds := range t.w.host.Worlds.Bounds(t.studio) {
		box = box.Union(bounds)
	}
	if box.Empty() {
		return true, nil
	}
	camera := space.Camera{Pivot: box.Center(), Yaw: 0.55, Pitch: -0.4, Distance: max(box.Size().Length()*1.15, 0.02)}
	view, thumbnail := camera.View(fmath.V2(1, 1)), Thumbnail{t.next(), image.Pt(thumbnailSide, thumbnailSide)}
	t.made[file] = thumbnail
	return true, t.w.host.Worlds.DrawWorld(thumbnail.Texture, t.studio, paint.View{Size: thumbnail.Size, Camera: &view.Camera})
}

// pose puts a scene, or a scene of one model, in the studio.
func (t *thumbnails) pose(file string) bool {
	text := []byte(`{"entities": [{"id": "model", "components": {"render.Model": {"Asset": ` + jsonedit.Quote(file) + `}}}]}`)
	if document.IsScene(file) {
		text, _ = t.w.Store.Read(file) // without it, the scene does not parse
	}
	if len(text) > largestPictured<<9 {
		return false
	}
	doc, err := scenedoc.Parse(file, text)
	if err != nil {
		return false
	}
	expansion, err := t.w.Stage.Expand(doc, scenecook.NewCatalog(t.studio.World()))
	if err != nil || expansion.Len() > largestPictured {
		return false
	}
	_, _ = t.mirror.Show(nil, false)
	_, err = t.mirror.Show(expansion, true)
	return err == nil
}
