// Package stress holds only tests and benchmarks, which run ddiboard as real
// processes on loopback. The tests kill them, take their database and their disk
// away, and check that nothing is lost. The benchmarks put them under load.
package stress
