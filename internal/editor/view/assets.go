package view

import (
	"path"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"rengine/engine/fmath"
	"rengine/internal/editor/document"
	"rengine/internal/editor/workbench"
)

type assetsPanel struct {
	search string
	// found is what the search gave for a text, among the files of one listing.
	found    []workbench.Entry
	searched string
	among    *string
}

var colorFolder = fmath.Hex(0x7f9bc4)

func (v *View) drawAssets() {
	child("folders", v.size(170, 0), 0, func() { v.drawFolders(".", 0) })
	imgui.SameLine()
	child("files", imgui.Vec2{}, imgui.WindowFlagsNoScrollbar, func() {
		v.drawAssetBar()
		child("tiles", imgui.Vec2{}, 0, v.drawTiles)
	})
}

// drawFolders lists those in a folder, and goes into the ones that lead to the current.
func (v *View) drawFolders(folder string, depth int) {
	assets := &v.bench.Assets
	for _, entry := range assets.List(folder) {
		if !entry.Folder {
			return
		}
		corner := vec2(imgui.CursorScreenPos())
		area := rect{corner, corner.Add(fmath.V2(max(imgui.ContentRegionAvail().X, 1), imgui.FrameHeight()))}
		imgui.PushStyleVarY(imgui.StyleVarItemSpacing, 0)
		if v.row(entry.Path, area, entry.Path == assets.Folder) {
			assets.Folder, v.assets.search = entry.Path, ""
		}
		imgui.PopStyleVar()
		v.mark("folder " + entry.Path)
		area = area.from(float32(depth) * v.points(14))
		v.drawIcon(iconFolder, area.square(), 15, colorFolder)
		write(area.from(area.size().Y+v.points(2)), path.Base(entry.Path), colorText)
		if depth == 0 || strings.HasPrefix(assets.Folder+"/", entry.Path+"/") {
			v.drawFolders(entry.Path, depth+1)
		}
	}
}

func (v *View) drawAssetBar() {
	assets := &v.bench.Assets
	if v.iconButton(iconPlus, "Make a file or a folder", false) {
		imgui.OpenPopupStr("new")
	}
	v.popup("new", v.newFileMenu)
	reached := "."
	for i, name := range strings.Split(path.Join("Project", assets.Folder), "/") {
		if v.closely(); i > 0 {
			reached = path.Join(reached, name)
			caption("/", colorFaint)
			v.closely()
		}
		imgui.PushIDInt(int32(i))
		if target := reached; v.toggle(name, false) {
			v.soon(func() { assets.Folder, v.assets.search = target, "" })
		}
		imgui.PopID()
	}
	atRight(v.points(200))
	v.search("Search files", &v.assets.search, -1)
}

func (v *View) newFileMenu() {
	v.commandItem(v.command("New Script…"))
	v.commandItem(v.command("New Scene…"))
	if v.menuItem("New Folder…", "", false, true) {
		v.ask("New Folder", "", "It is made in "+path.Join("the project", v.bench.Assets.Folder)+".", v.bench.Assets.NewFolder)
	}
}

func (v *View) listedFiles() []workbench.Entry {
	p, assets := &v.assets, &v.bench.Assets
	if strings.TrimSpace(p.search) == "" {
		return assets.List(assets.Folder)
	}
	if all := assets.All(); len(all) > 0 && (p.search != p.searched || p.among != &all[0]) {
		p.found, p.searched, p.among = nil, p.search, &all[0]
		for _, file := range all {
			if rank := workbench.Rank(file, p.search); rank >= 0 && rank < 10 {
				p.found = append(p.found, workbench.Entry{Path: file})
			}
		}
	}
	return p.found
}

func (v *View) drawTiles() {
	entries, tile := v.listedFiles(), vec2(v.size(100, 112))
	if len(entries) == 0 && v.assets.search == "" {
		v.placeholder(iconFolder, "Drop files on the window to import them.")
	}
	columns := max(int(imgui.ContentRegionAvail().X/tile.X), 1)
	rows((len(entries)+columns-1)/columns, tile.Y, func(row int, area rect) {
		for column, entry := range entries[row*columns : min((row+1)*columns, len(entries))] {
			corner := area.from(float32(column) * tile.X).Min
			imgui.SetCursorScreenPos(im(corner))
			v.drawTile(entry, rect{corner, corner.Add(tile).Sub(vec2(v.size(4, 4)))})
		}
	})
	if imgui.IsWindowHovered() && !imgui.IsAnyItemHovered() && imgui.IsMouseReleased(imgui.MouseButtonRight) {
		imgui.OpenPopupStr("new")
	}
	v.popup("new", v.newFileMenu)
}

func (v *View) drawTile(entry workbench.Entry, area rect) {
	b, file := v.bench, entry.Path
	imgui.PushIDStr(file)
	defer imgui.PopID()
	if v.row("tile", area, b.Selection.File == file) && !entry.Folder && imgui.MouseClickedCount(imgui.MouseButtonLeft) < 2 {
		b.Selection.SetFile(file)
	}
	v.mark("file " + file)
	v.tooltip(file)
	if doubleClicked() {
		v.soon(func() { v.openEntry(entry) })
	}
	face := rect{area.Min, fmath.V2(area.Max.X, area.Max.Y-v.points(16))}.inset(v.points(6))
	writeCentered(rect{fmath.V2(area.Min.X+2, face.Max.Y), area.Max.Sub(fmath.V2(2, 0))}, path.Base(file), colorText)
	if entry.Folder {
		v.drawIcon(iconFolder, face.center(), 62, colorFolder)
		return
	}
	v.dragSource(path.Base(file), dragged{file: file})
	v.contextMenu("menu", func() { v.fileMenu(file) })
	if thumbnail := b.Thumbnail(file); thumbnail.Texture != 0 {
		v.drawThumbnail(thumbnail, face)
	} else {
		v.fill(face.inset(v.points(2)), colorField, 6)
		v.drawIcon(iconOfFile(file), face.center(), 36, colorFaint)
	}
}

func (v *View) drawThumbnail(thumbnail workbench.Thumbnail, within rect) {
	size := fmath.V2(float32(thumbnail.Size.X), float32(thumbnail.Size.Y))
	half := size.Scale(min(within.size().X/size.X, within.size().Y/size.Y) / 2)
	picture(thumbnail.Texture, rect{within.center().Sub(half), within.center().Add(half)}, v.points(5))
}

func (v *View) openEntry(entry workbench.Entry) {
	switch b := v.bench; {
	case entry.Folder:
		b.Assets.Folder = entry.Path
	case document.IsScene(entry.Path) || workbench.IsText(entry.Path):
		b.Report(b.OpenFile(entry.Path, false))
	}
}

func (v *View) fileMenu(file string) {
	b := v.bench
	item := func(label string, offered bool, run func()) {
		if offered && v.menuItem(label, "", false, true) {
			v.soon(run)
		}
	}
	item("Open", document.IsScene(file) || workbench.IsText(file), func() { b.Report(b.OpenFile(file, false)) })
	item("Open Beside the Others", document.IsScene(file), func() { b.Report(b.OpenFile(file, true)) })
	item("Add to the Scene", b.CanPlace(file), func() { b.Place(file, 0, fmath.Vec3{}) })
	item("Open in External Editor", true, func() { b.Report(b.OpenExternally(file, 1)) })
	item("Copy Path", true, func() { v.clipboard.Write(file) })
}
