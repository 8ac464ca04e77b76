package network

import (
	"cmp"
	"errors"
	"fmt"
	stdnet "net"
	"net/http"
	"os"
	"os/signal"
	"strings"
	"sync"
	"syscall"
	"time"

	"rengine/engine"
	"rengine/internal/runflags"
	"rengine/plugins/net"
)

const (
	// defaultDrain ends a server within the half minute that orchestrators give it.
	defaultDrain = 25 * time.Second
	// stuckAfter is how long a healthy server may go without finishing a tick.
	stuckAfter  = 10 * time.Second
	httpTimeout = 5 * time.Second
)

// status is what the server last did, for the goroutines that answer HTTP.
type status struct {
	mutex sync.Mutex
	figures
}

type figures struct {
	session  net.Session
	tickedAt time.Time
	ticks    uint64
	busy     time.Duration // in all ticks
}

func (s *status) read() figures {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return s.figures
}

func dedicate(app *engine.App, flags runflags.Flags) {
	var latest status
	var began time.Time
	app.BeforeTick(func() error { began = time.Now(); return nil })
	app.AfterTick(func() error {
		latest.mutex.Lock()
		defer latest.mutex.Unlock()
		latest.figures = figures{sessionOf(app), time.Now(), latest.ticks + 1, latest.busy + time.Since(began)}
		return nil
	})
	onceHosting(app, func(address string) error { return serveHTTP(app, flags.Metrics, address, &latest) })
	drainOnSignal(app, cmp.Or(flags.Drain, defaultDrain))
}

// serveHTTP listens on loopback unless told otherwise, at the TCP port with the game's number.
func serveHTTP(app *engine.App, asked, game string, latest *status) error {
	place, _, _ := strings.Cut(game, "#")
	listener, err := stdnet.Listen("tcp", cmp.Or(asked, "127.0.0.1"+place[strings.LastIndexByte(place, ':'):]))
	if err != nil && asked == "" {
		listener, err = stdnet.Listen("tcp", "127.0.0.1:0")
	}
	if err != nil {
		return fmt.Errorf("--metrics: %w", err)
	}
	routes := http.NewServeMux()
	routes.HandleFunc("GET /healthz", func(w http.ResponseWriter, _ *http.Request) { answer(w, latest.read(), false) })
	routes.HandleFunc("GET /readyz", func(w http.ResponseWriter, _ *http.Request) { answer(w, latest.read(), true) })
	routes.HandleFunc("GET /metrics", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "text/plain; version=0.0.4; charset=utf-8")
		writeMetrics(w, latest.read())
	})
	server := &http.Server{Handler: routes, ReadTimeout: httpTimeout, WriteTimeout: httpTimeout, IdleTimeout: time.Minute, MaxHeaderBytes: 8 << 10}
	go func() {
		if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
			app.Log().Error("health and metrics have stopped", "detail", err.Error())
		}
	}()
	app.OnShutdown(server.Close)
	app.Log().Info("serving health and metrics", "address", listener.Addr().String())
	return nil
}

func answer(w http.ResponseWriter, now figures, forPlayers bool) {
	switch {
	case time.Since(now.tickedAt) > stuckAfter:
		http.Error(w, "stuck", http.StatusServiceUnavailable)
	case forPlayers && now.session.State != net.Hosting:
		http.Error(w, now.session.State.String(), http.StatusServiceUnavailable)
	default:
		fmt.Fprintln(w, "ok")
	}
}

// drainOnSignal makes SIGTERM refuse new players, and end the server once the last has left or the time is up. A second ends it at once.
func drainOnSignal(app *engine.App, longest time.Duration) {
	signals, closed, server := make(chan os.Signal, 2), make(chan struct{}), sessionOf(app)
	signal.Notify(signals, syscall.SIGTERM)
	app.OnShutdown(func() error {
		signal.Stop(signals)
		close(closed)
		return nil
	})
	go func() {
		select {
		case <-signals:
		case <-closed:
			return
		}
		app.Log().Info("draining", "seconds", longest.Seconds())
		server.Drain()
		select {
		case <-signals:
		case <-time.After(longest):
		case <-closed:
		}
		app.Quit()
	}()
	app.AfterTick(func() error {
		if now := sessionOf(app); now.State == net.Draining && now.Stats.Players == 0 {
			app.Quit()
		}
		return nil
	})
}
