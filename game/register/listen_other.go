//go:build !darwin

package register

// Listen returns the links and paths that the desktop asks the running game to open. Only macOS does
// that: other desktops start the program again, with an argument.
func Listen() (<-chan string, error) { return nil, nil }
