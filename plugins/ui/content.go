package ui

import (
	"rengine/engine/asset"
	"rengine/plugins/render"
)

// Column adds an invisible box whose children go down it. They are as wide as it is, unless they have a width.
// With a size and a colour it is a plain rectangle.
func (n Node) Column() Node { return n.get().add(boxKind, "").handle() }

// Row adds an invisible box whose children go across it, centred from top to bottom.
func (n Node) Row() Node { return n.get().addRow(boxKind, "").handle() }

func (n *node) addRow(k kind, text string) *node {
	row := n.add(k, text)
	row.flow = across
	return row
}

// Panel adds a column with the theme's panel behind it.
func (n Node) Panel() Node {
	panel := n.get().add(panelKind, "")
	panel.dressAsPanel()
	return panel.handle()
}

// Scroll adds a column that scrolls when its children do not fit its Height, its MaxHeight or the window.
func (n Node) Scroll() Node {
	column := n.get().add(boxKind, "scroll")
	column.scrolls, column.watched, column.padding = true, true, pair{ringRoom, ringRoom}
	return column.handle()
}

// Space adds an empty box that takes the room which is left over in a row or column.
func (n Node) Space() Node { return n.get().add(boxKind, "space").handle().Grow() }

// Divider adds a thin line between two children.
func (n Node) Divider() Node {
	parent := n.get()
	line := parent.add(boxKind, "divider")
	line.fixed[parent.flow], line.fills, line.color = 1, true, n.ui.theme.Outline
	return line.handle()
}

// Label adds text, in any script. It wraps where it must, and nothing in it is markup.
func (n Node) Label(text string) Node { return n.get().addLabel(text).handle() }

func (n *node) addLabel(text string) *node {
	label := n.add(labelKind, text)
	label.text = text
	return label
}

// Title adds a large, bold label.
func (n Node) Title(text string) Node {
	return n.Label(text).Font(render.Bold).TextSize(1.65 * n.ui.theme.TextSize)
}

// Note adds a small, muted label.
func (n Node) Note(text string) Node {
	return n.Label(text).TextSize(0.82 * n.ui.theme.TextSize).TextColor(n.ui.theme.Muted)
}

// Hint adds the name of a key in a frame, and what it does. Frame.Prompt gives the name.
func (n Node) Hint(keys, meaning string) Node {
	theme := &n.ui.theme
	row := n.Row().Gap(theme.Gap).Padding(theme.Gap/2, 0).TextSize(0.82 * theme.TextSize)
	row.Label(keys).OneLine().Font(render.Bold).TextSize(0.72*theme.TextSize).Padding(7, 2).Radius(0.6 * theme.Radius).Border(fade(theme.Muted, 0.6))
	row.Label(meaning).OneLine()
	return row
}

// Image adds a picture, a unit to a texel. Given only a width or a height, it keeps its proportions.
// It follows its texture, so one that asset.Set replaces can be a minimap.
func (n Node) Image(texture asset.Handle[asset.Texture]) Node {
	image := n.get().add(imageKind, "")
	image.texture, image.color = texture, white
	return image.handle()
}

// Bar adds a bar that is filled to a share from 0 to 1, as for health.
func (n Node) Bar(filled float32) Node {
	bar := n.get().add(barKind, "")
	bar.value, bar.color, bar.radius, bar.fixed[down] = share(filled), n.ui.theme.Accent, n.ui.theme.Radius, 10
	return bar.handle()
}

// Tip returns a panel beside the node, to be filled, if the cursor or the focus has rested on the node.
func (n Node) Tip() (tip Node, shown bool) {
	owner, u := n.get(), n.ui
	if owner.watched, owner.tipped = true, true; u.resting != owner.id || u.rested < tipDelay {
		return Node{}, false
	}
	panel := u.addRoot(panelKind, tipLayer)
	panel.dressAsPanel()
	panel.owner, panel.limit[across], panel.color.A, panel.textSize = owner, 320, 1, 0.88*u.theme.TextSize
	panel.radius, panel.gap, panel.padding = u.theme.Radius, u.theme.Gap/2, pair{0.75 * u.theme.Padding, 0.5 * u.theme.Padding}
	return panel.handle(), true
}

// Tooltip gives the node a tip that is one text.
func (n Node) Tooltip(text string) Node {
	if tip, shown := n.Tip(); shown {
		tip.Label(text)
	}
	return n
}
