package client

import (
	"context"
	"errors"
	"io"
	"mime/multipart"
)

// A FormFile is a file in a form. It is written as it is sent, and so is never held whole.
type FormFile struct {
	Field, Name string
	Write       func(io.Writer) error
}

// sendForm makes a call whose body is a form of files. If one cannot be read, the server gets no whole form.
func sendForm[Out any](ctx context.Context, c *Client, r request, files []FormFile) (*Out, error) {
	body, sink := io.Pipe()
	form := multipart.NewWriter(sink)
	written := make(chan error, 1)
	go func() {
		err := writeForm(form, files)
		sink.CloseWithError(err)
		written <- err
	}()
	r.contentType, r.stream = form.FormDataContentType(), body
	out, err := call[Out](ctx, c, r)
	// A server may refuse before it has read everything.
	body.Close()
	if unread := <-written; unread != nil && !errors.Is(unread, io.ErrClosedPipe) {
		return nil, unread
	}
	return out, err
}

func writeForm(form *multipart.Writer, files []FormFile) error {
	for _, file := range files {
		part, err := form.CreateFormFile(file.Field, file.Name)
		if err != nil {
			return err
		}
		if err := file.Write(part); err != nil {
			return err
		}
	}
	return form.Close()
}
