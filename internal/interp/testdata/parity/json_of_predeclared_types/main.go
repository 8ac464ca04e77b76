package main

import (
	"encoding/json"
	"fmt"
)

type printed struct{ next *printed }

func main() {
	fmt.Printf("%v %#q\n", printed{}, printed{})
	data, _ := json.Marshal(map[string]any{"a": []any{1, "x"}})
	var value any
	err := json.Unmarshal(data, &value)
	fmt.Println(string(data), value, err)
}
