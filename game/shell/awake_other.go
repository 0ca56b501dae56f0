//go:build !darwin

package shell

// stayAwake has nothing to do where a hidden window's program runs as before.
func stayAwake() {}
