package vk

import (
	"fmt"
	"os"
	"os/exec"
	"reflect"
	"strings"
	"testing"
)

func TestStructsAreLaidOutAsTheCCompilerDoes(t *testing.T) {
	if _, err := os.Stat("/usr/include/vulkan/vulkan.h"); err != nil && os.Getenv("CI") != "true" {
		t.Skip("vulkan.h is missing: install libvulkan-dev")
	}
	var source strings.Builder
	source.WriteString("#define VK_ENABLE_BETA_EXTENSIONS\n#include <stddef.h>\n#include <vulkan/vulkan.h>\n")
	for _, value := range generatedStructs {
		typ := reflect.TypeOf(value)
		fmt.Fprintf(&source, "_Static_assert(sizeof(Vk%s) == %d, \"size\");\n", typ.Name(), typ.Size())
		for field := range typ.Fields() {
			member := strings.ToLower(field.Name[:1]) + field.Name[1:]
			fmt.Fprintf(&source, "_Static_assert(offsetof(Vk%s, %s) == %d, \"%[1]s.%[2]s\");\n", typ.Name(), member, field.Offset)
		}
	}
	compiler := exec.Command("cc", "-fsyntax-only", "-x", "c", "-")
	compiler.Stdin = strings.NewReader(source.String())
	if output, err := compiler.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
}
