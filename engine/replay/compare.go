package replay

import (
	"bytes"
	"fmt"
	"strings"

	"rengine/engine"
)

// Report is what Verify or Diff found.
type Report struct {
	// First and Last are the ticks that the two sides have in common.
	First, Last uint64
	// Divergence is nil if all of them have the same hash.
	Divergence *Divergence
	// Notes are sentences on how else the sides differ: their code, content, seed, input or length.
	Notes []string
}

// Divergence is where two runs part. Side A is the replay that is verified, or the first of two.
type Divergence struct {
	// Tick is the first whose hashes differ.
	Tick         uint64
	HashA, HashB uint64
	// Difference names the first entity, component and field that differ at the end of
	// DifferenceTick. That is Tick, unless a recording had no Detail left for it; then it is the next
	// tick that has the world. Difference is nil if there is none, or if the worlds agree again by then.
	Difference     *engine.Difference
	DifferenceTick uint64
}

// String gives the report as lines for a person.
func (r Report) String() string {
	lines := []string{fmt.Sprintf("ticks %d to %d are identical", r.First, r.Last)}
	if d := r.Divergence; d != nil {
		lines[0] = fmt.Sprintf("first difference at tick %d: hash %016x against %016x", d.Tick, d.HashA, d.HashB)
		switch {
		case d.Difference != nil && d.DifferenceTick == d.Tick:
			lines = append(lines, "  "+d.Difference.String())
		case d.Difference != nil:
			lines = append(lines, fmt.Sprintf("  the world of that tick was too large to record; by tick %d, %s", d.DifferenceTick, d.Difference))
		default:
			lines = append(lines, "  no recorded world shows the difference; record again with more detail")
		}
	}
	for _, note := range r.Notes {
		lines = append(lines, "note: "+note)
	}
	return strings.Join(lines, "\n")
}

func (r *Report) note(format string, arguments ...any) {
	r.Notes = append(r.Notes, fmt.Sprintf(format, arguments...))
}

func (r *Report) noteIdentities(a, b Identity, subject string) {
	if a.Code != b.Code && a.Code != "" && b.Code != "" {
		r.note("%s other code (%q against %q)", subject, a.Code, b.Code)
	}
	if a.Content != b.Content && a.Content != "" && b.Content != "" {
		r.note("%s other content (%q against %q)", subject, a.Content, b.Content)
	}
}

func (r *Report) noteHistory(replay *Replay, subject string) {
	if replay.edited != 0 {
		r.note("%s was edited while it ran, before tick %d", subject, replay.edited)
	}
	switch {
	case replay.failed():
		r.note("%s failed in tick %d", subject, replay.Last()+1)
	case replay.cut:
		r.note("%s is cut off after tick %d, as by a crash", subject, replay.Last())
	case replay.damaged:
		r.note("the file of %s is sound only up to tick %d", subject, replay.Last())
	}
}

// Verify runs the recorded inputs on an app and compares every tick's hash. The app is newly
// started with the replay's Seed; identity is that of its code and content. It is left at or
// soon after the tick where it parted from the recording, or else at the last.
// If the recorded game failed in a tick, that is run too, so that the failure repeats until it is mended.
// An error means that the run could not go on. It repeats the report's notes, which may be why.
func Verify(app *engine.App, replay *Replay, identity Identity) (Report, error) {
	report := Report{First: replay.first, Last: replay.Last()}
	report.noteIdentities(replay.identity, identity, "the replay was recorded with")
	report.noteHistory(replay, "the recorded game")
	err := report.run(app, replay)
	if err != nil && report.Divergence != nil {
		err = fmt.Errorf("%w\n%s", err, report)
	} else if err != nil && len(report.Notes) > 0 {
		err = fmt.Errorf("%w\nnote: %s", err, strings.Join(report.Notes, "\nnote: "))
	}
	return report, err
}

func (r *Report) run(app *engine.App, replay *Replay) error {
	// From tick 0, the app's own start is part of what is verified.
	if replay.first != 0 || app.Tick() != 0 || app.Seed() != replay.seed {
		if err := replay.Play(app, replay.first); err != nil {
			return err
		}
	}
	app.SetInputSource(replay.input)
	for tick := replay.first; ; tick++ {
		if recorded := replay.at(tick).hash; r.Divergence == nil && recorded != app.Hash() {
			r.Divergence = &Divergence{Tick: tick, HashA: recorded, HashB: app.Hash()}
		}
		if r.Divergence != nil && replay.hasWorld(tick) {
			return r.Divergence.locate(tick, replay, app.Snapshot())
		}
		if tick == replay.Last() {
			return r.repeatFailure(app, replay)
		}
		if err := app.Step(); err != nil {
			return err
		}
	}
}

func (r *Report) repeatFailure(app *engine.App, replay *Replay) error {
	if !replay.failed() || r.Divergence != nil {
		return nil
	}
	app.SetInputSource(func(tick uint64, input *engine.Input) error {
		return readInput(tick, replay.bytes(replay.failing)[1:], input)
	})
	err := app.Step()
	app.SetInputSource(replay.input)
	if err != nil {
		return err
	}
	r.note("this game gets through tick %d", app.Tick())
	return nil
}

// Diff compares two recordings over the ticks that they share. It runs nothing.
func Diff(a, b *Replay) (Report, error) {
	report := Report{First: max(a.first, b.first), Last: min(a.Last(), b.Last())}
	if report.First > report.Last {
		return report, fmt.Errorf("the replays share no tick: one runs from %d to %d, the other from %d to %d", a.first, a.Last(), b.first, b.Last())
	}
	report.noteIdentities(a.identity, b.identity, "the replays were recorded with")
	report.noteHistory(a, "the first game")
	report.noteHistory(b, "the second game")
	if a.first != b.first || a.Last() != b.Last() {
		report.note("the first runs from tick %d to %d, the second from %d to %d", a.first, a.Last(), b.first, b.Last())
	}
	sameInputs := true
	for tick := report.First; tick <= report.Last; tick++ {
		if report.Divergence == nil && sameInputs && tick > report.First && !bytes.Equal(a.inputOf(tick), b.inputOf(tick)) {
			report.note("the inputs first differ at tick %d", tick)
			sameInputs = false
		}
		if x, y := a.at(tick).hash, b.at(tick).hash; report.Divergence == nil && x != y {
			report.Divergence = &Divergence{Tick: tick, HashA: x, HashB: y}
		}
		if report.Divergence != nil && a.hasWorld(tick) && b.hasWorld(tick) {
			other, err := b.snapshot(tick)
			if err != nil {
				return report, err
			}
			return report, report.Divergence.locate(tick, a, other)
		}
	}
	return report, nil
}

// locate compares a replay's world at a tick with another.
func (d *Divergence) locate(tick uint64, replay *Replay, other []byte) error {
	recorded, err := replay.snapshot(tick)
	if err != nil {
		return err
	}
	d.DifferenceTick = tick
	if d.Difference, err = engine.DiffSnapshots(recorded, other); err != nil {
		return fmt.Errorf("the world of tick %d: %w", tick, err)
	}
	return nil
}
