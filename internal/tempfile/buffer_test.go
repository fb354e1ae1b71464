//go:build unix

package tempfile

import (
	"bytes"
	"errors"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"testing"
)

func take(t *testing.T, b *Buffer, data []byte) []byte {
	t.Helper()
	if _, err := b.Write(data); err != nil {
		t.Fatal(err)
	}
	piece, err := b.Take()
	if err != nil {
		t.Fatal(err)
	}
	return piece
}

func randomBytes(n int) []byte {
	data := make([]byte, n)
	_, _ = rand.NewChaCha8([32]byte{}).Read(data)
	return data
}

func TestPiecesComeBackAndStayOutOfTheHeap(t *testing.T) {
	folder := t.TempDir()
	t.Setenv("TMPDIR", folder)
	data := randomBytes(leastMapping + 5000)
	sizes := []int{0, 100, inHeap, 1, 0, 4097, leastMapping, 77, 3}
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	var b Buffer
	var pieces [][]byte
	for i, size := range sizes {
		pieces = append(pieces, take(t, &b, data[i:i+size]))
	}
	runtime.ReadMemStats(&after)
	for i, size := range sizes {
		if !bytes.Equal(pieces[i], data[i:i+size]) {
			t.Errorf("piece %d differs", i)
		}
	}
	if allocated := after.TotalAlloc - before.TotalAlloc; allocated > 8*inHeap {
		t.Errorf("%d bytes were allocated", allocated)
	}
	b.Close()
	if left, _ := os.ReadDir(folder); len(left) > 0 {
		t.Errorf("it left %v", left)
	}
}

func TestTheHeapStandsInForTheDiskUpToALimit(t *testing.T) {
	data := randomBytes(3 * inHeap)
	var b Buffer
	defer b.Close()
	_, _ = b.Write(data)
	b.diskErr = errors.New("no space left")
	if piece := take(t, &b, data[:5]); !bytes.Equal(piece, append(data, data[:5]...)) {
		t.Error("a piece that the disk took only a part of differs")
	}

	t.Setenv("TMPDIR", filepath.Join(t.TempDir(), "missing"))
	var other Buffer
	if !bytes.Equal(take(t, &other, data), data) {
		t.Error("a piece differs where there is no folder")
	}
	if _, err := other.Write(make([]byte, withoutDisk)); !errors.Is(err, ErrNoRoom) {
		t.Errorf("past the limit it gives %v", err)
	}
}
