package model

import "fmt"

// InRange checks the value of the flag that has this name.
func InRange[T int | float64](name string, value, low, high T) error {
	if value >= low && value <= high {
		return nil
	}
	return fmt.Errorf("--%s is %v, and must be from %v to %v", name, value, low, high)
}
