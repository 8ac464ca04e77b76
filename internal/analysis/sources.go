package analysis

import (
	"go/ast"
	"go/token"
	"go/types"
	"strings"
)

const (
	useTicks    = "count ticks with t.Number, or add up t.Delta"
	useStream   = `draw from t.Random("name"), or from an fmath.Rand kept in a component`
	useParallel = "do the work in order, or with t.ParallelFor"
	useInputs   = "let it in as input, a scene or an asset, which replays keep track of"
)

// checkSources reports everything in a body whose result the seed and the inputs do not decide.
func (c *checker) checkSources(b *body) {
	if value, ok := b.node.(ast.Expr); ok && c.ranges[value] != nil {
		c.checkRange(b, c.ranges[value])
	}
	info := c.info(b.node)
	ast.PreorderStack(b.node, nil, func(node ast.Node, stack []ast.Node) bool {
		switch node := node.(type) {
		case *ast.GoStmt:
			c.report(b, node.Pos(), Goroutine, "simulation starts a goroutine, whose timing differs on every run", useParallel)
		case *ast.SelectStmt:
			c.report(b, node.Pos(), Goroutine, "select chooses by timing and by chance", "send events with engine.Sender")
			return false
		case *ast.UnaryExpr:
			if node.Op == token.ARROW {
				c.reportReceive(b, node)
			}
		case *ast.RangeStmt:
			c.checkRange(b, node)
		case *ast.SelectorExpr:
			if info.Selections[node] != nil && nameOf(c.typeOf(node.X)) == enginePath+".Frame" {
				c.report(b, node.Pos(), Frame, "simulation uses "+types.ExprString(node)+", which depends on the frame rate",
					"use the Tick's Delta and input")
			}
		case *ast.Ident:
			if object := info.Uses[node]; object != nil && object.Pkg() != nil {
				c.checkUse(b, node, object, stack)
			}
		}
		c.checkFloats(b, node, stack)
		return true
	})
}

func (c *checker) reportReceive(b *body, at ast.Node) {
	c.report(b, at.Pos(), Goroutine, "simulation receives from a channel, whose contents depend on timing", "send events with engine.Sender")
}

var (
	clocks = wordSet(`time.Now time.Since time.Until time.Sleep time.After time.AfterFunc time.Tick time.NewTimer time.NewTicker
		time.Local context.WithTimeout context.WithDeadline`)
	transcendentals = wordSet(`Sin Cos Sincos Tan Asin Acos Atan Atan2 Sinh Cosh Tanh Asinh Acosh Atanh Exp Exp2 Expm1 Log Log2 Log10
		Log1p Pow Cbrt Hypot Erf Erfc Erfinv Erfcinv Gamma Lgamma J0 J1 Jn Y0 Y1 Yn`)
	inFmath     = map[string]string{"Sincos": "fmath.SinCos", "Hypot": "fmath.V2(x, y).Length()", "Cbrt": "fmath.Pow(x, 1.0/3)"}
	alsoInFmath = wordSet("Sin Cos Tan Asin Acos Atan Atan2 Exp Log Pow")
	mapOrders   = wordSet("maps.Keys maps.Values maps.All sync.Map.Range reflect.Value.MapKeys reflect.Value.MapRange")
	machines    = wordSet(`runtime.NumCPU runtime.GOMAXPROCS runtime.GOOS runtime.GOARCH runtime.NumGoroutine runtime.ReadMemStats
		os.Args os.Stdin os.Getenv os.LookupEnv os.Environ os.ExpandEnv os.Getpid os.Getwd os.Hostname os.Open os.OpenFile os.ReadFile
		os.ReadDir os.Stat os.DirFS path/filepath.Glob path/filepath.Walk path/filepath.WalkDir fmt.Scan fmt.Scanf fmt.Scanln
		weak.Pointer.Value`)
	loadTimings     = wordSet("asset.Get asset.Add asset.Server.Loading asset.Server.Revision asset.Server.Problems")
	machinePackages = wordSet("net net/http os/exec os/user syscall")
)

// checkUse judges one use of a member of another package.
func (c *checker) checkUse(b *body, name *ast.Ident, object types.Object, stack []ast.Node) {
	function, isFunction := object.(*types.Func)
	if !isFunction && !isPackageLevel(object) {
		return
	}
	path := pathOf(object)
	full, at := fullName(object), name.Pos()
	shown := object.Pkg().Name() + strings.TrimPrefix(full, path)
	if len(stack) > 0 {
		if selector, ok := stack[len(stack)-1].(*ast.SelectorExpr); ok && selector.Sel == name {
			at = selector.Pos()
		}
	}
	plain := isFunction && function.Signature().Recv() == nil
	mathRand := path == "math/rand" || path == "math/rand/v2"
	switch {
	case clocks[full]:
		c.report(b, at, Clock, "simulation uses the wall clock, through "+shown, useTicks)
	case path == "crypto/rand", full == "hash/maphash.MakeSeed", full == "hash/maphash.Hash.Sum64",
		mathRand && plain && !strings.HasPrefix(object.Name(), "New"):
		c.report(b, at, Random, shown+" gives other numbers on every run", useStream)
	case path == "math" && transcendentals[object.Name()], path == "math/cmplx" && plain,
		mathRand && (object.Name() == "NormFloat64" || object.Name() == "ExpFloat64" || object.Name() == "NewZipf"):
		c.report(b, at, Math, shown+" gives other last bits on other CPUs", replacement(path, object.Name()))
	case mapOrders[full]:
		c.checkMapOrder(b, at, shown, stack)
	case full == "sync.WaitGroup.Go", full == "golang.org/x/sync/errgroup.Group.Go":
		c.report(b, at, Goroutine, shown+" starts a goroutine, whose timing differs on every run", useParallel)
	case full == enginePath+".App.Timings":
		c.report(b, at, Clock, "simulation uses the wall clock, through "+shown, useTicks)
	case full == enginePath+".App.Paused", full == enginePath+".App.Notices":
		c.report(b, at, Frame, "simulation reads "+shown+", which no replay records", "let the simulation own the value, in a resource")
	case full == enginePath+".App.Keys", full == enginePath+".App.Bindings":
		c.report(b, at, Frame, "simulation reads the devices directly, which no replay records", "bind an action, and read it with t.Held or t.Axis")
	case strings.HasPrefix(full, enginePath+"/asset.") && loadTimings[shown]:
		c.report(b, at, Clock, shown+" depends on how fast assets load", "use asset.Wait or asset.Request, which hold the tick until the asset is there")
	case machines[full], machinePackages[path] && plain, full == enginePath+"/userdir.Folder.Read", full == enginePath+"/userdir.Folder.List":
		c.report(b, at, Machine, shown+" differs between machines", useInputs)
	}
}

func replacement(path, name string) string {
	switch {
	case strings.HasPrefix(path, "math/rand"):
		return "use fmath.Rand, which has Normal"
	case path == "math" && alsoInFmath[name]:
		return "use fmath." + name
	case path == "math" && inFmath[name] != "":
		return "use " + inFmath[name]
	}
	return "build it from fmath's Exp, Log, Pow and trigonometry"
}
