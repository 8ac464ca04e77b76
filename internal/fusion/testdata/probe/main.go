// Probe prints what fusion.Check finds.
package main

import "rengine/internal/fusion"

func main() {
	if err := fusion.Check(); err != nil {
		println(err.Error())
	}
}
