package physics_test

import (
	"flag"
	"os"
	"testing"
)

// A short run is for the race detector, so it has only the tests in which threads share the work.
func TestMain(m *testing.M) {
	if flag.Parse(); testing.Short() && flag.Lookup("test.run").Value.String() == "" {
		_ = flag.Set("test.run", "TestThreads") // the flag takes any text
	}
	os.Exit(m.Run())
}
