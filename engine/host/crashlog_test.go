package host

import (
	"fmt"
	"os"
	"os/exec"
	"strings"
	"testing"

	"rengine/engine/userdir"
)

func TestACrashOnAnyGoroutineIsLoggedAndOldLogsGo(t *testing.T) {
	if dir := os.Getenv("CRASH_INTO"); dir != "" {
		openCrashLog(userdir.Folder(dir))
		go panic("out of gems")
		select {}
	}
	logs := userdir.Folder(t.TempDir())
	for i := range 15 {
		_ = logs.Write(fmt.Sprintf("crash-2001%02d.log", i), []byte("old"))
	}
	_ = logs.Write("notes", []byte("the player's"))
	game := exec.Command(os.Args[0], "-test.run", t.Name())
	game.Env = append(game.Environ(), "CRASH_INTO="+string(logs))
	_ = game.Run()

	names, _ := logs.List()
	if len(names) != keptCrashes+2 || names[0] != "crash-200105.log" {
		t.Fatalf("the folder holds %q", names)
	}
	if text, _ := logs.Read(names[keptCrashes]); !strings.Contains(string(text), "panic: out of gems") {
		t.Errorf("the new log is %q", text)
	}
}
