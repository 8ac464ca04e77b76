package script

import (
	crypto "crypto/rand"
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"os"
	"runtime"
	"slices"
	"sort"
	"time"

	"rengine/engine"
	"rengine/engine/fmath"
	"rengine/stdlib/timer"
)

var (
	started = time.Now().Unix() // want clock
	unread  = time.Now()
	waves   [8]float64
	order   []string
	moves   = map[string]func(){"wait": func() { time.Sleep(1) }} // want clock
)

func init() {
	for i := range waves {
		waves[i] = math.Sin(float64(i)) // want math use fmath.Sin
	}
	for name := range names { // want maprange
		order = append(order, name)
	}
}

type shape interface{ area() float64 }
type blob struct{}
type unrelated struct{ onDone func() }
type byLuck []int

func (blob) area() float64          { return math.Exp(2) } // want math
func (unrelated) other() float64    { return math.Exp(2) }
func (b byLuck) Len() int           { return len(b) }
func (b byLuck) Less(i, j int) bool { return rand.IntN(2) == 0 } // want random
func (b byLuck) Swap(i, j int)      {}

var hooks = unrelated{onDone: func() { _ = rand.Int() }} // want random

func usesTheOutside(t *engine.Tick, frame *engine.Frame, s shape, events chan int) {
	_, _, _ = started, waves[1], order
	moves["wait"]()
	hooks.onDone()
	s.area()
	sort.Sort(byLuck{})
	_ = time.Since(time.Time{}) // want clock
	_ = 3 * time.Second
	_ = frame.Delta    // want frame
	_ = rand.Float32() // want random
	_ = crypto.Text()  // want random
	seeded := rand.New(rand.NewPCG(1, 2))
	_ = seeded.IntN(3)
	_ = seeded.NormFloat64() // want math
	_ = math.Hypot(1, 2)     // want math Length()
	_ = math.Sqrt(math.Floor(math.Pi))
	go func() {}() // want goroutine
	<-events       // want goroutine
	select {       // want goroutine
	case <-events:
	default:
	}
	_ = os.Getenv("A")   // want machine
	_ = runtime.NumCPU() // want machine
	fmt.Fprintln(os.Stderr)
}

func presentationMayDoAnything(frame *engine.Frame) {
	for name := range names {
		fmt.Println(name, time.Now(), rand.Int(), math.Sin(float64(frame.Delta)))
	}
}

func first[M ~map[K]V, K comparable, V any](m M) (key K) {
	for key = range m { // want maprange
		break
	}
	return key
}

func rangesOverMaps(t *engine.Tick, m map[string]int, weights map[int]float32) {
	first(m)
	for name := range m { // want maprange slices.Sorted(maps.Keys(m))
		fmt.Println(name)
	}
	for range maps.Values(m) { // want maprange
	}
	_ = slices.Collect(maps.Keys(m)) // want maprange
	var sum float32
	for _, weight := range weights { // want maprange
		sum += weight
	}
	count, other := 0, map[string]int{}
	for name := range m { // want maprange
		other[name] = count
		count++
	}
	var late, sorted []string
	for name := range m { // want maprange
		late = append(late, name)
	}
	fmt.Println(late[0])
	slices.Sort(late)

	for _, name := range slices.Sorted(maps.Keys(m)) {
		fmt.Println(name)
	}
	for name, n := range m {
		if n == 0 {
			delete(m, name)
			continue
		}
		count += n
		other[name] = 2 * n
		sorted = append(sorted, name)
	}
	sort.Strings(sorted)
}

func converts(t *engine.Tick, x, y float32, wait timer.Timer, at fmath.Vec3) {
	_ = uint64(x)                      // want floattoint write uint64(max(x, 0))
	_ = uint(at.Length() - 1)          // want floattoint negative
	_ = int32(x*73856093 + y)          // want floattoint out of range
	_ = int32(10 * fmath.Pow(1.15, y)) // want floattoint out of range
	_, _, _, _, _ = int(x), uint8(x), uint32(x), uint64(max(x, 0)), x*y+1
	_, _, _ = uint64(wait.Seconds*engine.TickRate), uint(at.Length()/t.Delta), uint64(t.Random("a").Float32()*9)
	_, _, _ = int64(x*1e9), int32(x/1e6), uint8(255*fmath.Pow(x, 2.2))
}

//rengine:allow clock the time is only printed
func excused(t *engine.Tick) {
	fmt.Println(time.Now())
	_ = rand.Int() //rengine:allow random the number is thrown away
	_ = rand.Int() // want random
	// rengine:allow random the number is thrown away,
	// as this second line goes on to say
	_ = rand.Int()
	_ = rand.Int() // want random
	//rengine:allow math the wrong rule
	_ = rand.Int() // want random
	/* want directive gives no reason */ //rengine:allow random
	_ = rand.Int()                       // want random
	/* want directive no known rule */ //rengine:allow luck of the draw
	/* want directive no directive */ //rengine:alow random misspelt
}
