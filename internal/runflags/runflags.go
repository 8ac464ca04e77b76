// Package runflags defines the flags that `rengine run` and every built game
// share. The struct's tags serve both the rengine command's parser and the
// standard flag package, which is all that a release links.
package runflags

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"path/filepath"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"
	"time"
)

const maxWorkers = 1024

// Flags says how to run a game.
type Flags struct {
	Headless   bool     `help:"Run without a window."`
	Ticks      *uint64  `placeholder:"N" help:"Run N ticks as fast as possible, then print the tick and the hash."`
	Seed       *uint64  `placeholder:"N" help:"Seed of every random stream (default 1)."`
	Workers    *uint64  `placeholder:"N" help:"Threads for systems (default: one for each core)."`
	Input      string   `placeholder:"FILE" help:"Play the timed actions in FILE in place of the keyboard."`
	Record     string   `placeholder:"FILE" help:"Record a replay."`
	Screenshot string   `placeholder:"FILE.png" help:"Save the last frame. With --headless it is rendered offscreen."`
	Trace      string   `placeholder:"FILE" help:"Write system timings, for Perfetto."`
	Without    []string `placeholder:"PLUGIN" help:"Leave these plugins out."`

	Host     string        `group:"Network" placeholder:"ADDRESS" help:"Be a server at an address such as :7777. With no window it is dedicated."`
	Join     string        `group:"Network" placeholder:"ADDRESS" help:"Join the server at the address that it printed."`
	Clients  *uint64       `group:"Network" placeholder:"N" help:"Be a server, and start N clients of it on this machine."`
	Name     string        `group:"Network" placeholder:"NAME" help:"The player's name."`
	Token    string        `group:"Network" placeholder:"TEXT" help:"What a client must give to join (default: RENGINE_TOKEN)."`
	Spectate bool          `group:"Network" help:"Join to watch."`
	Lag      time.Duration `group:"Network" placeholder:"200ms" help:"Add this much to a client's round trip."`
	Jitter   time.Duration `group:"Network" placeholder:"20ms" help:"Delay each of its packets by up to this much more."`
	Loss     float64       `group:"Network" placeholder:"PERCENT" help:"Lose this share of its packets, each way."`
	Cert     string        `group:"Network" placeholder:"FILE" help:"The server's certificate, in PEM (default: it makes its own)."`
	Key      string        `group:"Network" placeholder:"FILE" help:"That certificate's key."`
	Metrics  string        `group:"Network" placeholder:"ADDRESS" help:"Where a dedicated server answers /healthz, /readyz and /metrics (default: its port number on loopback)."`
	Drain    time.Duration `group:"Network" placeholder:"25s" help:"How long a dedicated server lets players finish after SIGTERM."`
}

// Validate refuses flags that cannot work, before anything is built or run.
func (f *Flags) Validate() error {
	if f.Workers != nil && *f.Workers > maxWorkers {
		return fmt.Errorf("--workers %d is more than the limit of %d", *f.Workers, maxWorkers)
	}
	if f.Screenshot != "" && !strings.EqualFold(filepath.Ext(f.Screenshot), ".png") {
		return fmt.Errorf("--screenshot %s: the name must end in .png", f.Screenshot)
	}
	if f.Screenshot != "" && f.Omits("render") {
		return errors.New("--screenshot needs the plugin that --without render leaves out")
	}
	return f.validateNetwork()
}

// Omits reports whether --without names a plugin.
func (f *Flags) Omits(plugin string) bool { return slices.Contains(f.Without, plugin) }

// OpensWindow reports whether the run needs a display.
func (f *Flags) OpensWindow() bool { return !f.Headless && !f.Omits("window") && !f.Omits("render") }

// Draws reports whether the run needs a renderer.
func (f *Flags) Draws() bool { return f.OpensWindow() || f.Screenshot != "" }

// Args returns the command line that Parse reads back as f.
func (f *Flags) Args() []string {
	var args []string
	for field, value := range reflect.ValueOf(f).Elem().Fields() {
		if value.IsZero() {
			continue
		}
		text := fmt.Sprint(reflect.Indirect(value))
		if list, ok := value.Interface().([]string); ok {
			text = strings.Join(list, ",")
		}
		args = append(args, "--"+strings.ToLower(field.Name)+"="+text)
	}
	return args
}

// Parse reads a built game's command line. It returns flag.ErrHelp for --help.
func Parse(args []string) (Flags, error) {
	var flags Flags
	set := flag.NewFlagSet("", flag.ContinueOnError)
	set.SetOutput(io.Discard)
	for field, value := range reflect.ValueOf(&flags).Elem().Fields() {
		define(set, strings.ToLower(field.Name), value.Addr().Interface())
	}
	if err := set.Parse(args); err != nil {
		return flags, err
	}
	if set.NArg() > 0 {
		return flags, fmt.Errorf("unexpected argument %q", set.Arg(0))
	}
	return flags, flags.Validate()
}

func define(set *flag.FlagSet, name string, target any) {
	switch target := target.(type) {
	case *bool:
		set.BoolVar(target, name, false, "")
	case *string:
		set.StringVar(target, name, "", "")
	case *time.Duration:
		set.DurationVar(target, name, 0, "")
	case *float64:
		set.Float64Var(target, name, 0, "")
	case *[]string:
		set.Func(name, "", func(text string) error {
			*target = append(*target, strings.Split(text, ",")...)
			return nil
		})
	case **uint64:
		set.Func(name, "", func(text string) error {
			number, err := strconv.ParseUint(text, 0, 64)
			if err != nil {
				return errors.New("want a whole number, 0 or more")
			}
			*target = &number
			return nil
		})
	}
}

// Help lists the flags.
func Help(w io.Writer) {
	table := tabwriter.NewWriter(w, 0, 0, 3, ' ', 0)
	for field := range reflect.TypeFor[Flags]().Fields() {
		fmt.Fprintf(table, "  --%s %s\t%s\n", strings.ToLower(field.Name), field.Tag.Get("placeholder"), field.Tag.Get("help"))
	}
	table.Flush()
}
