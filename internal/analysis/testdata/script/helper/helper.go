// Package helper is reached from a system in another package.
package helper

var Count int

func Bump() {
	Count++ // want state (reached from changesPackageVariables)
}
