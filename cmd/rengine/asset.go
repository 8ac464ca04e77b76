package main

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"rengine/internal/importer"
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
	if err != nil {
		return err
	}
	if !c.JSON {
		fmt.Println(strings.TrimRight(info.String(), "\n"))
		return nil
	}
	encoder := json.NewEncoder(os.Stdout)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	return encoder.Encode(info)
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
	viewer, err := buildViewer()
	if err != nil {
		return err
	}
	return become(viewer, "preview", c.File, c.Output)
}
