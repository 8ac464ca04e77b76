package main

import (
	"fmt"
	"sync"
)

func main() {
	once := sync.OnceFunc(func() { panic("again") })
	for range 3 {
		func() {
			defer func() { fmt.Println(recover()) }()
			once()
		}()
	}
}
