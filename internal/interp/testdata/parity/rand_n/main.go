package main

import (
	"fmt"
	"math/rand/v2"
	"time"
)

type Side uint8

func main() {
	seen := map[Side]bool{}
	for range 1000 {
		seen[rand.N(Side(6))] = true
	}
	pick := rand.N[time.Duration]
	fmt.Println(seen, pick(1), pick(time.Second) < time.Second)
	defer func() { fmt.Println(recover()) }()
	rand.N(-1)
}
