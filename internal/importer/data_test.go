package importer_test

import (
	"os"
	"path/filepath"
	"testing"

	"rengine/engine/asset"
	"rengine/internal/cook"
	"rengine/internal/importer"
)

func TestDataLoadsByteForByte(t *testing.T) {
	const content = "\ufeffwave;count\r\n1;\x00\xff"
	path := filepath.Join(t.TempDir(), "Waves.CSV")
	if err := os.WriteFile(path, []byte(content), 0o666); err != nil {
		t.Fatal(err)
	}
	folder, name, err := cook.OpenFile(path, nil, importer.Cookers()...)
	if err != nil {
		t.Fatal(err)
	}
	server := asset.NewServer(folder, nil)
	defer server.Close()
	if got, err := asset.Wait(server, asset.Named[asset.Data](name)); err != nil || string(got.Bytes) != content {
		t.Errorf("got %v, %v", got, err)
	}
}
