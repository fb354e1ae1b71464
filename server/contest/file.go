package contest

import "io"

// A File is a download. Its data may be shared, and must not be changed.
type File struct {
	Name, ContentType string
	Data              []byte
	// Release, if set, is called once the file has been sent, and frees Data.
	Release func()
}

// A Download is a file that is made once, and read from disk. Its receiver closes Content.
type Download struct {
	Name, ContentType string
	Content           io.ReadSeekCloser
	Size              int64
	// Checksum is the CRC-32 of the content.
	Checksum uint32
}

// A Stream is a download that is too large to hold in memory.
type Stream struct {
	// Name is empty for an answer that is no file to save.
	Name string
	// ContentType is that of a zip if it is empty.
	ContentType string
	Write       func(io.Writer) error
}
