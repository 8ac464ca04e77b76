package net

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
	"unicode"

	"rengine/engine"
	"rengine/engine/userdir"
	"rengine/plugins/net/internal/protocol"
	"rengine/plugins/net/transport"
)

const (
	// snapshotTicks is the ticks from one snapshot to the next: twenty a second.
	snapshotTicks = 3
	maxNameLength = 32 // characters
)

// peer is this machine's part in a game. It is a server, a client, or neither, and hooks into the app for both.
type peer struct {
	app           *engine.App
	folder        userdir.Folder
	transport     transport.Transport
	digestContent func() (string, error)
	tags          map[string]string // of Replicate, by component
	// nextInterest takes effect once the code that set it does.
	interest, nextInterest Interest
	catalog                *catalog
	broken                 error // why the catalog does not fit the running code

	name   string
	server *server
	client *client
	// deserted says that the roster may list players of a server that is gone, or of a loaded game.
	deserted bool
	// heldReload changes to new scripts, which have loaded and wait for their tick.
	heldReload func()
	// amended says that the running tick's input passed through here, as that of a replay does not.
	amended bool
}

func newPeer(app *engine.App) *peer {
	p := &peer{app: app, folder: userdir.From(app).Settings, name: playerName(""), tags: builtinTags()}
	app.OnStart(p.adoptCode)
	app.AfterReload(p.reloaded)
	app.HoldReloads(p.holdReload)
	app.AmendInput(p.beginTick)
	app.AfterTick(p.endTick)
	app.AfterRestore(p.restored)
	app.OnShutdown(p.hangUp)
	return p
}

func (p *peer) session() *Session {
	session, _ := engine.GetResource[Session](p.app)
	return session
}

func (p *peer) settings() Settings {
	settings, _ := engine.GetResource[Settings](p.app)
	return *settings
}

func (p *peer) roster() Roster {
	roster, _ := engine.GetResource[Roster](p.app)
	return *roster
}

func (p *peer) adoptCode() error {
	catalog, err := newCatalog(p.app, p.tags)
	if err == nil {
		p.catalog, p.interest = catalog, p.nextInterest
	}
	return err
}

// post runs a request between ticks. Its error is the session's, and leaves the game running.
func (p *peer) post(request func() error) {
	p.app.Post(func() {
		if err := request(); err != nil {
			p.fail(&transport.Error{Reason: transport.Misconfigured, Text: err.Error()})
		}
	})
}

func (p *peer) onServer(request func(*server)) {
	p.app.Post(func() {
		if p.server != nil {
			request(p.server)
			p.server.publish()
		}
	})
}

func (p *peer) fail(why *transport.Error) {
	p.session().Err = why
	p.app.Log().Error(why.Text, "reason", why.Reason.String())
}

// prepare leaves any session, and returns the digest of the content for a new one.
func (p *peer) prepare(name string, texts ...string) (content string, err error) {
	if err := p.leave(); err != nil {
		return "", err
	}
	if p.broken != nil {
		return "", p.broken
	}
	for _, text := range append(texts, p.settings().Version) {
		if len(text) > protocol.MaxText {
			return "", fmt.Errorf("a token or a version has %d bytes; the limit is %d", len(text), protocol.MaxText)
		}
	}
	if p.name = playerName(name); p.transport == nil {
		return "", errors.New("the game has no network driver; in a test, require the Plugin of rengine/plugins/net/quic")
	}
	if p.digestContent == nil {
		return "", nil
	}
	return p.digestContent()
}

func (p *peer) host(options HostOptions) error {
	content, err := p.prepare(options.Name, options.Token)
	if err != nil {
		return fmt.Errorf("cannot host: %w", err)
	}
	listener, err := p.transport.Listen(transport.ListenOptions{
		Address: cmp.Or(options.Address, "127.0.0.1:0"), CertificateFile: options.CertificateFile, KeyFile: options.KeyFile,
	})
	if err != nil {
		return fmt.Errorf("cannot host: %w", err)
	}
	p.server = newServer(p, listener, options, content)
	p.server.publish()
	p.app.Log().Info("hosting", "address", listener.Address())
	return nil
}

func (p *peer) join(options JoinOptions) error {
	content, err := p.prepare(options.Name, options.Token)
	if err != nil {
		return fmt.Errorf("cannot join: %w", err)
	}
	p.client = newClient(p, options, content)
	p.client.publish()
	return nil
}

func (p *peer) hangUp() (err error) {
	if p.server != nil {
		err, p.deserted = p.server.close(), true
	} else if p.client != nil {
		p.client.hangUp(&transport.Error{Reason: transport.Goodbye, Text: "the player left"})
	}
	p.server, p.client = nil, nil
	return err
}

func (p *peer) leave() error {
	client := p.client
	err := p.hangUp()
	if client != nil && client.offline != nil {
		p.app.SetReplica(false)
		err = p.app.Restore(client.offline)
	}
	*p.session() = Session{Player: engine.FirstPlayer, Tick: p.app.Tick(), peer: p}
	p.releaseReload()
	return err
}

func (p *peer) beginTick(_ uint64, input *engine.Input) error {
	if p.amended = true; p.server != nil {
		p.server.beginTick(input)
		return nil
	}
	if p.client != nil {
		if err := p.client.tick(input); err != nil || p.app.Replica() {
			return err
		}
	}
	p.playOffline(input)
	return nil
}

// playOffline seats the player at this machine. Others stay if a test or a tool has seated them, and go if a network did.
func (p *peer) playOffline(input *engine.Input) {
	present := []Seat{{Player: engine.FirstPlayer, Name: p.name}}
	for _, seat := range p.roster().Seats {
		if seat.Player != engine.FirstPlayer && p.deserted {
			p.rest(input, seat.Player)
		} else if seat.Player != engine.FirstPlayer {
			present = append(present, seat)
		}
	}
	p.deserted = false
	announce(input, p.roster(), present)
}

func (p *peer) rest(input *engine.Input, player engine.Player) {
	for _, action := range p.catalog.actions {
		input.SetAction(player, action, engine.Action{})
	}
}

func (p *peer) endTick() error {
	replayed := !p.amended
	if p.amended = false; replayed && (p.server != nil || p.client != nil) { // nobody would hear the network
		return p.leave()
	}
	if !p.app.Replica() {
		p.session().Tick = p.app.Tick()
	}
	if p.server != nil {
		p.server.endTick()
	}
	return nil
}

// restored follows a loaded save, a rewind, or a failed tick that was undone.
func (p *peer) restored() error {
	if p.deserted = true; p.server != nil {
		p.server.restored()
	} else if p.client != nil {
		p.client.reportDesync("the world was restored from a snapshot here")
	}
	return nil
}

// printable makes another machine's text safe for a log or a screen.
func printable(text string, length int) string {
	kept := []rune(strings.Map(func(r rune) rune {
		if !unicode.IsGraphic(r) {
			return -1
		}
		return r
	}, text))
	return strings.TrimSpace(string(kept[:min(len(kept), length)]))
}

func playerName(name string) string { return cmp.Or(printable(name, maxNameLength), "Player") }

// reportText fits a text into a message.
func reportText(text string) string {
	text = printable(text, protocol.MaxText)
	return strings.ToValidUTF8(text[:min(len(text), protocol.MaxText)], "")
}
