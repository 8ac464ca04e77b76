package main

import (
	"context"
	"errors"
	"fmt"
	"sync/atomic"
)

type Fault struct{ Code int }

func (f Fault) Error() string { return fmt.Sprint("fault ", f.Code) }

type (
	key   struct{}
	Level int
	Width uint8
	list  []int
	own   struct{ context.Context }
)

func (l Level) String() string { return fmt.Sprint("level ", int(l)) }

func try(f func()) {
	defer func() { fmt.Println(recover()) }()
	f()
}

func wrapped() {
	err := fmt.Errorf("in: %w", Fault{1})
	fmt.Printf("%#v\n%[1]v %[1]T %[1]d %12[1]q %+[1]v\n", err)
	fmt.Printf("%#v\n", errors.Join(Fault{2}, Fault{3}))
	fmt.Printf("%#v\n", fmt.Errorf("%w %w", Fault{4}, Fault{5}))
	outer := fmt.Errorf("%w, %[1]v, %#v", err, err)
	fmt.Println(outer, errors.Unwrap(outer) == err, errors.Is(outer, Fault{1}))
	fmt.Printf("extra\n", err)
	fmt.Printf("%*[1]d|%[1]*[1]v|%[2]*[2]d\n", Width(4), Level(3))
}

func contexts() {
	first := context.WithValue(context.Background(), key{}, Level(1))
	fmt.Printf("%T %#[1]v\n", first)
	second, cancel := context.WithCancel(context.WithValue(first, "name", list{1}))
	third := context.WithValue(context.WithValue(second, Level(2), nil), Level(3), "three")
	fmt.Println(third)
	fmt.Println(third.Value(key{}) == Level(1), third.Value("name"), third.Value(Level(3)), third.Value(Level(4)), third.Value(3))
	child, stop := context.WithCancel(third)
	defer stop()
	cancel()
	fmt.Println(child.Err())
	mine, stopMine := context.WithCancel(own{first})
	defer stopMine()
	fmt.Println(mine, context.WithoutCancel(own{first}), context.WithValue(own{first}, 1, 2), mine.Value(key{}))
	try(func() { _ = context.WithValue(first, list{}, 1) })
	try(func() { _ = context.WithValue(first, nil, Level(1)) })
}

func values() {
	var v atomic.Value
	v.Store(Level(1))
	try(func() { v.Store(Width(1)) })
	try(func() { v.Store(1) })
	try(func() { v.Swap(Width(1)) })
	try(func() { v.CompareAndSwap(Level(1), Width(1)) })
	try(func() { v.CompareAndSwap(Width(1), Width(2)) })
	try(func() { interface{ Store(any) }(&v).Store(key{}) })
	store := v.Store
	try(func() { store(key{}) })
	fmt.Println(v.CompareAndSwap(Level(5), Level(6)), v.CompareAndSwap(Level(1), Level(2)), v.Swap(Level(3)), v.Load())
	fmt.Printf("%v %#[1]v\n", &v)
	fmt.Println(&v, "and", v)
	fmt.Print(&v, 1, "\n")
	var lists atomic.Value
	lists.Store(list{1})
	try(func() { lists.CompareAndSwap(list{1}, list{2}) })
}

func main() {
	wrapped()
	contexts()
	values()
}
