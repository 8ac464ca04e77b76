package b

import _ "game/z"

func init() { println("b") }
