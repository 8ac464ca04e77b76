package swarm_test

import (
	"flag"
	"os"
	"testing"
)

// A short run is for the race detector, so it has only the test in which a device has its goroutine.
func TestMain(m *testing.M) {
	if flag.Parse(); testing.Short() && flag.Lookup("test.run").Value.String() == "" {
		_ = flag.Set("test.run", "TestTheTwinTakesOver") // the flag takes any text
	}
	os.Exit(m.Run())
}
