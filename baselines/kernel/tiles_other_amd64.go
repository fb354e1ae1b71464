//go:build !linux

package kernel

func tilesPermitted() bool { return false }
