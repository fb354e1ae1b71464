package pretrained

import (
	"archive/zip"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math/big"
	"path"

	"github.com/nlpodyssey/gopickle/pickle"
	"github.com/nlpodyssey/gopickle/types"
)

// listTorch finds the tensors in a file of torch.save. The reader in gopickle's package pytorch would load them all.
func listTorch(file *io.SectionReader) (tensors map[string]tensor, err error) {
	// gopickle panics on some damaged files.
	defer func() {
		if recover() != nil {
			tensors, err = nil, errCutShort
		}
	}()
	var start [2]byte
	if _, err := file.ReadAt(start[:], 0); err != nil {
		return nil, errCutShort
	}
	switch {
	case string(start[:]) == "PK":
		return listTorchZip(file)
	case start[0] == pickleStart:
		return listOldTorch(file)
	}
	return nil, errNotTorch
}

const pickleStart = 0x80

var errNotTorch = errors.New("it is not a file that torch.save wrote")

// listTorchZip reads the form of PyTorch 1.6 and later: NAME/data.pkl, and NAME/data/KEY for each storage.
func listTorchZip(file *io.SectionReader) (map[string]tensor, error) {
	archive, err := zip.NewReader(file, file.Size())
	if err != nil {
		return nil, errCutShort
	}
	entries := map[string]*io.SectionReader{}
	for _, entry := range archive.File {
		if entry.Method != zip.Store {
			return nil, errNotTorch
		}
		offset, err := entry.DataOffset()
		if err != nil {
			return nil, err
		}
		size := min(int64(entry.UncompressedSize64), file.Size()-offset)
		entries[path.Base(entry.Name)] = io.NewSectionReader(file, offset, size)
	}
	if entries["data.pkl"] == nil {
		return nil, errNotTorch
	}
	tensors, storages, err := unpickleTensors(entries["data.pkl"])
	if err != nil {
		return nil, err
	}
	for key, s := range storages {
		s.data = entries[key]
	}
	return tensors, nil
}

// listOldTorch reads the earlier form. It is five pickles: a magic number, a version, the machine's sizes,
// the tensors, and the keys of the storages. The storages follow in that order, each after its length.
func listOldTorch(file *io.SectionReader) (map[string]tensor, error) {
	if err := skipOldTorchHeader(file); err != nil {
		return nil, err
	}
	tensors, storages, err := unpickleTensors(file)
	if err != nil {
		return nil, err
	}
	listed, err := unpickle(file)
	if err != nil {
		return nil, err
	}
	keys, ok := listed.(*types.List)
	if !ok {
		return nil, errNotTorch
	}
	for _, key := range *keys {
		s := storages[fmt.Sprint(key)]
		if s == nil {
			return nil, errCutShort
		}
		if s.data, err = nextStorage(file, s.numbers); err != nil {
			return nil, err
		}
	}
	return tensors, nil
}

func skipOldTorchHeader(file io.Reader) error {
	first, err := unpickle(file)
	if err != nil {
		return err
	}
	if magic, ok := first.(*big.Int); !ok || magic.Text(16) != "1950a86a20f9469cfc6c" {
		return errNotTorch
	}
	for range 2 {
		if _, err := unpickle(file); err != nil {
			return err
		}
	}
	return nil
}

func nextStorage(file *io.SectionReader, numbers numberType) (*io.SectionReader, error) {
	var length int64
	if err := binary.Read(file, binary.LittleEndian, &length); err != nil {
		return nil, errCutShort
	}
	start, err := file.Seek(0, io.SeekCurrent)
	if err != nil {
		return nil, err
	}
	width := numberBytes[numbers]
	if length < 0 || length > (file.Size()-start)/width {
		return nil, errCutShort
	}
	_, err = file.Seek(length*width, io.SeekCurrent)
	return io.NewSectionReader(file, start, length*width), err
}

// unpickle reads one pickle of plain values, and no byte beyond it.
func unpickle(file io.Reader) (any, error) {
	unpickler := pickle.NewUnpickler(file)
	return load(&unpickler)
}

func load(unpickler *pickle.Unpickler) (any, error) {
	value, err := unpickler.Load()
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return nil, errCutShort
	}
	return value, err
}
