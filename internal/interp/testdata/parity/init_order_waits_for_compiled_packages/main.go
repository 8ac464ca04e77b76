package main

import (
	_ "game/a"
	_ "game/b"
	_ "game/c"
)

func main() {}
