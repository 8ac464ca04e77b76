package asset_test

import (
	"log/slog"
	"strings"
	"testing"

	"rengine/engine"
	"rengine/engine/asset"
)

func TestFailureIsShownOverTheGameUntilItIsMended(t *testing.T) {
	source := newShelf("a", "broken")
	app := engine.New(engine.Config{Log: slog.New(slog.DiscardHandler)})
	defer app.Close()
	server := asset.From(app) // before the plugin, which must not matter
	asset.Register(server, "note", decodeNote)
	app.AddPlugin(asset.Plugin(source))
	if err := app.Start(); err != nil {
		t.Fatal(err)
	}
	notices := func() []engine.Notice {
		server.Flush()
		if err := app.Draw(); err != nil {
			t.Fatal(err)
		}
		return app.Notices()
	}
	server.Retain(asset.Named[note]("a").ID)
	if got := notices(); len(got) != 1 || !strings.Contains(got[0].Text, "a: torn") {
		t.Errorf("got %v", got)
	}
	source.save("a", "whole")
	if got := notices(); len(got) != 0 {
		t.Errorf("once mended: %v", got)
	}
}
