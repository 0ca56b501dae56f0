//go:build purego || !(amd64 || arm64)

package rigid

func fastestKernels() *kernelSet { return &kernelsPortable }
