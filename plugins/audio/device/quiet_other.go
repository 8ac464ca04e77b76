//go:build !linux

package device

func quieten() {}
