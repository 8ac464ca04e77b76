package z

var Table = []int{1}
