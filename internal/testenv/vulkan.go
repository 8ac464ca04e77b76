package testenv

import (
	"cmp"
	"os"
	"path/filepath"
	"testing"
)

// The two software drivers share no code.
var vulkanDrivers = []struct{ name, device, manifests, install string }{
	{"lavapipe", "llvmpipe", "/usr/share/vulkan/icd.d/lvp_icd.*json", "install mesa-vulkan-drivers"},
	{"SwiftShader", "SwiftShader", cmp.Or(os.Getenv("RENGINE_SWIFTSHADER"), "/usr/lib/chromium/vk_swiftshader_icd.json"),
		"install chromium-common, or name its vk_swiftshader_icd.json in RENGINE_SWIFTSHADER"},
}

// UseVulkanDriver leaves a test only lavapipe, at index 0, or SwiftShader, at 1, with validation on.
func UseVulkanDriver(t testing.TB, index int) {
	driver := vulkanDrivers[index]
	found, _ := filepath.Glob(driver.manifests)
	if len(found) == 0 {
		Missing(t, driver.name+": "+driver.install)
	}
	t.Setenv("VK_ICD_FILENAMES", found[0])
	t.Setenv("RENGINE_GPU", driver.device)
	t.Setenv("RENGINE_VALIDATE", "1")
}

// OnEachVulkanDriver runs a subtest with each driver.
func OnEachVulkanDriver(t *testing.T, test func(*testing.T)) {
	for i, driver := range vulkanDrivers {
		t.Run(driver.name, func(t *testing.T) {
			UseVulkanDriver(t, i)
			test(t)
		})
	}
}
