// Package network acts on the run flags that host or join a game. It makes a host without a window a dedicated
// server, with logs in JSON, health and metrics over HTTP, and a drain on SIGTERM. Only games that import package net link it.
package network

import (
	"cmp"
	"log/slog"
	"os"

	"rengine/engine"
	"rengine/engine/host/internal/session"
	"rengine/internal/runflags"
	"rengine/plugins/net"
	"rengine/plugins/net/transport"
)

// tokenVariable gives the join token where a flag would show in a list of processes.
const tokenVariable = "RENGINE_TOKEN"

// Launch returns the plugin that does what a run's flags say.
func Launch(run *session.Launch) engine.Plugin {
	flags := run.Flags
	flags.Token = cmp.Or(flags.Token, os.Getenv(tokenVariable))
	if flags.Dedicated() {
		run.Log = slog.New(slog.NewJSONHandler(os.Stderr, nil))
	}
	return func(app *engine.App) {
		app.Require(net.Plugin)
		net.SetContent(app, run.Content)
		if !flags.Networked() {
			return
		}
		app.OnStart(func() error { begin(app, flags); return nil })
		watch(app, flags)
		if flags.Dedicated() {
			dedicate(app, flags)
		}
		if flags.Clients != nil {
			startClients(app, flags, run.Command)
		}
	}
}

func sessionOf(app *engine.App) net.Session {
	current, _ := engine.GetResource[net.Session](app)
	return *current
}

func begin(app *engine.App, flags runflags.Flags) {
	if flags.Join != "" {
		sessionOf(app).Join(net.JoinOptions{
			Address: flags.Join, Name: flags.Name, Token: flags.Token, Spectate: flags.Spectate,
			RoundTrip: flags.Lag, Jitter: flags.Jitter, Loss: flags.Loss / 100,
		})
		return
	}
	sessionOf(app).Host(net.HostOptions{
		Address: flags.Host, Name: flags.Name, Token: flags.Token, Dedicated: flags.Dedicated(), CertificateFile: flags.Cert, KeyFile: flags.Key,
	})
}

// watch ends a run that cannot do what it was started for. Once a player at a window has got in, the game's own menus take over.
func watch(app *engine.App, flags runflags.Flags) {
	began := false
	app.AfterTick(func() error {
		now := sessionOf(app)
		began = began || now.State == net.Hosting || now.State == net.Connected
		over := now.Err != nil && (now.State == net.Offline || now.State == net.Disconnected) && (!began || flags.Headless)
		if over && (!began || now.Err.Reason != transport.ShuttingDown) {
			return now.Err
		}
		if over || flags.Ticks != nil && app.Tick() >= *flags.Ticks {
			app.Quit()
		}
		return nil
	})
}

// onceHosting calls start after the first tick in which the server listens.
func onceHosting(app *engine.App, start func(address string) error) {
	started := false
	app.AfterTick(func() error {
		if now := sessionOf(app); !started && now.State == net.Hosting {
			started = true
			return start(now.Address)
		}
		return nil
	})
}
