//go:build long

package pack

import (
	"strings"
	"testing"

	"rengine/engine/ecs"
	"rengine/internal/assetstore"
	"rengine/internal/testenv"
)

func TestLongAPackHoldsItsLimitAndNoMore(t *testing.T) {
	stored := func(id ecs.AssetID, path string, size int) File {
		data := make([]byte, size)
		data[size-1] = byte(id)
		return File{ids: []ecs.AssetID{id}, cooked: assetstore.Cooked{Path: path, Data: data}, size: size}
	}
	files := []File{stored(1, "assets/a", MaxSize/2), stored(2, "assets/b", MaxSize/2)}
	bytes := testenv.Allocated(func() {
		data, err := Write(files)
		if err != nil {
			t.Fatal(err)
		}
		opened, err := Open(data)
		if err != nil {
			t.Fatal(err)
		}
		if last, err := opened.Read(2); err != nil || last.Data[MaxSize/2-1] != 2 {
			t.Errorf("the last file does not come back: %v", err)
		}
	})
	if bytes > 1.1*MaxSize {
		t.Errorf("writing and reading it took %d MB", bytes/1e6)
	}
	if _, err := Write(append(files, stored(3, "assets/c", 1))); err == nil || !strings.Contains(err.Error(), "assets/c") {
		t.Errorf("one byte more gives %v", err)
	}
}
