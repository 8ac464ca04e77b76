// Package device is audio's driver: it plays an app's mix on the system's sound card, through oto.
// On Linux it needs cgo, and a program that links it needs libasound to start.
package device

import (
	"encoding/binary"
	"math"
	"sync"
	"time"

	"github.com/ebitengine/oto/v3"

	"rengine/engine"
	"rengine/plugins/audio"
)

const (
	frameSize = 2 * 4 // bytes for a sample on each side
	// pieceFrames is how much is mixed at once, so that oto's buffer never holds much more than it was asked to.
	pieceFrames = 256
	// leastFrames is the period of ALSA's shared device, whatever is asked for. oto reads a whole period
	// from the player at once, and fills what that lacks with silence.
	leastFrames = 1024
)

// card is the process's sound card. oto can open it only once, so all apps share it.
var card struct {
	open    sync.Once
	context *oto.Context
	ready   chan struct{}
	err     error
	latency time.Duration // half in the card's buffer, and half in a player's
	warn    sync.Once
}

// Plugin plays the app's sound. With no sound card, or once it is lost, the game runs on in silence after one warning.
func Plugin(app *engine.App) {
	app.Require(audio.Plugin)
	(&speaker{app: app}).install()
}

func (s *speaker) install() {
	app := s.app
	app.OnStart(s.start)
	app.AddSystem(engine.AfterFrame, engine.Run(s.check).Named("audio.device"))
	app.OnShutdown(s.stop)
}

// A speaker feeds one app's output to the card.
type speaker struct {
	app    *engine.App
	output *audio.Output // nil once the card has failed
	player *oto.Player   // nil until the card is ready
}

func (s *speaker) start() error {
	mixer, _ := engine.GetResource[audio.Mixer](s.app)
	card.open.Do(func() {
		const shortest, longest = 20 * time.Millisecond, time.Second
		card.latency = min(max(time.Duration(float64(mixer.Latency)*float64(time.Second)), shortest), longest)
		quieten()
		card.context, card.ready, card.err = oto.NewContext(&oto.NewContextOptions{
			SampleRate: audio.SampleRate, ChannelCount: 2, Format: oto.FormatFloat32LE, BufferSize: card.latency / 2,
		})
	})
	s.output = audio.Open(s.app)
	return nil
}

// check starts playing once the card is ready, which no frame waits for, and notices when it fails.
func (s *speaker) check(*engine.Frame) {
	if s.output == nil {
		return
	}
	err := card.err
	if err == nil {
		select {
		case <-card.ready:
			err = card.context.Err()
		default:
			return
		}
	}
	if err != nil {
		card.warn.Do(func() { s.app.Log().Warn("there is no sound card to play on, so the game is silent: " + err.Error()) })
		_ = s.stop()
	} else if s.player == nil {
		s.player = card.context.NewPlayer(&feed{output: s.output})
		s.player.SetBufferSize(max(int(card.latency/2*audio.SampleRate/time.Second), leastFrames) * frameSize)
		s.player.Play()
	}
}

func (s *speaker) stop() error {
	if s.player != nil {
		s.player.Pause()
	}
	if s.output != nil {
		s.output.Close()
	}
	s.player, s.output = nil, nil
	return nil
}

// A feed is an output as the bytes that oto reads, on a goroutine of its own.
type feed struct {
	output  *audio.Output
	samples [2 * pieceFrames]float32
}

func (f *feed) Read(data []byte) (int, error) {
	samples := f.samples[:2*min(len(data)/frameSize, pieceFrames)]
	f.output.Read(samples)
	for i, sample := range samples {
		binary.LittleEndian.PutUint32(data[4*i:], math.Float32bits(sample))
	}
	return 4 * len(samples), nil
}
