package hub

import (
	"context"
	"crypto/sha1"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"time"
)

var errDamaged = errors.New("what arrived does not have the checksum that the hub gave: try again")

// download writes the blob only if its checksum is right. What arrived before a failure is kept for the next try.
func (r *Repository) download(ctx context.Context, file remoteFile, blob string) error {
	if err := os.MkdirAll(filepath.Dir(blob), 0o777); err != nil {
		return err
	}
	partial := blob + ".incomplete"
	resumed := exists(partial)
	err := r.complete(ctx, file, partial)
	if errors.Is(err, errDamaged) && resumed {
		// The damage may be in the earlier part.
		err = r.complete(ctx, file, partial)
	}
	if err != nil {
		return err
	}
	return os.Rename(partial, blob)
}

// complete asks for the rest of the file for as long as that gets further. It deletes one that turns out damaged.
func (r *Repository) complete(ctx context.Context, file remoteFile, partial string) error {
	for furthest := sizeOf(partial); ; furthest = sizeOf(partial) {
		err := r.appendRest(ctx, file, partial)
		if err == nil {
			break
		}
		if ctx.Err() != nil {
			return ctx.Err()
		}
		if sizeOf(partial) <= furthest {
			return fmt.Errorf("%w. Another try goes on where this one stopped", err)
		}
	}
	checksum, err := checksumOf(partial, file.checksum)
	if err != nil {
		return err
	}
	if checksum != file.checksum {
		return errors.Join(errDamaged, os.Remove(partial))
	}
	return nil
}

// appendRest makes one request.
func (r *Repository) appendRest(ctx context.Context, file remoteFile, partial string) error {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	patience := r.settings.stallTimeout
	stalled := time.AfterFunc(patience, func() { cancel(fmt.Errorf("nothing arrived for %s", patience)) })
	defer stalled.Stop()

	request, err := r.newRequest(ctx, http.MethodGet, file.commit, file.name)
	if err != nil {
		return err
	}
	done := sizeOf(partial)
	if done > 0 {
		request.Header.Set("Range", fmt.Sprintf("bytes=%d-", done))
	}
	client := http.Client{Transport: authorizer{r.settings}}
	response, err := client.Do(request)
	if err != nil {
		return withoutURL(err)
	}
	defer response.Body.Close()

	mode := os.O_APPEND
	switch response.StatusCode {
	case http.StatusPartialContent:
	case http.StatusOK:
		mode, done = os.O_TRUNC, 0
	case http.StatusRequestedRangeNotSatisfiable:
		return nil // there is no rest
	default:
		return r.refusal(response)
	}
	total := response.ContentLength
	if total >= 0 {
		total += done
	}
	return writeTo(partial, mode, io.TeeReader(response.Body, counter(func(bytes int) {
		stalled.Reset(patience)
		done += int64(bytes)
		if r.options.Progress != nil {
			r.options.Progress(file.name, done, total)
		}
	})))
}

// A counter is told how many bytes are written to it.
type counter func(bytes int)

func (c counter) Write(p []byte) (int, error) {
	c(len(p))
	return len(p), nil
}

func writeTo(path string, mode int, content io.Reader) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|mode, 0o666)
	if err != nil {
		return err
	}
	defer file.Close()
	if _, err := io.Copy(file, content); err != nil {
		return err
	}
	if err := file.Sync(); err != nil {
		return err
	}
	return file.Close()
}

// checksumOf returns a checksum of the same kind as the expected one.
func checksumOf(path, expected string) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	sum := sha256.New()
	if len(expected) == hex.EncodedLen(sha1.Size) {
		sum = sha1.New()
		fmt.Fprintf(sum, "blob %d\x00", sizeOf(path))
	}
	if _, err := io.Copy(sum, file); err != nil {
		return "", err
	}
	return hex.EncodeToString(sum.Sum(nil)), nil
}

// sizeOf is 0 for a file that is not there.
func sizeOf(path string) int64 {
	info, err := os.Stat(path)
	if err != nil {
		return 0
	}
	return info.Size()
}
