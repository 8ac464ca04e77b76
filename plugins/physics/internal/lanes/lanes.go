// Package lanes solves eight contacts at a time. Its kernels are written once, in
// generate/kernels.go, and come out as AVX2 assembly and as Go that gives the same bits.
//
//rengine:simulation
package lanes

//go:generate go run -C generate . ..

import "rengine/engine/fmath"

// Width is the number of lanes.
const Width = 8

type wide = [Width]float32

// Body is what the kernels know of a body during a step. The assembly moves four floats at a time.
type Body struct {
	Velocity fmath.Vec3
	_        float32
	Spin     fmath.Vec3
	_        float32
	// Move and Turn are the sums of velocity and spin over the substeps so far.
	Move fmath.Vec3
	_    float32
	Turn fmath.Vec3
	_    float32
	// Diagonal and Skew (yz, zx, xy) are the inverse inertia, in world space.
	Diagonal    fmath.Vec3
	InverseMass float32
	Skew        fmath.Vec3
	_           float32
	// StartVelocity and StartSpin are from before the step; they decide a bounce.
	StartVelocity fmath.Vec3
	GravityScale  float32
	StartSpin     fmath.Vec3
	_             float32
}

// Turning returns the change of spin that an angular impulse makes.
func (b *Body) Turning(impulse fmath.Vec3) fmath.Vec3 {
	return b.Diagonal.Mul(impulse).
		Add(fmath.V3(b.Skew.Z, b.Skew.X, b.Skew.Y).Mul(fmath.V3(impulse.Y, impulse.Z, impulse.X))).
		Add(fmath.V3(b.Skew.Y, b.Skew.Z, b.Skew.X).Mul(fmath.V3(impulse.Z, impulse.X, impulse.Y)))
}

// Manifold is the contact of two bodies, A and B, over one patch. All of it is in world space.
// It lasts from step to step, and the kernels keep its separations and impulses up to date.
type Manifold struct {
	// Normal points from A to B.
	Normal   fmath.Vec3
	Friction float32
	// Offset is from B's centre of mass to A's.
	Offset      fmath.Vec3
	Restitution float32
	// Center is where friction acts, from A's centre of mass.
	Center fmath.Vec3
	Count  int32
	// Drag and Twist are the impulses of friction on B in a substep: along the patch, and about its normal.
	Drag   fmath.Vec3
	Twist  float32
	Points [4]Point
}

// Point is one point of a Manifold.
type Point struct {
	// Anchor is from A's centre of mass.
	Anchor fmath.Vec3
	// Lever is the distance from the manifold's Center.
	Lever      float32
	Separation float32
	// Impulse is that of one substep, and Total that of the whole last step.
	Impulse, Total float32
	Spare          float32
}

// Batch is up to eight manifolds that have the same number of points and share no dynamic body.
type Batch struct {
	manifolds  [Width]*Manifold
	a, b, outB [Width]*Body
	used       int
	count      int
	_          [6]int // so that what follows starts a cache line
	// sink takes the writes for bodies that contacts do not move, which many threads read at once.
	sink Body

	normal, tangent, bitangent, centerA, centerB [3]wide
	inertiaA, inertiaB                           [6]wide
	inverseMass                                  [2]wide
	dragMass                                     [3]wide // a symmetric 2 by 2 matrix
	drag                                         [2]wide
	twistMass, twist, friction                   [1]wide
	points                                       [4]row
}

type row struct {
	armA, armB                                     [3]wide
	mass, start, separation, impulse, total, lever [1]wide
}

// Set puts a manifold in a lane. Body a must be dynamic.
func (b *Batch) Set(lane int, m *Manifold, bodyA, bodyB *Body, dynamicB bool) {
	b.manifolds[lane], b.a[lane], b.b[lane], b.outB[lane] = m, bodyA, bodyB, bodyB
	if !dynamicB {
		b.outB[lane] = &b.sink
	}
}

// Close says how many lanes are set, and how many points each has. The other lanes solve spare, a zero Manifold.
func (b *Batch) Close(used, count int, spare *Manifold) {
	b.used, b.count = used, count
	for lane := used; lane < Width; lane++ {
		b.Set(lane, spare, &b.sink, &b.sink, false)
	}
}

// Manifolds returns those of the lanes that are set.
func (b *Batch) Manifolds() []*Manifold { return b.manifolds[:b.used] }

// Tuning is the constants of a step, in every lane.
type Tuning struct {
	zero, one, tiny, steep                           [1]wide
	rate, stiffness, massScale, impulseScale, escape [1]wide
	bounceSpeed                                      [1]wide
	gravity                                          [3]wide
}

// Softness makes a constraint a damped spring, whatever the masses.
type Softness struct{ Stiffness, MassScale, ImpulseScale float32 }

// NewSoftness returns the implicit Euler form of a spring over a substep of h seconds.
func NewSoftness(hertz, dampingRatio, h float32) Softness {
	omega := float32(fmath.Tau * hertz)
	damped := float32(2*dampingRatio) + float32(h*omega)
	firm := float32(h * omega * damped)
	return Softness{omega / damped, firm / (1 + firm), 1 / (1 + firm)}
}

// NewTuning takes the length of a substep, the top speed at which an overlap is pushed apart, and the least that bounces.
func NewTuning(h float32, soft Softness, escapeSpeed, bounceSpeed float32, gravity fmath.Vec3) Tuning {
	all := func(x float32) [1]wide { return [1]wide{{x, x, x, x, x, x, x, x}} }
	return Tuning{
		all(0), all(1), all(1e-30), all(0.36),
		all(1 / h), all(soft.Stiffness), all(soft.MassScale), all(soft.ImpulseScale), all(-escapeSpeed), all(-bounceSpeed),
		[3]wide{all(gravity.X)[0], all(gravity.Y)[0], all(gravity.Z)[0]},
	}
}

// Kernels is one implementation of the passes over a batch. generate/kernels.go describes each.
type Kernels struct {
	Prepare, Solve, Relax, Bounce, Store func(*Batch, *Tuning)
}

// Portable returns the kernels in Go.
func Portable() Kernels { return Kernels{prepareGo, solveGo, relaxGo, bounceGo, storeGo} }

// choose is a > b ? yes : no, as the assembly's comparisons, minima and maxima are.
func choose(a, b, yes, no float32) float32 {
	if a > b {
		return yes
	}
	return no
}
