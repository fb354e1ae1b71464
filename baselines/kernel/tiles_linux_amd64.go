package kernel

import "golang.org/x/sys/unix"

// tilesPermitted asks Linux to save the AMX registers for this process, as a
// program must before it uses them.
func tilesPermitted() bool {
	const requestPermission, tileData = 0x1023, 18 // ARCH_REQ_XCOMP_PERM, XFEATURE_XTILEDATA
	_, _, errno := unix.RawSyscall(unix.SYS_ARCH_PRCTL, requestPermission, tileData, 0)
	return errno == 0
}
