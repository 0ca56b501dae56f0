//go:build !purego

package rigid

import "golang.org/x/sys/cpu"

func fastestKernels() *kernelSet {
	if cpu.X86.HasAVX {
		return &kernelsAVX
	}
	return &kernelsPortable
}
