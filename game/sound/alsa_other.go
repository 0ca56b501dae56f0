//go:build !linux

package sound

// quietDriver has nothing to do where the system's sound library prints nothing.
func quietDriver() {}
