//go:build unix && !linux

package process

import "syscall"

// GiveWay gives this process the lowest priority, if the system allows that.
func GiveWay() { _ = syscall.Setpriority(syscall.PRIO_PROCESS, 0, 19) }
