package network

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"os/exec"
	"slices"
	"sync"
	"time"

	"rengine/engine"
	"rengine/internal/runflags"
)

// stopTime is how long a client has to end before it is killed.
const stopTime = 3 * time.Second

// startClients runs this program again for each of --clients, until the server ends.
func startClients(app *engine.App, flags runflags.Flags, command []string) {
	var clients []*os.Process
	var running sync.WaitGroup
	onceHosting(app, func(address string) error {
		for i := range *flags.Clients {
			name := fmt.Sprint("Client ", i+1)
			own := runflags.Flags{
				Join: address, Name: name, Headless: flags.Headless, Without: flags.Without, Workers: flags.Workers,
				Lag: flags.Lag, Jitter: flags.Jitter, Loss: flags.Loss,
			}
			client, err := startClient(name, slices.Concat(command, own.Args()), flags.Token, &running)
			if err != nil {
				return fmt.Errorf("--clients: %w", err)
			}
			clients = append(clients, client)
		}
		return nil
	})
	app.OnShutdown(func() error {
		for _, client := range clients {
			if client.Signal(os.Interrupt) != nil { // as on Windows
				_ = client.Kill() // it may have ended already
			}
			defer time.AfterFunc(stopTime, func() { _ = client.Kill() }).Stop()
		}
		running.Wait()
		return nil
	})
}

// startClient passes the client's log on, with its name before each line.
func startClient(name string, args []string, token string, running *sync.WaitGroup) (*os.Process, error) {
	executable, err := os.Executable()
	if err != nil {
		return nil, err
	}
	client := exec.Command(executable, args...)
	client.Env = append(os.Environ(), tokenVariable+"="+token)
	log, err := client.StderrPipe()
	if err == nil {
		err = client.Start()
	}
	if err != nil {
		return nil, err
	}
	running.Go(func() {
		for lines := bufio.NewScanner(log); lines.Scan(); {
			fmt.Fprintf(os.Stderr, "[%s] %s\n", name, lines.Text())
		}
		_, _ = io.Copy(io.Discard, log) // after a line too long to scan
		_ = client.Wait()               // its log has said why
	})
	return client.Process, nil
}
