//go:build !linux

package keeper

// CanConfine reports whether this kernel can confine a program to memory.
func CanConfine() bool { return false }
