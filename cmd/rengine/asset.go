package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"rengine/internal/importer"
	"rengine/internal/importer/sound"
)

type assetCommand struct {
	Info    infoCommand    `cmd:"" help:"Describe a model, an image or a sound."`
	Preview previewCommand `cmd:"" help:"Render a picture of a model."`
}

type infoCommand struct {
	File string `arg:"" help:"A glTF, OBJ or MagicaVoxel model, an image or a sound. It need not be in a project."`
	JSON bool   `name:"json" help:"Print JSON."`
}

func (c *infoCommand) Run() error {
	info, err := importer.Describe(c.File)
	if errors.Is(err, sound.ErrStatic) { // a host may open the library that this program cannot
		viewer, err := buildViewer(false)
		if err != nil {
			return err
		}
		return become(viewer, "describe", c.File, strconv.FormatBool(c.JSON))
	} else if err != nil {
		return err
	}
	return info.Print(os.Stdout, c.JSON)
}

type previewCommand struct {
	File   string `arg:"" help:"A glTF, OBJ or MagicaVoxel model. It need not be in a project."`
	Output string `short:"o" required:"" placeholder:"OUT.png" help:"Where to write the picture."`
}

func (c *previewCommand) Run() error {
	if !strings.EqualFold(filepath.Ext(c.Output), ".png") {
		return fmt.Errorf("-o %s: the name must end in .png", c.Output)
	}
	if _, err := os.Stat(c.File); err != nil {
		return err
	}
	viewer, err := buildViewer(true)
	if err != nil {
		return err
	}
	return become(viewer, "preview", c.File, c.Output)
}
