package view

import (
	"image"
	"unsafe"

	"github.com/AllenDang/cimgui-go/imgui"

	_ "rengine/internal/editor/view/compat" // C functions that ImGui needs
	"rengine/internal/paint"
)

// pointerAt turns an address of C memory, which the binding gives as a number, into a pointer.
func pointerAt(address uintptr) unsafe.Pointer { return *(*unsafe.Pointer)(unsafe.Pointer(&address)) }

// uploadAtlas follows ImGui's textures. The binding's own slice of them is of the wrong type.
func (v *View) uploadAtlas() {
	textures := imgui.CurrentPlatformIO().Textures()
	if textures.Size == 0 {
		return
	}
	for _, address := range unsafe.Slice((*unsafe.Pointer)(unsafe.Pointer(textures.Data.CData)), textures.Size) {
		switch texture := imgui.NewTextureDataFromC(address); texture.Status() {
		case imgui.TextureStatusWantCreate:
			texture.SetTexID(imgui.TextureID(v.newTexture()))
			fallthrough
		case imgui.TextureStatusWantUpdates:
			picture := image.NewRGBA(image.Rect(0, 0, int(texture.Width()), int(texture.Height())))
			copy(picture.Pix, unsafe.Slice((*byte)(pointerAt(texture.Pixels())), texture.SizeInBytes()))
			v.worlds.SetTexture(paint.Texture(texture.TexID()), picture)
			texture.SetStatus(imgui.TextureStatusOK)
		case imgui.TextureStatusWantDestroy:
			v.worlds.SetTexture(paint.Texture(texture.TexID()), nil)
			texture.SetTexID(0)
			texture.SetStatus(imgui.TextureStatusDestroyed)
		}
	}
}

func (v *View) newTexture() paint.Texture {
	v.textures++
	return v.textures
}

// collect copies what ImGui drew.
func (v *View) collect() {
	f := &v.frame
	f.Vertices, f.Indices, f.Batches = f.Vertices[:0], f.Indices[:0], f.Batches[:0]
	for _, list := range imgui.CurrentDrawData().CommandLists() {
		for _, command := range list.Commands() {
			if clip := command.ClipRect(); command.ElemCount() > 0 {
				f.Batches = append(f.Batches, paint.Batch{
					Texture: paint.Texture(command.TexID()), Clip: image.Rect(int(clip.X), int(clip.Y), int(clip.Z), int(clip.W)), Count: command.ElemCount(),
					FirstIndex: uint32(len(f.Indices)) + command.IdxOffset(), FirstVertex: uint32(len(f.Vertices)) + command.VtxOffset(),
				})
			}
		}
		vertices, vertexBytes := list.GetVertexBuffer()
		indices, indexBytes := list.GetIndexBuffer()
		f.Vertices = append(f.Vertices, unsafe.Slice((*paint.Vertex)(vertices), vertexBytes/int(unsafe.Sizeof(paint.Vertex{})))...)
		f.Indices = append(f.Indices, unsafe.Slice((*uint16)(indices), indexBytes/2)...)
	}
}

// picture draws one of the painter's textures.
func picture(texture paint.Texture, area rect, rounding float32) {
	ref := imgui.NewEmptyTextureRef()
	ref.SetTexID(imgui.TextureID(texture))
	imgui.WindowDrawList().AddImageRounded(*ref, im(area.Min), im(area.Max), imgui.Vec2{}, imgui.Vec2{X: 1, Y: 1}, 0xffffffff, rounding)
}

// Clipboard is the system's.
type Clipboard struct {
	Read  func() string
	Write func(text string)
}

type clipboardHandler struct{ Clipboard }

func (c clipboardHandler) GetClipboard() string     { return c.Read() }
func (c clipboardHandler) SetClipboard(text string) { c.Write(text) }
