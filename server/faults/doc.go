// Package faults holds only tests. They run ddiboard as real processes, kill
// them, take their database and their disk away, and check that nothing is lost.
package faults
