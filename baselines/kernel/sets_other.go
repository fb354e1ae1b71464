//go:build !amd64

package kernel

func fastSets() []*Set { return nil }
