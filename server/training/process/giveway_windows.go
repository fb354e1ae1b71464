package process

import "golang.org/x/sys/windows"

// GiveWay gives this process the lowest priority, if the system allows that.
func GiveWay() { _ = windows.SetPriorityClass(windows.CurrentProcess(), windows.IDLE_PRIORITY_CLASS) }
