package voxel

// A grain rolls to any of these places that is lower than it. Reaching two columns
// away makes a heap's slope one in two, about 27 degrees, which anything can walk up.
var rolls = [...]Point{
	{1, 0, 0}, {0, 0, 1}, {-1, 0, 0}, {0, 0, -1},
	{1, 0, 1}, {-1, 0, 1}, {-1, 0, -1}, {1, 0, -1},
	{2, 0, 0}, {0, 0, 2}, {-2, 0, 0}, {0, 0, -2},
}

// mostRolls bounds the work for one grain. It then stays where it is.
const mostRolls = 48

// Pour drops cells one by one, like sand, and leaves each as Scar where it stops.
// So each rests on something. It returns those that fell out of the grid, or found it full.
func (e *Editor) Pour(cells []Cell) (lost []Cell) {
	placed := make([]Point, 0, len(cells))
	for _, c := range cells {
		p, found := e.free(c.Point())
		if found {
			p, found = e.rest(p, Mix(uint64(c)))
		}
		if !found {
			lost = append(lost, c)
			continue
		}
		e.Set(p, Make(c.Voxel().Material(), Half)|Scar)
		placed = append(placed, p)
	}
	for _, p := range placed {
		e.level(p)
		for _, roll := range rolls[:4] {
			e.level(p.Add(roll))
			e.level(p.Add(roll).Add(Point{Y: -1}))
		}
	}
	return lost
}

// Place puts each cell in the air that is nearest its place, as Scar. It returns those that found none.
func (e *Editor) Place(cells []Cell) (lost []Cell) {
	for _, c := range cells {
		if p, found := e.free(c.Point()); found {
			e.Set(p, Make(c.Voxel().Material(), Half)|Scar)
		} else {
			lost = append(lost, c)
		}
	}
	return lost
}

// free finds air for a grain: on the heap that it is in, or beside the wall that it is in, or else above.
func (e *Editor) free(p Point) (Point, bool) {
	for e.At(p)&Scar != 0 {
		p.Y++
	}
	open := func(p Point) bool { return e.grid.holds(p) && e.At(p) == Air }
	if open(p) {
		return p, true
	}
	if above := p.Add(Point{Y: 1}); open(above) {
		return above, true
	}
	for _, drop := range [...]int{0, -1} {
		for _, roll := range rolls {
			if beside := p.Add(roll).Add(Point{Y: drop}); open(beside) {
				return beside, true
			}
		}
	}
	for e.At(p) != Air {
		p.Y++
	}
	return p, e.grid.holds(p)
}

func (e *Editor) rest(p Point, chance uint64) (Point, bool) {
	for rolled := 0; ; rolled++ {
		for p.Y > 0 && e.At(Point{p.X, p.Y - 1, p.Z}) == Air {
			p.Y--
		}
		if p.Y == 0 {
			return p, false
		}
		chance = Mix(chance + 1)
		next, found := e.downhill(p, int(chance&3))
		if !found || rolled == mostRolls {
			return p, true
		}
		p = next
	}
}

// downhill tries the nearest places first, and those equally near from a given turn.
func (e *Editor) downhill(p Point, turn int) (Point, bool) {
	for i := range rolls {
		roll := rolls[i&^3|(i+turn)&3]
		to := p.Add(roll)
		if !e.grid.holds(to) || e.At(Point{to.X, to.Y - 1, to.Z}) != Air || e.At(to) != Air {
			continue
		}
		if i < 8 || e.At(Point{p.X + roll.X/2, p.Y, p.Z + roll.Z/2}) == Air {
			return to, true
		}
	}
	return p, false
}

// level gives the top of a heap the mean height of the columns around it, which turns steps into a slope.
func (e *Editor) level(p Point) {
	v := e.At(p)
	if v&Scar == 0 || e.At(p.Add(Point{Y: 1})) != Air {
		return
	}
	rise := 0
	for _, roll := range rolls[:8] {
		if beside := p.Add(roll); e.At(beside) == Air {
			rise--
		} else if e.At(beside.Add(Point{Y: 1})) != Air {
			rise++
		}
	}
	e.Set(p, v.WithDepth(Half+rise*depthUnit/12))
}
