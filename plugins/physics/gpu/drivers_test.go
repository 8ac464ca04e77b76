package gpu

import (
	"cmp"
	"os"
	"path/filepath"
	"testing"

	"rengine/internal/testenv"
)

// The two drivers share no code.
var drivers = []struct{ name, device, manifests, install string }{
	{"lavapipe", "llvmpipe", "/usr/share/vulkan/icd.d/lvp_icd.*json", "install mesa-vulkan-drivers"},
	{"SwiftShader", "SwiftShader", cmp.Or(os.Getenv("RENGINE_SWIFTSHADER"), "/usr/lib/chromium/vk_swiftshader_icd.json"),
		"install chromium-common, or name its vk_swiftshader_icd.json in RENGINE_SWIFTSHADER"},
}

// useDriver has physics insist on one driver, with validation on.
func useDriver(t testing.TB, index int) {
	driver := drivers[index]
	found, _ := filepath.Glob(driver.manifests)
	if len(found) == 0 {
		testenv.Missing(t, driver.name+": "+driver.install)
	}
	t.Setenv("VK_ICD_FILENAMES", found[0])
	t.Setenv("RENGINE_GPU", driver.device)
	t.Setenv("RENGINE_VALIDATE", "1")
	t.Setenv(setting, "on")
}

func onEachDriver(t *testing.T, test func(*testing.T)) {
	for i, driver := range drivers {
		t.Run(driver.name, func(t *testing.T) {
			useDriver(t, i)
			test(t)
		})
	}
}
