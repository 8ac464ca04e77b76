//go:build !cgo

package vk

import "errors"

var errNoCgo = errors.New("this program was built with CGO_ENABLED=0")

func openLoader() (func(string) uintptr, error) { return nil, errNoCgo }

// A Messenger needs cgo.
type Messenger struct{}

// NewMessenger fails without cgo.
func NewMessenger(Instance) (*Messenger, error) { return nil, errNoCgo }

// Take returns nothing.
func (*Messenger) Take() []string { return nil }

// Destroy does nothing.
func (*Messenger) Destroy() {}
