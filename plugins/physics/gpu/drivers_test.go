package gpu

import (
	"testing"

	"rengine/internal/testenv"
)

// useDriver has physics insist on one driver, with validation on.
func useDriver(t testing.TB, index int) {
	testenv.UseVulkanDriver(t, index)
	t.Setenv(setting, "on")
}

func onEachDriver(t *testing.T, test func(*testing.T)) {
	t.Setenv(setting, "on")
	testenv.OnEachVulkanDriver(t, test)
}
