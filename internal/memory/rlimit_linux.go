package memory

import "syscall"

// fromRlimit returns the limit that `ulimit -d` or systemd's LimitDATA sets.
func fromRlimit() (uint64, error) {
	var limit syscall.Rlimit
	err := syscall.Getrlimit(syscall.RLIMIT_DATA, &limit)
	return limit.Cur, err
}
