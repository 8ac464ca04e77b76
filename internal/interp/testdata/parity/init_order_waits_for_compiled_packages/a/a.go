package a

import _ "strings"

func init() { println("a") }
