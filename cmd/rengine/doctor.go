package main

import (
	"cmp"
	"errors"
	"fmt"
	"os/exec"
	"strings"

	"rengine/internal/hostbuild"
	"rengine/internal/sdk"
	"rengine/internal/toolchain"
)

type doctorCommand struct{}

func (doctorCommand) Run() error {
	fmt.Println(version())
	ready := examine(toolchain.Go, "missing")
	compiler, libraries := toolchain.ForWindow(toolchain.Here())[0], toolchain.ForWindow(toolchain.Here())[1:]
	if examine(compiler, "missing") {
		for _, library := range libraries {
			ready = examine(library, "missing") && ready
		}
	} else {
		ready = false
		for _, library := range libraries {
			finding("unknown", library.Name, "it takes a C compiler to look for it\n"+library.Remedy())
		}
	}
	if vulkan := toolchain.Vulkan(probeVulkan); ready {
		ready = examine(vulkan, "missing")
	} else {
		finding("unknown", vulkan.Name, "it takes the above to test it")
	}
	if err := toolchain.Display(); err != nil {
		finding("optional", "A display", err.Error())
	}
	examine(toolchain.CPlusPlus, "optional")
	examine(toolchain.Git, "optional")
	examine(toolchain.ShaderCompiler, "optional")
	if !ready {
		return errors.New("this machine lacks something that games need; see above")
	}
	fmt.Println("This machine can build and run games.")
	return nil
}

func examine(need toolchain.Need, ifAbsent string) bool {
	found, err := need.Find()
	if err != nil {
		finding(ifAbsent, need.Name+", "+need.Purpose, err.Error()+"\n"+need.Remedy())
	} else {
		finding("ok", need.Name, found)
	}
	return err == nil
}

func finding(verdict, name, detail string) {
	fmt.Printf("  %-9s %s: %s\n", verdict, name, strings.ReplaceAll(detail, "\n", "\n            "))
}

// probeVulkan opens a device as a game would, which takes a host.
func probeVulkan() (string, error) {
	viewer, err := buildViewer(true)
	if err != nil {
		return "", err
	}
	var messages strings.Builder
	command := exec.Command(viewer, "probe")
	command.Stderr = &messages
	device, err := command.Output()
	if err != nil {
		return "", errors.New(cmp.Or(strings.TrimSpace(strings.TrimPrefix(messages.String(), "rengine: ")), err.Error()))
	}
	return strings.TrimSpace(string(device)), nil
}

func buildViewer(draws bool) (string, error) {
	scratch, err := sdk.Scratch()
	if err != nil {
		return "", err
	}
	return hostbuild.Development(hostbuild.Viewer, draws).Build(scratch)
}
