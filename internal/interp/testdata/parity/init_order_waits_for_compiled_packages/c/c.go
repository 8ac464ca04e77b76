package c

import _ "unicode/utf8"

func init() { println("c") }
