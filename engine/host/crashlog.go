package host

import (
	"fmt"
	"os"
	"runtime/debug"
	"slices"
	"strings"
	"time"

	"rengine/engine/userdir"
)

const (
	crashPrefix = "crash-"
	keptCrashes = 10
	// longestRun is how long an empty log is taken to be that of a game which is still running.
	longestRun = 7 * 24 * time.Hour
)

// crashLog receives what ends a game. It is opened at the start, since a fatal
// error of the runtime leaves no chance later, and is removed if all goes well.
type crashLog struct{ file *os.File }

// openCrashLog returns a log that does nothing if the folder cannot be written.
func openCrashLog(logs userdir.Folder) crashLog {
	pruneCrashLogs(logs)
	path, err := logs.Path(fmt.Sprintf("%s%s-%d.log", crashPrefix, time.Now().UTC().Format("20060102-150405"), os.Getpid()))
	if err != nil {
		return crashLog{}
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o644)
	if err != nil {
		return crashLog{}
	}
	_ = debug.SetCrashOutput(file, debug.CrashOptions{}) // standard error still gets it
	return crashLog{file}
}

// end records failure, if there is one, and returns the path of the log.
func (c crashLog) end(game string, failure error) (path string) {
	if c.file == nil {
		return ""
	}
	_ = debug.SetCrashOutput(nil, debug.CrashOptions{})
	if failure != nil {
		fmt.Fprintf(c.file, "%s\n%v\n", game, failure)
	}
	if c.file.Close(); failure == nil {
		_ = os.Remove(c.file.Name())
		return ""
	}
	return c.file.Name()
}

// pruneCrashLogs keeps the newest. Those of games that were killed are empty, and do not count.
func pruneCrashLogs(logs userdir.Folder) {
	names, _ := logs.List()
	kept := 0
	for _, name := range slices.Backward(names) {
		path, _ := logs.Path(name)
		info, err := os.Stat(path)
		if err != nil || !strings.HasPrefix(name, crashPrefix) {
			continue
		}
		if info.Size() > 0 {
			kept++
		}
		if info.Size() > 0 && kept > keptCrashes || info.Size() == 0 && time.Since(info.ModTime()) > longestRun {
			_ = logs.Remove(name)
		}
	}
}
