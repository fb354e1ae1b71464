//go:build !amd64 && !arm64

package kernel

func fastSets() []*Set { return nil }
