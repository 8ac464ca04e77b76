package runflags

import (
	"errors"
	"fmt"
	"time"
)

const (
	maxClients = 16
	maxLag     = 1500 * time.Millisecond
)

// Networked reports whether the run hosts or joins from its start. It then keeps real time, even with Ticks.
func (f *Flags) Networked() bool { return f.Join != "" || f.hosts() }

func (f *Flags) hosts() bool { return f.Host != "" || f.Clients != nil }

// Dedicated reports whether the run is a server with no player of its own.
func (f *Flags) Dedicated() bool { return f.hosts() && !f.OpensWindow() }

func (f *Flags) validateNetwork() error {
	switch worsened := f.Lag != 0 || f.Jitter != 0 || f.Loss != 0; {
	case f.Join != "" && f.hosts():
		return errors.New("--join makes a client, and --host or --clients a server; choose one")
	case f.Join != "" && f.Record != "":
		return errors.New("--record: a client holds only a part of the world; record on the server")
	case f.Spectate && f.Join == "":
		return errors.New("--spectate needs --join")
	case (f.Name != "" || f.Token != "") && !f.Networked():
		return errors.New("--name and --token need --host, --clients or --join")
	case (f.Cert != "" || f.Key != "" || f.Metrics != "" || f.Drain != 0) && !f.hosts():
		return errors.New("--cert, --key, --metrics and --drain need --host")
	case (f.Cert == "") != (f.Key == ""):
		return errors.New("--cert and --key go together")
	case worsened && f.Join == "" && f.Clients == nil:
		return errors.New("--lag, --jitter and --loss act on clients, so they need --join or --clients")
	case f.Clients != nil && *f.Clients > maxClients:
		return fmt.Errorf("--clients %d is more than the limit of %d", *f.Clients, maxClients)
	case f.Lag < 0 || f.Jitter < 0 || f.Drain < 0 || f.Lag > maxLag || f.Jitter > maxLag || f.Lag+2*f.Jitter > maxLag:
		return fmt.Errorf("a time is negative, or --lag with twice --jitter is over %v", maxLag)
	case !(f.Loss >= 0 && f.Loss < 100):
		return fmt.Errorf("--loss %v is not a percentage below 100", f.Loss)
	}
	return nil
}
