package pairs

func End(start, length int) int { return min(start+2, length) }
