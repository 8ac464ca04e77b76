//go:build unix

package network_test

import (
	"bufio"
	"encoding/json"
	"io"
	"net/http"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"syscall"
	"testing"
	"time"

	"rengine/engine"
	"rengine/engine/host/internal/session"
	"rengine/engine/host/network"
	"rengine/engine/replay"
	"rengine/internal/runflags"
	"rengine/plugins/net"
	"rengine/plugins/net/quic"
)

const asHost = "RENGINE_TEST_AS_HOST"

// TestMain makes the test's own program a game, when a test starts it so.
func TestMain(m *testing.M) {
	if os.Getenv(asHost) == "" {
		os.Exit(m.Run())
	}
	flags, err := runflags.Parse(os.Args[1:])
	if err == nil {
		driver := func(app *engine.App) { net.SetTransport(app, quic.Transport{Timeout: time.Minute}) }
		err = session.Game{
			Name: "test", Plugins: []session.Plugin{{Name: "net", Root: net.Plugin, Driver: driver, Launch: network.Launch}},
			Assets: func(*engine.App) {}, Scripts: func(*engine.App) {},
			Identity: func() (replay.Identity, error) { return replay.Identity{}, nil },
		}.Run(flags)
	}
	session.Exit("game", err)
}

type game struct {
	*testing.T
	*exec.Cmd
	log *bufio.Scanner
}

func start(t *testing.T, args ...string) game {
	command := exec.CommandContext(t.Context(), os.Args[0], args...)
	command.Env = append(os.Environ(), asHost+"=1", "RENGINE_USER_DIR="+t.TempDir(), "RENGINE_TOKEN=sesame")
	log, err := command.StderrPipe()
	if err == nil {
		err = command.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	stuck := time.AfterFunc(2*time.Minute, func() { _ = command.Process.Kill() })
	t.Cleanup(func() { stuck.Stop(); _ = command.Wait() })
	return game{t, command, bufio.NewScanner(log)}
}

// await returns the next line of the log that has a text.
func (g game) await(text string) string {
	g.Helper()
	for g.log.Scan() {
		if strings.Contains(g.log.Text(), text) {
			return g.log.Text()
		}
	}
	g.Fatalf("the game ends without saying %q", text)
	return ""
}

func (g game) address(message string) string {
	g.Helper()
	var record struct{ Address string }
	if err := json.Unmarshal([]byte(g.await(`"msg":"`+message)), &record); err != nil {
		g.Fatal(err)
	}
	return record.Address
}

func (g game) wantExit(code int) {
	g.Helper()
	for g.log.Scan() {
	}
	if _ = g.Wait(); g.ProcessState.ExitCode() != code {
		g.Errorf("the game ends with %v, want %d", g.ProcessState, code)
	}
}

// poll waits until a page has a status and a text, and returns it.
func poll(t *testing.T, url string, status int, text string) string {
	t.Helper()
	client := http.Client{Transport: &http.Transport{DisableKeepAlives: true}}
	for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); time.Sleep(10 * time.Millisecond) {
		if response, err := client.Get(url); err == nil {
			body, _ := io.ReadAll(response.Body)
			if response.Body.Close(); response.StatusCode == status && strings.Contains(string(body), text) {
				return string(body)
			}
		}
	}
	t.Fatalf("%s never answers %d with %q", url, status, text)
	return ""
}

func TestADedicatedServerReportsAndDrains(t *testing.T) {
	server := start(t, "--host=127.0.0.1:0", "--drain=1h")
	address, site := server.address("hosting"), "http://"+server.address("serving health")
	if !strings.HasPrefix(site, "http://127.0.0.1:") {
		t.Fatalf("the metrics are at %s", site)
	}
	poll(t, site+"/readyz", http.StatusOK, "ok")
	intruder := start(t, "--join="+address, "--token=barley")
	intruder.await("the join token is missing or wrong")
	intruder.wantExit(1)
	player := start(t, "--join="+address, "--name=Ann")
	page := poll(t, site+"/metrics", http.StatusOK, "\nrengine_players 1\n")
	form := regexp.MustCompile(`^(# HELP \w+ .+|# TYPE \w+ (gauge|counter)|\w+(\{\w+="\w+"\})? [-+.e\d]+)\n$`)
	for line := range strings.Lines(page) {
		if !form.MatchString(line) {
			t.Errorf("%q is not in Prometheus's format", line)
		}
	}
	poll(t, site+"/metrics", http.StatusOK, `{reason="wrong_token"} 1`)

	_ = server.Process.Signal(syscall.SIGTERM)
	poll(t, site+"/readyz", http.StatusServiceUnavailable, "draining")
	poll(t, site+"/healthz", http.StatusOK, "ok")
	start(t, "--join="+address).await("takes nobody new")
	poll(t, site+"/metrics", http.StatusOK, "\nrengine_players 1\n")
	_ = player.Process.Signal(os.Interrupt)
	player.wantExit(0)
	server.wantExit(0)
}

func TestADevelopmentRunStartsItsClientsAndEndsThemWhenTheDrainIsOver(t *testing.T) {
	server := start(t, "--clients=2", "--lag=20ms", "--drain=50ms")
	server.await("] joined")
	server.await("] joined")
	_ = server.Process.Signal(syscall.SIGTERM)
	server.wantExit(0)
}

func TestAServerThatCannotListenSaysWhyAndFails(t *testing.T) {
	taken, _, _ := strings.Cut(start(t, "--host=127.0.0.1:0").address("hosting"), "#")
	second := start(t, "--host="+taken)
	second.await("address already in use")
	second.wantExit(1)
}
