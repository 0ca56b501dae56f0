//go:build !purego

package rigid

// Go requires NEON of every arm64 processor.
func fastestKernels() *kernelSet { return &kernelsNEON }
