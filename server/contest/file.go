package contest

import "io"

// A File is a download. Its data may be shared, and must not be changed.
type File struct {
	Name, ContentType string
	Data              []byte
}

// A Stream is a download that is too large to hold in memory.
type Stream struct {
	Name  string
	Write func(io.Writer) error
}
