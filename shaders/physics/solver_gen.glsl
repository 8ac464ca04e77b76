// Code generated from internal/swarm/kernel. DO NOT EDIT.

struct Kernel_Step {
	vec3 Gravity;
	uint Tick;
	vec4 Params;
	uint Layers;
	uint Bit;
	float Reach;
	float CellsPerMetre;
	uint Bodies;
	uint Commands;
	uint Conditions;
	uint Forget;
	uint Moving;
	uint MovingNodes;
	uint Previous;
	uint Current;
	uint WakeAll;
	uint Phase;
	uint Pool;
	uint TileMask;
};

struct Kernel_Traits {
	vec3 Half;
	uint Flags;
	vec3 InverseInertia;
	float InverseMass;
	float Friction;
	float Restitution;
	float Keep;
	float KeepSpin;
	float GravityScale;
	float Radius;
	uint Layer;
	uint Mask;
};

struct Kernel_Body {
	vec3 Position;
	uint Generation;
	vec4 Rotation;
	vec3 Velocity;
	uint Still;
	vec3 Spin;
	uint Met;
	vec3 Anchor;
	uint Touched;
	vec4 AnchorRotation;
	Kernel_Traits Traits;
	uint First;
	uint Owned;
	uint[2] unused13;
};

struct Kernel_Memory {
	uint Owner;
	uint Other;
	uint Key;
	uint Feature;
	vec3 Friction;
	float Twist;
	float[4] Impulses;
};

struct Kernel_Sum {
	int X;
	int Y;
	int Z;
};

struct Kernel_Mover {
	vec3 Velocity;
	float InverseMass;
	vec3 Spin;
	uint Touching;
	vec3 Moved;
	uint Woken;
	vec3 Turned;
	uint Touched;
	vec3 Diagonal;
	uint First;
	vec3 Skew;
	uint Owned;
	vec3 Gain;
	float Whirl;
	Kernel_Sum Push;
	Kernel_Sum Turn;
	Kernel_Sum Shock;
	Kernel_Sum Shake;
	Kernel_Sum Hold;
	Kernel_Sum Brace;
	uint Custom;
	uint Asked;
	uint Restless;
	uint Crossed;
	uint[2] unused24;
};

struct Kernel_Bounds {
	vec3 Center;
	uint Next;
	vec3 Extent;
	uint Asleep;
	float Radius;
	uint Layer;
	uint Mask;
	uint Cell;
};

struct Kernel_Cell {
	uint Head;
	uint Count;
};

struct Kernel_Candidate {
	uint Order;
	uint ID;
};

struct Kernel_Point {
	vec3 Arm;
	float Gap;
};

struct Kernel_Contact {
	vec3 Normal;
	uint A;
	vec3 Offset;
	uint B;
	vec3 Surface;
	uint Memory;
	Kernel_Point[4] Points;
	float[4] Masses;
	vec3 Middle;
	float Spread;
	float Friction;
	float Restitution;
	float Approach;
	uint Extra;
};

struct Kernel_Part {
	vec3 A;
	uint Kind;
	vec3 B;
	float Radius;
	vec3 C;
	uint Key;
	vec4 Rotation;
	vec3 Velocity;
	float Friction;
	vec3 Spin;
	float Restitution;
	uint Layer;
	uint Mask;
	uint Sharp;
	uint Moving;
};

struct Kernel_Node {
	vec3 Min;
	uint Skip;
	vec3 Max;
	uint Part;
};

struct Kernel_Command {
	vec3 Position;
	uint Slot;
	vec4 Rotation;
	vec3 Velocity;
	uint Actions;
	vec3 Spin;
	uint Generation;
	vec3 Impulse;
	uint unused8;
	vec3 AngularImpulse;
	uint unused10;
	Kernel_Traits Traits;
	vec3 Left;
	float LeftRadius;
};

struct Kernel_Condition {
	vec3 Min;
	uint Layers;
	vec3 Max;
	uint Needs;
	float MinSpeed;
	float MaxSpeed;
	uint Touching;
	uint unused7;
};

struct Kernel_Tile {
	uint X;
	uint Y;
	uint Z;
	uint First;
	uint Nodes;
};

struct Kernel_basis {
	vec3 X;
	vec3 Y;
	vec3 Z;
};

struct Kernel_manifold {
	vec3 Normal;
	uint Used;
	uint Face;
	Kernel_Point First;
	Kernel_Point Second;
	Kernel_Point Third;
	Kernel_Point Fourth;
};

struct Kernel_nearest {
	vec3 Normal;
	float Gap;
};

struct Kernel_polygon {
	vec3 A;
	vec3 B;
	vec3 C;
	vec3 D;
};

struct Kernel_picks {
	Kernel_polygon Points;
	vec4 Scores;
	vec3 Weights;
	float Margin;
};

struct Kernel_span {
	float From;
	float To;
};

struct Kernel_place {
	uint X;
	uint Y;
	uint Z;
};

struct Kernel_side {
	vec3 Velocity;
	vec3 Spin;
	vec3 Diagonal;
	vec3 Skew;
	float InverseMass;
};

struct Kernel_pressure {
	float Total;
	float Added;
	float Shock;
	vec3 Moment;
	vec3 ShockMoment;
};

layout(push_constant) uniform Constants { Kernel_Step world_Step; };
layout(std430, binding = 0) restrict buffer Buffer_Bodies { Kernel_Body world_Bodies[]; };
layout(std430, binding = 1) restrict buffer Buffer_Memories { Kernel_Memory world_Memories[]; };
layout(std430, binding = 2) restrict buffer Buffer_Movers { Kernel_Mover world_Movers[]; };
layout(std430, binding = 3) restrict buffer Buffer_Bounds { Kernel_Bounds world_Bounds[]; };
layout(std430, binding = 4) restrict buffer Buffer_Cells { Kernel_Cell world_Cells[]; };
layout(std430, binding = 5) restrict buffer Buffer_Candidates { Kernel_Candidate world_Candidates[]; };
layout(std430, binding = 6) restrict buffer Buffer_Contacts { Kernel_Contact world_Contacts[]; };
layout(std430, binding = 7) restrict buffer Buffer_Counters { uint world_Counters[]; };
layout(std430, binding = 8) restrict buffer Buffer_Parts { Kernel_Part world_Parts[]; };
layout(std430, binding = 9) restrict buffer Buffer_Nodes { Kernel_Node world_Nodes[]; };
layout(std430, binding = 10) restrict buffer Buffer_Commands { Kernel_Command world_Commands[]; };
layout(std430, binding = 11) restrict buffer Buffer_Conditions { Kernel_Condition world_Conditions[]; };
layout(std430, binding = 12) restrict buffer Buffer_Reports { uint world_Reports[]; };
layout(std430, binding = 13) restrict buffer Buffer_Tiles { Kernel_Tile world_Tiles[]; };

vec3 kernel_flushed(vec3 v_) {
	return vec3(Flush(v_.x), Flush(v_.y), Flush(v_.z));
}

vec3 kernel_axisOf(vec4 q_) {
	return vec3(q_.x, q_.y, q_.z);
}

vec4 kernel_product(vec4 a_, vec4 b_) {
	vec3 u_ = kernel_axisOf(a_);
	vec3 v_ = kernel_axisOf(b_);
	vec3 axis_ = (((v_ * a_.w) + (u_ * b_.w)) + Cross(u_, v_));
	return vec4(axis_.x, axis_.y, axis_.z, ((a_.w * b_.w) - Dot(u_, v_)));
}

vec4 kernel_turned(vec4 q_, vec3 angle_) {
	vec3 half_ = (angle_ * (0.5 + (Dot(angle_, angle_) * 0.0416666679084301)));
	vec4 r_ = kernel_product(vec4(half_.x, half_.y, half_.z, 1.0), q_);
	float scale_ = Divide(1.0, Sqrt((LengthSquared(kernel_axisOf(r_)) + (r_.w * r_.w))));
	vec3 axis_ = kernel_flushed((kernel_axisOf(r_) * scale_));
	return vec4(axis_.x, axis_.y, axis_.z, Flush((r_.w * scale_)));
}

float kernel_norm(vec3 v_) {
	return Sqrt(max(Dot(v_, v_), 1.0000000195414814e-24));
}

vec3 kernel_capped(vec3 v_, float limit_) {
	if ((Dot(v_, v_) > max((limit_ * limit_), 1.0000000195414814e-24))) {
		return (v_ * Divide(limit_, kernel_norm(v_)));
	}
	return v_;
}

vec4 kernel_conjugate(vec4 q_) {
	return vec4((-q_.x), (-q_.y), (-q_.z), q_.w);
}

float kernel_within(float x_, float limit_) {
	return min(max(x_, (-limit_)), limit_);
}

vec3 kernel_inBox(vec3 v_, vec3 half_) {
	return vec3(kernel_within(v_.x, half_.x), kernel_within(v_.y, half_.y), kernel_within(v_.z, half_.z));
}

vec3 kernel_splat(float x_) {
	return vec3(x_, x_, x_);
}

vec3 kernel_hastened(vec3 velocity_, vec3 change_, float limit_) {
	return kernel_flushed(kernel_capped((velocity_ + kernel_inBox(change_, kernel_splat(1e+09))), limit_));
}

void kernel_Apply(uint index_) {
	uint c_1 = index_;
	uint b_2 = world_Commands[c_1].Slot;
	world_Commands[c_1].Left = world_Bodies[b_2].Position;
	world_Commands[c_1].LeftRadius = 0.0;
	if ((((world_Commands[c_1].Actions & 7u) != 0u) && ((world_Bodies[b_2].Traits.Flags & 4u) != 0u))) {
		world_Commands[c_1].LeftRadius = (world_Bodies[b_2].Traits.Radius + 0.009999999776482582);
	}
	if (((world_Commands[c_1].Actions & 1u) != 0u)) {
		world_Bodies[world_Commands[c_1].Slot] = Kernel_Body(vec3(0), world_Commands[c_1].Generation, vec4(0), vec3(0), uint(0), vec3(0), uint(0), vec3(0), uint(0), vec4(0), Kernel_Traits(vec3(0), uint(0), vec3(0), float(0), float(0), float(0), float(0), float(0), float(0), float(0), uint(0), uint(0)), uint(0), uint(0), uint[2](uint(0), uint(0)));
	}
	if (((world_Commands[c_1].Actions & 2u) != 0u)) {
		world_Bodies[b_2].Traits = world_Commands[c_1].Traits;
	}
	if (((world_Commands[c_1].Actions & 4u) != 0u)) {
		world_Bodies[b_2].Position = kernel_flushed(world_Commands[c_1].Position);
		world_Bodies[b_2].Rotation = kernel_turned(world_Commands[c_1].Rotation, vec3(float(0), float(0), float(0)));
		world_Bodies[b_2].Anchor = world_Bodies[b_2].Position;
		world_Bodies[b_2].AnchorRotation = world_Bodies[b_2].Rotation;
		world_Bodies[b_2].Owned = 0u;
	}
	if (((world_Commands[c_1].Actions & 8u) != 0u)) {
		world_Bodies[b_2].Velocity = kernel_flushed(kernel_capped(world_Commands[c_1].Velocity, 200.0));
	}
	if (((world_Commands[c_1].Actions & 16u) != 0u)) {
		world_Bodies[b_2].Spin = kernel_flushed(kernel_capped(world_Commands[c_1].Spin, 45.0));
	}
	if (((world_Commands[c_1].Actions & 32u) != 0u)) {
		vec3 turn_ = Rotate(world_Bodies[b_2].Rotation, (Rotate(kernel_conjugate(world_Bodies[b_2].Rotation), world_Commands[c_1].AngularImpulse) * world_Bodies[b_2].Traits.InverseInertia));
		world_Bodies[b_2].Velocity = kernel_hastened(world_Bodies[b_2].Velocity, (world_Commands[c_1].Impulse * world_Bodies[b_2].Traits.InverseMass), 200.0);
		world_Bodies[b_2].Spin = kernel_hastened(world_Bodies[b_2].Spin, turn_, 45.0);
	}
	if ((world_Commands[c_1].Actions != 64u)) {
		world_Bodies[b_2].Still = 0u;
	}
}

bool kernel_Selects(uint i_) {
	return ((world_Bodies[i_].Generation != 0u) && ((world_Bodies[i_].Traits.Layer & world_Step.Layers) != 0u));
}

bool kernel_finite(float x_) {
	return ((floatBitsToUint(x_) & 2139095040u) != 2139095040u);
}

bool kernel_overlap(vec3 distance_, vec3 reach_) {
	return (((abs(distance_.x) <= reach_.x) && (abs(distance_.y) <= reach_.y)) && (abs(distance_.z) <= reach_.z));
}

void kernel_Force(uint i_, vec3 newtons_) {
	if ((((!kernel_finite(newtons_.x)) || (!kernel_finite(newtons_.y))) || (!kernel_finite(newtons_.z)))) {
		return;
	}
	uint b_3 = i_;
	vec3 change_ = (kernel_inBox(newtons_, kernel_splat(9.99999995904e+11)) * (world_Bodies[b_3].Traits.InverseMass * 0.01666666753590107));
	if ((world_Bodies[b_3].Still >= 30u)) {
		if (kernel_overlap(change_, kernel_splat(0.0010000000474974513))) {
			return;
		}
		world_Bodies[b_3].Still = 20u;
	}
	world_Bodies[b_3].Velocity = kernel_hastened(world_Bodies[b_3].Velocity, change_, 200.0);
}

Kernel_basis kernel_basisOf(vec4 q_) {
	vec3 twice_ = (kernel_axisOf(q_) * 2.0);
	vec3 x_ = (twice_ * q_.x);
	vec3 y_ = (twice_ * q_.y);
	vec3 w_ = (twice_ * q_.w);
	float zz_ = (twice_.z * q_.z);
	return Kernel_basis(vec3(((1.0 - y_.y) - zz_), (x_.y + w_.z), (x_.z - w_.y)), vec3((x_.y - w_.z), ((1.0 - x_.x) - zz_), (y_.z + w_.x)), vec3((x_.z + w_.y), (y_.z - w_.x), ((1.0 - x_.x) - y_.y)));
}

bool kernel_ordered(vec3 low_, vec3 high_) {
	return (((low_.x <= high_.x) && (low_.y <= high_.y)) && (low_.z <= high_.z));
}

bool kernel_nearMovingPart(uint i_) {
	vec3 low_ = (world_Bounds[i_].Center - world_Bounds[i_].Extent);
	vec3 high_ = (world_Bounds[i_].Center + world_Bounds[i_].Extent);
	uint at_ = 0u;
	for (; (at_ < world_Step.MovingNodes); ) {
		uint node_6 = ((2u * world_Step.Moving) + at_);
		if (((!kernel_ordered(world_Nodes[node_6].Min, high_)) || (!kernel_ordered(low_, world_Nodes[node_6].Max)))) {
			at_ = world_Nodes[node_6].Skip;
			continue;
		}
		if (((world_Nodes[node_6].Part != 0u) && (world_Parts[((world_Step.Moving + world_Nodes[node_6].Part) - 1u)].Moving != 0u))) {
			return true;
		}
		at_++;
	}
	return false;
}

vec3 kernel_cycled(vec3 v_) {
	return vec3(v_.y, v_.z, v_.x);
}

void kernel_rouse(uint i_) {
	uint b_7 = i_;
	uint m_8 = i_;
	world_Movers[m_8].Velocity = (world_Bodies[b_7].Velocity * world_Bodies[b_7].Traits.Keep);
	world_Movers[m_8].Spin = (world_Bodies[b_7].Spin * world_Bodies[b_7].Traits.KeepSpin);
	world_Movers[m_8].InverseMass = world_Bodies[b_7].Traits.InverseMass;
	world_Movers[m_8].Gain = (world_Step.Gravity * (world_Bodies[b_7].Traits.GravityScale * 0.0027777778450399637));
	world_Movers[m_8].Diagonal = world_Bodies[b_7].Traits.InverseInertia;
	if (((world_Bodies[b_7].Traits.Flags & 1u) != 0u)) {
		Kernel_basis axes_ = kernel_basisOf(world_Bodies[b_7].Rotation);
		vec3 x_ = (axes_.X * world_Bodies[b_7].Traits.InverseInertia.x);
		vec3 y_ = (axes_.Y * world_Bodies[b_7].Traits.InverseInertia.y);
		vec3 z_ = (axes_.Z * world_Bodies[b_7].Traits.InverseInertia.z);
		world_Movers[m_8].Diagonal = (((x_ * axes_.X) + (y_ * axes_.Y)) + (z_ * axes_.Z));
		world_Movers[m_8].Skew = kernel_cycled((((x_ * kernel_cycled(axes_.X)) + (y_ * kernel_cycled(axes_.Y))) + (z_ * kernel_cycled(axes_.Z))));
		world_Movers[m_8].Whirl = ((Sqrt((Dot(world_Bodies[b_7].Spin, world_Bodies[b_7].Spin) + 9.999999960041972e-13)) * world_Bodies[b_7].Traits.Radius) * 0.01666666753590107);
	}
}

uint kernel_cellAt(uint x_, uint y_, uint z_) {
	return (((((y_ % 32u) * 128u) + (z_ % 128u)) * 128u) + (x_ % 128u));
}

uint kernel_column(float x_) {
	float scaled_ = (x_ * world_Step.CellsPerMetre);
	int whole_ = int(scaled_);
	if ((scaled_ < (float(whole_) - 9.999999960041972e-13))) {
		whole_--;
	}
	return uint((whole_ + 16777216));
}

void kernel_Prepare(uint i_) {
	uint b_4 = i_;
	uint bounds_5 = i_;
	world_Movers[i_] = Kernel_Mover(vec3(0), float(0), vec3(0), uint(0), vec3(0), uint(0), vec3(0), uint(0), vec3(0), uint(0), vec3(0), uint(0), vec3(0), float(0), Kernel_Sum(int(0), int(0), int(0)), Kernel_Sum(int(0), int(0), int(0)), Kernel_Sum(int(0), int(0), int(0)), Kernel_Sum(int(0), int(0), int(0)), Kernel_Sum(int(0), int(0), int(0)), Kernel_Sum(int(0), int(0), int(0)), uint(0), uint(0), uint(0), uint(0), uint[2](uint(0), uint(0)));
	world_Bounds[bounds_5].Cell = 0u;
	if ((world_Bodies[b_4].Generation == 0u)) {
		return;
	}
	vec3 extent_ = world_Bodies[b_4].Traits.Half;
	if (((world_Bodies[b_4].Traits.Flags & 1u) != 0u)) {
		Kernel_basis axes_ = kernel_basisOf(world_Bodies[b_4].Rotation);
		extent_ = (((abs(axes_.X) * extent_.x) + (abs(axes_.Y) * extent_.y)) + (abs(axes_.Z) * extent_.z));
	}
	vec3 ahead_ = kernel_inBox((world_Bodies[b_4].Velocity * 0.008333333767950535), kernel_splat((world_Bodies[b_4].Traits.Radius * 0.125)));
	world_Bounds[i_] = Kernel_Bounds(kernel_flushed((world_Bodies[b_4].Position + ahead_)), uint(0), ((extent_ + abs(ahead_)) + kernel_splat(0.009999999776482582)), uint(0), ((world_Bodies[b_4].Traits.Radius + kernel_norm(ahead_)) + 0.009999999776482582), world_Bodies[b_4].Traits.Layer, world_Bodies[b_4].Traits.Mask, uint(0));
	if (((world_Bodies[b_4].Still >= 30u) && ((world_Step.WakeAll != 0u) || kernel_nearMovingPart(i_)))) {
		world_Bodies[b_4].Still = 20u;
	}
	if ((world_Bodies[b_4].Still >= 30u)) {
		world_Bounds[bounds_5].Asleep = 1u;
	} else {
		kernel_rouse(i_);
	}
	if (((world_Bodies[b_4].Traits.Flags & 4u) != 0u)) {
		uint cell_ = kernel_cellAt(kernel_column(world_Bounds[bounds_5].Center.x), kernel_column(world_Bounds[bounds_5].Center.y), kernel_column(world_Bounds[bounds_5].Center.z));
		world_Bounds[bounds_5].Cell = (cell_ + 1u);
		world_Bounds[bounds_5].Next = atomicExchange(world_Cells[cell_].Head, ((i_ + 1u) | (world_Bounds[bounds_5].Asleep * 2147483648u)));
		atomicAdd(world_Cells[cell_].Count, 1u);
	}
}

void kernel_wakeNear(uint j_, vec3 center_, float radius_) {
	uint other_10 = j_;
	if ((((world_Bounds[other_10].Cell != 0u) && (world_Bounds[other_10].Asleep != 0u)) && kernel_overlap((world_Bounds[other_10].Center - center_), (world_Bounds[other_10].Extent + kernel_splat(radius_))))) {
		atomicExchange(world_Movers[j_].Woken, 1u);
	}
}

uint kernel_firstIn(uint cell_) {
	if ((world_Cells[cell_].Count > 200u)) {
		return 0u;
	}
	return world_Cells[cell_].Head;
}

void kernel_Follow(uint index_) {
	uint c_9 = index_;
	world_Movers[world_Commands[c_9].Slot].Asked = (world_Commands[c_9].Actions & 64u);
	if ((world_Commands[c_9].LeftRadius == 0.0)) {
		return;
	}
	if ((world_Commands[c_9].LeftRadius > (4.0 * world_Step.Reach))) {
		for (uint j_ = 0u; (j_ < world_Step.Bodies); j_++) {
			kernel_wakeNear(j_, world_Commands[c_9].Left, world_Commands[c_9].LeftRadius);
		}
		return;
	}
	float reach_ = (world_Commands[c_9].LeftRadius + world_Step.Reach);
	for (uint y_ = kernel_column((world_Commands[c_9].Left.y - reach_)); (y_ <= kernel_column((world_Commands[c_9].Left.y + reach_))); y_++) {
		for (uint z_ = kernel_column((world_Commands[c_9].Left.z - reach_)); (z_ <= kernel_column((world_Commands[c_9].Left.z + reach_))); z_++) {
			for (uint x_ = kernel_column((world_Commands[c_9].Left.x - reach_)); (x_ <= kernel_column((world_Commands[c_9].Left.x + reach_))); x_++) {
				for (uint link_ = kernel_firstIn(kernel_cellAt(x_, y_, z_)); (link_ != 0u); link_ = world_Bounds[((link_ & ~2147483648u) - 1u)].Next) {
					kernel_wakeNear(((link_ & ~2147483648u) - 1u), world_Commands[c_9].Left, world_Commands[c_9].LeftRadius);
				}
			}
		}
	}
}

Kernel_Part kernel_partFor(uint id_, vec3 origin_) {
	if ((id_ >= 1073741824u)) {
		Kernel_Part part_ = world_Parts[(id_ - 1073741824u)];
		part_.Velocity = (part_.Velocity + Cross(part_.Spin, origin_));
		part_.A = (part_.A - origin_);
		part_.C = (part_.C - origin_);
		if ((part_.Kind != 1u)) {
			part_.B = (part_.B - origin_);
		}
		return part_;
	}
	uint b_12 = id_;
	vec3 center_ = (world_Bodies[b_12].Position - origin_);
	if ((Dot(center_, center_) < 9.999999960041972e-13)) {
		center_ = (vec3((float((id_ % 8u)) - 3.5), float(0), (float(((id_ / 8u) % 8u)) - 3.5)) * 9.999999747378752e-05);
	}
	Kernel_Part part_ = Kernel_Part(center_, uint(0), center_, world_Bodies[b_12].Traits.Radius, vec3(0), id_, vec4(0), world_Movers[id_].Velocity, world_Bodies[b_12].Traits.Friction, vec3(0), world_Bodies[b_12].Traits.Restitution, uint(0), uint(0), uint(0), uint(0));
	if (((world_Bodies[b_12].Traits.Flags & 1u) != 0u)) {
		part_.Kind = 1u;
		part_.B = world_Bodies[b_12].Traits.Half;
		part_.Rotation = world_Bodies[b_12].Rotation;
		part_.Radius = 0.0;
	}
	return part_;
}

vec3 kernel_onSegment(vec3 a_, vec3 b_, vec3 p_) {
	vec3 along_ = (b_ - a_);
	float share_ = Divide(Dot((p_ - a_), along_), max(Dot(along_, along_), 9.999999960041972e-13));
	return (a_ + (along_ * min(max(share_, 0.0), 1.0)));
}

Kernel_nearest kernel_nearPoint(vec3 p_, vec3 to_) {
	vec3 away_ = (p_ - to_);
	float distance_ = kernel_norm(away_);
	if ((distance_ < 9.999999974752427e-07)) {
		return Kernel_nearest(vec3(float(0), 1.0, float(0)), float(0));
	}
	return Kernel_nearest((away_ * Divide(1.0, distance_)), distance_);
}

float kernel_sign(float x_) {
	if ((x_ < (-9.999999960041972e-13))) {
		return (-1.0);
	}
	return 1.0;
}

Kernel_nearest kernel_nearBox(vec3 p_, vec3 half_) {
	vec3 out_ = (abs(p_) - half_);
	if ((max(out_.x, max(out_.y, out_.z)) > 9.999999747378752e-06)) {
		return kernel_nearPoint(p_, kernel_inBox(p_, half_));
	}
	if (((out_.y >= out_.x) && (out_.y >= out_.z))) {
		return Kernel_nearest(vec3(float(0), kernel_sign(p_.y), float(0)), out_.y);
	}
	if ((out_.x >= out_.z)) {
		return Kernel_nearest(vec3(kernel_sign(p_.x), float(0), float(0)), out_.x);
	}
	return Kernel_nearest(vec3(float(0), float(0), kernel_sign(p_.z)), out_.z);
}

Kernel_manifold kernel_boxAgainstCapsule(vec3 half_, vec3 a_, vec3 b_, float radius_) {
	vec3 p_ = a_;
	if ((LengthSquared((b_ - a_)) > 9.999999960041972e-13)) {
		p_ = kernel_onSegment(a_, b_, vec3(float(0), float(0), float(0)));
		for (int round_ = 0; (round_ < 4); round_++) {
			p_ = kernel_onSegment(a_, b_, kernel_inBox(p_, half_));
		}
	}
	Kernel_nearest near_ = kernel_nearBox(p_, half_);
	return Kernel_manifold((-near_.Normal), 1u, uint(0), Kernel_Point((p_ - (near_.Normal * near_.Gap)), (near_.Gap - radius_)), Kernel_Point(vec3(0), float(0)), Kernel_Point(vec3(0), float(0)), Kernel_Point(vec3(0), float(0)));
}

Kernel_nearest kernel_better(Kernel_nearest best_, vec3 normal_, float gap_, float bias_) {
	if ((gap_ > (best_.Gap + bias_))) {
		return Kernel_nearest(normal_, gap_);
	}
	return best_;
}

Kernel_nearest kernel_boxAxis(vec3 half_, vec3 center_, vec3 otherHalf_, Kernel_basis axes_, float margin_) {
	Kernel_nearest best_ = Kernel_nearest(vec3(0), (-1e+09));
	vec3 x_ = (axes_.X * otherHalf_.x);
	vec3 y_ = (axes_.Y * otherHalf_.y);
	vec3 z_ = (axes_.Z * otherHalf_.z);
	vec3 seen_ = vec3(Dot(center_, axes_.X), Dot(center_, axes_.Y), Dot(center_, axes_.Z));
	vec3 gaps_ = ((abs(seen_) - otherHalf_) - vec3(Dot(half_, abs(axes_.X)), Dot(half_, abs(axes_.Y)), Dot(half_, abs(axes_.Z))));
	best_ = kernel_better(best_, (axes_.Y * (-kernel_sign(seen_.y))), gaps_.y, 0.0);
	best_ = kernel_better(best_, (axes_.X * (-kernel_sign(seen_.x))), gaps_.x, 0.0);
	best_ = kernel_better(best_, (axes_.Z * (-kernel_sign(seen_.z))), gaps_.z, 0.0);
	gaps_ = ((abs(center_) - half_) - ((abs(x_) + abs(y_)) + abs(z_)));
	best_ = kernel_better(best_, vec3(float(0), (-kernel_sign(center_.y)), float(0)), gaps_.y, 0.0005000000237487257);
	best_ = kernel_better(best_, vec3((-kernel_sign(center_.x)), float(0), float(0)), gaps_.x, 0.0005000000237487257);
	best_ = kernel_better(best_, vec3(float(0), float(0), (-kernel_sign(center_.z))), gaps_.z, 0.0005000000237487257);
	if ((best_.Gap > margin_)) {
		return best_;
	}
	Kernel_nearest edges_ = Kernel_nearest(vec3(0), (-1e+09));
	vec3 edge_ = axes_.X;
	for (int j_ = 0; (j_ < 3); j_++) {
		vec3 own_ = vec3(1.0, float(0), float(0));
		for (int k_ = 0; (k_ < 3); k_++) {
			vec3 n_ = Cross(own_, edge_);
			if ((Dot(n_, n_) > 0.0010000000474974513)) {
				float scale_ = Divide(1.0, kernel_norm(n_));
				float along_ = Dot(center_, n_);
				float gap_ = ((((abs(along_) - Dot(half_, abs(n_))) - abs(Dot(x_, n_))) - abs(Dot(y_, n_))) - abs(Dot(z_, n_)));
				edges_ = kernel_better(edges_, (n_ * ((-kernel_sign(along_)) * scale_)), (gap_ * scale_), 0.0);
			}
			own_ = kernel_cycled(own_);
		}
		edge_ = axes_.Y;
		if ((j_ == 1)) {
			edge_ = axes_.Z;
		}
	}
	return kernel_better(best_, edges_.Normal, edges_.Gap, 0.004000000189989805);
}

uint kernel_dominant(vec3 v_) {
	vec3 size_ = abs(v_);
	if (((size_.x > size_.y) && (size_.x > size_.z))) {
		return 1u;
	}
	if ((size_.y > size_.z)) {
		return 2u;
	}
	return 0u;
}

Kernel_polygon kernel_boxFace(vec3 center_, vec3 half_, Kernel_basis axes_, vec3 normal_) {
	vec3 facing_ = vec3(Dot(normal_, axes_.X), Dot(normal_, axes_.Y), Dot(normal_, axes_.Z));
	vec3 out_ = (axes_.Z * (half_.z * kernel_sign(facing_.z)));
	vec3 u_ = (axes_.X * half_.x);
	vec3 v_ = (axes_.Y * half_.y);
	switch (kernel_dominant(facing_)) {
	case 1u: {
		u_ = (axes_.Z * half_.z);
		out_ = (axes_.X * (half_.x * kernel_sign(facing_.x)));
	} break;
	case 2u: {
		v_ = (axes_.Z * half_.z);
		out_ = (axes_.Y * (half_.y * kernel_sign(facing_.y)));
	} break;
	}
	vec3 middle_ = (center_ + out_);
	return Kernel_polygon(((middle_ + u_) + v_), ((middle_ - u_) + v_), ((middle_ - u_) - v_), ((middle_ + u_) - v_));
}

vec3 kernel_unit(vec3 v_) {
	return (v_ * Divide(1.0, kernel_norm(v_)));
}

Kernel_nearest kernel_triangleAxis(vec3 half_, Kernel_polygon t_, uint sharp_) {
	vec3 face_ = kernel_unit(Cross((t_.B - t_.A), (t_.C - t_.A)));
	Kernel_nearest best_ = Kernel_nearest(face_, ((-Dot(t_.A, face_)) - Dot(half_, abs(face_))));
	Kernel_nearest sides_ = Kernel_nearest(vec3(0), (-1e+09));
	for (uint edge_ = 0u; (edge_ < 3u); edge_++) {
		if ((((sharp_ >> edge_) & 1u) != 0u)) {
			vec3 along_ = kernel_unit((t_.B - t_.A));
			vec3 outward_ = Cross(along_, face_);
			vec3 own_ = vec3(1.0, float(0), float(0));
			for (int k_ = 0; (k_ < 6); k_++) {
				vec3 n_ = own_;
				if ((k_ >= 3)) {
					n_ = Cross(own_, along_);
				}
				if ((Dot(n_, n_) > 0.0010000000474974513)) {
					n_ = (kernel_unit(n_) * kernel_sign(Dot(n_, outward_)));
					sides_ = kernel_better(sides_, n_, ((-max(Dot(t_.A, n_), max(Dot(t_.B, n_), Dot(t_.C, n_)))) - Dot(half_, abs(n_))), 0.0);
				}
				own_ = kernel_cycled(own_);
			}
		}
		t_ = Kernel_polygon(t_.B, t_.C, t_.A, vec3(0));
	}
	return kernel_better(best_, sides_.Normal, sides_.Gap, 0.004000000189989805);
}

vec3 kernel_shifted(vec3 v_, uint times_) {
	if ((times_ == 1u)) {
		return kernel_cycled(v_);
	}
	if ((times_ == 2u)) {
		return vec3(v_.z, v_.x, v_.y);
	}
	return v_;
}

Kernel_span kernel_trimmed(Kernel_span s_, float start_, float change_, float limit_) {
	if ((abs(change_) < 1.0000000116860974e-07)) {
		if ((abs(start_) > limit_)) {
			return Kernel_span(1.0, float(0));
		}
		return s_;
	}
	float scale_ = Divide(1.0, change_);
	float a_ = (((-limit_) - start_) * scale_);
	float b_ = ((limit_ - start_) * scale_);
	return Kernel_span(max(s_.From, min(a_, b_)), min(s_.To, max(a_, b_)));
}

void kernel_offer(inout Kernel_picks to_, vec3 p_) {
	if ((p_.z > to_.Margin)) {
		return;
	}
	vec3 scaled_ = (p_ * to_.Weights);
	float first_ = (scaled_.x + (0.6000000238418579 * scaled_.y));
	float second_ = (scaled_.y - (0.6000000238418579 * scaled_.x));
	if (((first_ - scaled_.z) > (to_.Scores.x + 9.999999974752427e-07))) {
		to_.Scores.x = (first_ - scaled_.z);
		to_.Points.A = p_;
	}
	if ((((-first_) - scaled_.z) > (to_.Scores.y + 9.999999974752427e-07))) {
		to_.Scores.y = ((-first_) - scaled_.z);
		to_.Points.B = p_;
	}
	if (((second_ - scaled_.z) > (to_.Scores.z + 9.999999974752427e-07))) {
		to_.Scores.z = (second_ - scaled_.z);
		to_.Points.C = p_;
	}
	if ((((-second_) - scaled_.z) > (to_.Scores.w + 9.999999974752427e-07))) {
		to_.Scores.w = ((-second_) - scaled_.z);
		to_.Points.D = p_;
	}
}

float kernel_leftOf(vec3 a_, vec3 b_, vec3 p_) {
	return (((b_.x - a_.x) * (p_.y - a_.y)) - ((b_.y - a_.y) * (p_.x - a_.x)));
}

void kernel_offerOverlap(inout Kernel_picks to_, Kernel_polygon p_, vec3 half_) {
	vec3 plane_ = Cross((p_.C - p_.A), (p_.D - p_.B));
	float side_ = kernel_sign(plane_.z);
	vec3 corner_ = vec3(half_.x, half_.y, float(0));
	for (int k_ = 0; (k_ < 4); k_++) {
		vec3 along_ = (p_.B - p_.A);
		Kernel_span inside_ = kernel_trimmed(kernel_trimmed(Kernel_span(float(0), 1.0), p_.A.x, along_.x, half_.x), p_.A.y, along_.y, half_.y);
		if ((inside_.From < (inside_.To - 1.0000000116860974e-07))) {
			kernel_offer(to_, (p_.A + (along_ * inside_.From)));
			kernel_offer(to_, (p_.A + (along_ * inside_.To)));
		}
		if ((((((abs(plane_.z) > 1.0000000116860974e-07) && ((kernel_leftOf(p_.A, p_.B, corner_) * side_) > (-9.999999960041972e-13))) && ((kernel_leftOf(p_.B, p_.C, corner_) * side_) > (-9.999999960041972e-13))) && ((kernel_leftOf(p_.C, p_.D, corner_) * side_) > (-9.999999960041972e-13))) && ((kernel_leftOf(p_.D, p_.A, corner_) * side_) > (-9.999999960041972e-13)))) {
			float rise_ = ((plane_.x * (corner_.x - p_.A.x)) + (plane_.y * (corner_.y - p_.A.y)));
			kernel_offer(to_, vec3(corner_.x, corner_.y, (p_.A.z - Divide(rise_, plane_.z))));
		}
		p_ = Kernel_polygon(p_.B, p_.C, p_.D, p_.A);
		corner_.x = (-corner_.x);
		if ((k_ == 1)) {
			corner_.y = (-corner_.y);
		}
	}
}

vec3 kernel_cast(vec3 p_, vec3 normal_, float z_) {
	float gap_ = Divide((z_ - p_.z), normal_.z);
	return vec3((p_.x + (normal_.x * gap_)), (p_.y + (normal_.y * gap_)), gap_);
}

Kernel_Point kernel_onFace(vec3 p_, float z_, uint times_) {
	return Kernel_Point(kernel_shifted(vec3(p_.x, p_.y, z_), (3u - times_)), p_.z);
}

bool kernel_distinct(vec3 a_, vec3 b_, vec3 weights_) {
	return (LengthSquared(((a_ - b_) * weights_)) > 0.0010000000474974513);
}

Kernel_manifold kernel_clip(vec3 half_, vec3 normal_, Kernel_polygon p_, float margin_) {
	uint times_ = kernel_dominant(normal_);
	vec3 n_ = kernel_shifted(normal_, times_);
	vec3 size_ = kernel_shifted(half_, times_);
	float z_ = ((-kernel_sign(n_.z)) * size_.z);
	float narrow_ = min(size_.x, size_.y);
	size_ = (size_ - kernel_splat(min(0.004000000189989805, (narrow_ * 0.05000000074505806))));
	vec3 weights_ = vec3(Divide(1.0, size_.x), Divide(1.0, size_.y), Divide(1.5, narrow_));
	Kernel_picks found_ = Kernel_picks(Kernel_polygon(vec3(0), vec3(0), vec3(0), vec3(0)), vec4((-1e+09), (-1e+09), (-1e+09), (-1e+09)), weights_, margin_);
	kernel_offerOverlap(found_, Kernel_polygon(kernel_cast(kernel_shifted(p_.A, times_), n_, z_), kernel_cast(kernel_shifted(p_.B, times_), n_, z_), kernel_cast(kernel_shifted(p_.C, times_), n_, z_), kernel_cast(kernel_shifted(p_.D, times_), n_, z_)), size_);
	if ((found_.Scores.x == (-1e+09))) {
		return Kernel_manifold(vec3(0), uint(0), uint(0), Kernel_Point(vec3(0), float(0)), Kernel_Point(vec3(0), float(0)), Kernel_Point(vec3(0), float(0)), Kernel_Point(vec3(0), float(0)));
	}
	p_ = found_.Points;
	Kernel_manifold m_ = Kernel_manifold(normal_, 1u, (1u + times_), kernel_onFace(p_.A, z_, times_), kernel_onFace(p_.B, z_, times_), kernel_onFace(p_.C, z_, times_), kernel_onFace(p_.D, z_, times_));
	if (kernel_distinct(p_.B, p_.A, weights_)) {
		m_.Used |= 2u;
	}
	if ((kernel_distinct(p_.C, p_.A, weights_) && kernel_distinct(p_.C, p_.B, weights_))) {
		m_.Used |= 4u;
	}
	if (((kernel_distinct(p_.D, p_.A, weights_) && kernel_distinct(p_.D, p_.B, weights_)) && kernel_distinct(p_.D, p_.C, weights_))) {
		m_.Used |= 8u;
	}
	return m_;
}

Kernel_manifold kernel_boxAgainst(vec3 half_, vec4 rotation_, inout Kernel_Part part_, float margin_) {
	vec4 inward_ = kernel_conjugate(rotation_);
	vec3 a_ = Rotate(inward_, part_.A);
	Kernel_manifold m_ = Kernel_manifold(vec3(0), uint(0), uint(0), Kernel_Point(vec3(0), float(0)), Kernel_Point(vec3(0), float(0)), Kernel_Point(vec3(0), float(0)), Kernel_Point(vec3(0), float(0)));
	if ((part_.Kind == 0u)) {
		m_ = kernel_boxAgainstCapsule(half_, a_, Rotate(inward_, part_.B), part_.Radius);
	} else {
		Kernel_nearest axis_ = Kernel_nearest(vec3(0), float(0));
		Kernel_polygon face_ = Kernel_polygon(vec3(0), vec3(0), vec3(0), vec3(0));
		if ((part_.Kind == 1u)) {
			Kernel_basis axes_ = kernel_basisOf(kernel_product(inward_, part_.Rotation));
			axis_ = kernel_boxAxis(half_, a_, part_.B, axes_, margin_);
			face_ = kernel_boxFace(a_, part_.B, axes_, axis_.Normal);
		} else {
			face_ = Kernel_polygon(a_, Rotate(inward_, part_.B), Rotate(inward_, part_.C), a_);
			axis_ = kernel_triangleAxis(half_, face_, part_.Sharp);
		}
		if ((axis_.Gap > margin_)) {
			return Kernel_manifold(vec3(0), uint(0), uint(0), Kernel_Point(vec3(0), float(0)), Kernel_Point(vec3(0), float(0)), Kernel_Point(vec3(0), float(0)), Kernel_Point(vec3(0), float(0)));
		}
		m_ = kernel_clip(half_, axis_.Normal, face_, margin_);
	}
	m_.Normal = Rotate(rotation_, m_.Normal);
	m_.First.Arm = Rotate(rotation_, m_.First.Arm);
	if ((m_.Used > 1u)) {
		m_.Second.Arm = Rotate(rotation_, m_.Second.Arm);
		m_.Third.Arm = Rotate(rotation_, m_.Third.Arm);
		m_.Fourth.Arm = Rotate(rotation_, m_.Fourth.Arm);
	}
	return m_;
}

Kernel_nearest kernel_nearTriangle(vec3 p_, vec3 a_, vec3 b_, vec3 c_, uint sharp_) {
	vec3 face_ = kernel_unit(Cross((b_ - a_), (c_ - a_)));
	float height_ = Dot((p_ - a_), face_);
	if ((height_ < (-9.999999747378752e-05))) {
		return Kernel_nearest(vec3(0), 1e+09);
	}
	Kernel_nearest best_ = Kernel_nearest(vec3(0), 1e+09);
	for (uint edge_ = 0u; (edge_ < 3u); edge_++) {
		if ((Dot(Cross((b_ - a_), (p_ - a_)), face_) < (-9.999999960041972e-13))) {
			Kernel_nearest near_ = kernel_nearPoint(p_, kernel_onSegment(a_, b_, p_));
			if ((((sharp_ >> edge_) & 1u) == 0u)) {
				near_.Normal = face_;
			}
			if ((near_.Gap < best_.Gap)) {
				best_ = near_;
			}
		}
		vec3 first_ = a_;
		a_ = b_;
		b_ = c_;
		c_ = first_;
	}
	if ((best_.Gap == 1e+09)) {
		return Kernel_nearest(face_, abs(height_));
	}
	return best_;
}

Kernel_manifold kernel_sphereAgainst(float radius_, inout Kernel_Part part_) {
	Kernel_nearest near_ = Kernel_nearest(vec3(0), float(0));
	switch (part_.Kind) {
	case 1u: {
		near_ = kernel_nearBox(Rotate(kernel_conjugate(part_.Rotation), (-part_.A)), part_.B);
		near_.Normal = Rotate(part_.Rotation, near_.Normal);
	} break;
	case 2u: {
		near_ = kernel_nearTriangle(vec3(float(0), float(0), float(0)), part_.A, part_.B, part_.C, part_.Sharp);
	} break;
	default: {
		near_ = kernel_nearPoint(vec3(float(0), float(0), float(0)), kernel_onSegment(part_.A, part_.B, vec3(float(0), float(0), float(0))));
	} break;
	}
	return Kernel_manifold(near_.Normal, 1u, uint(0), Kernel_Point((near_.Normal * (-radius_)), ((near_.Gap - part_.Radius) - radius_)), Kernel_Point(vec3(0), float(0)), Kernel_Point(vec3(0), float(0)), Kernel_Point(vec3(0), float(0)));
}

uint kernel_newContact(uint used_) {
	atomicAdd(world_Counters[2], 1u);
	if ((used_ == 1u)) {
		return atomicAdd(world_Counters[3], 1u);
	}
	return ((world_Step.Pool - 1u) - atomicAdd(world_Counters[4], 1u));
}

uint kernel_remembered(uint owner_, uint key_) {
	uint first_ = (world_Step.Previous + world_Bodies[owner_].First);
	uint end_ = (first_ + world_Bodies[owner_].Owned);
	for (uint at_ = first_; (at_ < end_); at_++) {
		if ((world_Memories[at_].Key == key_)) {
			return (at_ + 1u);
		}
	}
	return 0u;
}

void kernel_recall(uint at_, vec3 normal_) {
	uint now_14 = at_;
	float side_ = 1.0;
	uint found_ = kernel_remembered(world_Memories[now_14].Owner, world_Memories[now_14].Key);
	if (((found_ == 0u) && (world_Memories[now_14].Other < 1073741824u))) {
		found_ = kernel_remembered(world_Memories[now_14].Other, world_Memories[now_14].Owner);
		side_ = (-1.0);
	}
	if ((found_ == 0u)) {
		return;
	}
	uint old_15 = (found_ - 1u);
	world_Memories[now_14].Friction = kernel_flushed(((world_Memories[old_15].Friction - (normal_ * Dot(world_Memories[old_15].Friction, normal_))) * side_));
	if (((side_ > 0.0) && (world_Memories[old_15].Feature == world_Memories[now_14].Feature))) {
		world_Memories[now_14].Impulses = world_Memories[old_15].Impulses;
		world_Memories[now_14].Twist = world_Memories[old_15].Twist;
		return;
	}
	uint used_ = world_Memories[now_14].Feature;
	float share_ = Divide((((world_Memories[old_15].Impulses[0] + world_Memories[old_15].Impulses[1]) + world_Memories[old_15].Impulses[2]) + world_Memories[old_15].Impulses[3]), float(((((used_ & 1u) + ((used_ >> 1) & 1u)) + ((used_ >> 2) & 1u)) + ((used_ >> 3) & 1u))));
	for (uint k_ = 0u; (k_ < 4u); k_++) {
		if ((((used_ >> k_) & 1u) != 0u)) {
			world_Memories[now_14].Impulses[k_] = Flush(share_);
		}
	}
}

void kernel_foresee(uint slot_) {
	uint c_16 = slot_;
	uint memory_17 = world_Contacts[c_16].Memory;
	vec3 velocity_ = (world_Movers[world_Contacts[c_16].A].Velocity - world_Contacts[c_16].Surface);
	vec3 spin_ = world_Movers[world_Contacts[c_16].A].Spin;
	if ((world_Contacts[c_16].B < 1073741824u)) {
		uint b_18 = world_Contacts[c_16].B;
		velocity_ = ((velocity_ - world_Movers[b_18].Velocity) - Cross(world_Movers[b_18].Spin, world_Contacts[c_16].Offset));
		spin_ = (spin_ - world_Movers[b_18].Spin);
	}
	for (uint k_ = 0u; (k_ < 4u); k_++) {
		if ((((world_Memories[memory_17].Feature >> k_) & 1u) == 0u)) {
			continue;
		}
		float closing_ = (-Dot((velocity_ + Cross(spin_, world_Contacts[c_16].Points[k_].Arm)), world_Contacts[c_16].Normal));
		if (((world_Memories[memory_17].Impulses[k_] > 0.0) || (world_Contacts[c_16].Points[k_].Gap < ((max(closing_, 0.0) * 0.01666666753590107) + 0.004999999888241291)))) {
			world_Contacts[c_16].Extra = 0u;
			if (((closing_ > 1.0) && (world_Contacts[c_16].Restitution > 0.0))) {
				world_Contacts[c_16].Approach = max(world_Contacts[c_16].Approach, closing_);
			}
		}
	}
	if ((world_Contacts[c_16].Extra == 0u)) {
		atomicAdd(world_Movers[world_Contacts[c_16].A].Touching, 1u);
		if ((world_Contacts[c_16].B < 1073741824u)) {
			atomicAdd(world_Movers[world_Contacts[c_16].B].Touching, 1u);
		}
	}
}

void kernel_Collide(uint index_) {
	uint at_ = (world_Step.Current + index_);
	uint i_ = world_Memories[at_].Owner;
	uint other_ = world_Memories[at_].Other;
	uint a_11 = i_;
	Kernel_Part part_ = kernel_partFor(other_, world_Bodies[a_11].Position);
	world_Memories[at_].Key = part_.Key;
	float speed_ = kernel_norm((world_Movers[i_].Velocity - part_.Velocity));
	float margin_ = (((speed_ * 0.01666666753590107) + world_Movers[i_].Whirl) + 0.019999999552965164);
	if ((other_ < 1073741824u)) {
		margin_ += world_Movers[other_].Whirl;
	}
	Kernel_manifold m_ = Kernel_manifold(vec3(0), uint(0), uint(0), Kernel_Point(vec3(0), float(0)), Kernel_Point(vec3(0), float(0)), Kernel_Point(vec3(0), float(0)), Kernel_Point(vec3(0), float(0)));
	if (((world_Bodies[a_11].Traits.Flags & 1u) != 0u)) {
		m_ = kernel_boxAgainst(world_Bodies[a_11].Traits.Half, world_Bodies[a_11].Rotation, part_, margin_);
	} else {
		m_ = kernel_sphereAgainst(world_Bodies[a_11].Traits.Radius, part_);
	}
	if (((m_.Used == 0u) || (m_.First.Gap > margin_))) {
		return;
	}
	uint slot_ = kernel_newContact(m_.Used);
	uint c_13 = slot_;
	world_Contacts[slot_] = Kernel_Contact(m_.Normal, i_, vec3(0), other_, vec3(0), at_, Kernel_Point[4](m_.First, m_.Second, m_.Third, m_.Fourth), float[4](float(0), float(0), float(0), float(0)), vec3(0), float(0), Sqrt((world_Bodies[a_11].Traits.Friction * part_.Friction)), max(world_Bodies[a_11].Traits.Restitution, part_.Restitution), float(0), 1u);
	if ((other_ < 1073741824u)) {
		world_Contacts[c_13].Offset = (-part_.A);
	} else {
		world_Contacts[c_13].Surface = (part_.Velocity + Cross(part_.Spin, m_.First.Arm));
	}
	world_Memories[at_].Feature = ((m_.Face << 4) | m_.Used);
	kernel_recall(at_, m_.Normal);
	kernel_foresee(slot_);
}

uint kernel_contactAt(uint index_) {
	if ((index_ < world_Counters[3])) {
		return index_;
	}
	return ((world_Step.Pool - world_Counters[2]) + index_);
}

uint kernel_RegionOf(float x_) {
	return (uint(int((x_ + 131075.25))) / 4u);
}

Kernel_place kernel_regionAt(vec3 p_) {
	return Kernel_place(kernel_RegionOf(p_.x), kernel_RegionOf(p_.y), kernel_RegionOf(p_.z));
}

void kernel_Finish(uint i_) {
	uint b_19 = i_;
	uint m_20 = i_;
	if ((world_Bounds[i_].Cell != 0u)) {
		world_Cells[(world_Bounds[i_].Cell - 1u)] = Kernel_Cell(uint(0), uint(0));
	}
	world_Bodies[b_19].First = world_Movers[m_20].First;
	world_Bodies[b_19].Owned = world_Movers[m_20].Owned;
	if ((world_Movers[m_20].InverseMass == 0.0)) {
		return;
	}
	atomicAdd(world_Counters[6], 1u);
	Kernel_place from_ = kernel_regionAt(world_Bodies[b_19].Position);
	world_Bodies[b_19].Position = kernel_flushed(kernel_inBox((world_Bodies[b_19].Position + world_Movers[m_20].Moved), kernel_splat(65536.0)));
	Kernel_place to_ = kernel_regionAt(world_Bodies[b_19].Position);
	world_Movers[m_20].Crossed = (((from_.X ^ to_.X) | (from_.Y ^ to_.Y)) | (from_.Z ^ to_.Z));
	world_Bodies[b_19].Rotation = kernel_turned(world_Bodies[b_19].Rotation, world_Movers[m_20].Turned);
	world_Bodies[b_19].Velocity = kernel_flushed(world_Movers[m_20].Velocity);
	world_Bodies[b_19].Spin = kernel_flushed(world_Movers[m_20].Spin);
	world_Bodies[b_19].Touched = world_Movers[m_20].Touched;
	vec3 swing_ = (kernel_axisOf(kernel_product(world_Bodies[b_19].Rotation, kernel_conjugate(world_Bodies[b_19].AnchorRotation))) * (2.0 * world_Bodies[b_19].Traits.Radius));
	if (((LengthSquared((world_Bodies[b_19].Position - world_Bodies[b_19].Anchor)) + Dot(swing_, swing_)) > 6.399999983841553e-05)) {
		world_Bodies[b_19].Anchor = world_Bodies[b_19].Position;
		world_Bodies[b_19].AnchorRotation = world_Bodies[b_19].Rotation;
		world_Bodies[b_19].Still = 0u;
	} else {
		if (((world_Bodies[b_19].Still == 0u) || ((world_Movers[m_20].Touched != 0u) && ((world_Bodies[b_19].Traits.Flags & 8u) == 0u)))) {
			world_Bodies[b_19].Still = (min(world_Bodies[b_19].Still, (30u - world_Movers[m_20].Restless)) + 1u);
		}
	}
	if ((world_Bodies[b_19].Still >= 30u)) {
		world_Bodies[b_19].Velocity = vec3(float(0), float(0), float(0));
		world_Bodies[b_19].Spin = vec3(float(0), float(0), float(0));
	}
}

void kernel_Hold(uint i_) {
	world_Movers[i_].Custom |= (1u << world_Step.Bit);
}

bool kernel_meets(uint i_, uint bit_) {
	uint b_21 = i_;
	uint c_22 = bit_;
	if (((((world_Bodies[b_21].Traits.Layer & world_Conditions[c_22].Layers) == 0u) || (!kernel_ordered(world_Conditions[c_22].Min, world_Bodies[b_21].Position))) || (!kernel_ordered(world_Bodies[b_21].Position, world_Conditions[c_22].Max)))) {
		return false;
	}
	float speed_ = kernel_norm(world_Bodies[b_21].Velocity);
	return (((((speed_ >= world_Conditions[c_22].MinSpeed) && (speed_ <= world_Conditions[c_22].MaxSpeed)) && ((world_Conditions[c_22].Touching == 0u) || ((world_Bodies[b_21].Touched & world_Conditions[c_22].Touching) != 0u))) && (((world_Conditions[c_22].Needs & 1u) == 0u) || (world_Bodies[b_21].Still >= 30u))) && (((world_Conditions[c_22].Needs & 2u) == 0u) || (((world_Movers[i_].Custom >> bit_) & 1u) != 0u)));
}

uint kernel_stir(uint hash_, uint word_) {
	hash_ = ((hash_ ^ word_) * 2654435761u);
	return (hash_ ^ (hash_ >> 15));
}

uint kernel_stirVector(uint hash_, vec3 v_) {
	return kernel_stir(kernel_stir(kernel_stir(hash_, floatBitsToUint(v_.x)), floatBitsToUint(v_.y)), floatBitsToUint(v_.z));
}

void kernel_digest(uint i_) {
	uint b_24 = i_;
	uint low_ = kernel_stir(kernel_stirVector(kernel_stirVector(kernel_stir(i_, world_Bodies[b_24].Generation), world_Bodies[b_24].Position), kernel_axisOf(world_Bodies[b_24].Rotation)), floatBitsToUint(world_Bodies[b_24].Rotation.w));
	uint high_ = kernel_stirVector(kernel_stirVector(kernel_stirVector(kernel_stir(i_, world_Bodies[b_24].Still), world_Bodies[b_24].Velocity), world_Bodies[b_24].Spin), world_Bodies[b_24].Anchor);
	high_ = kernel_stir(kernel_stir(kernel_stirVector(high_, kernel_axisOf(world_Bodies[b_24].AnchorRotation)), world_Bodies[b_24].Met), world_Bodies[b_24].Touched);
	for (uint k_ = 0u; (k_ < world_Bodies[b_24].Owned); k_++) {
		uint memory_25 = ((world_Step.Current + world_Bodies[b_24].First) + k_);
		high_ = kernel_stir(high_, (world_Memories[memory_25].Key + world_Memories[memory_25].Feature));
		if ((world_Memories[memory_25].Feature != 0u)) {
			low_ = kernel_stir(kernel_stirVector(low_, world_Memories[memory_25].Friction), floatBitsToUint(world_Memories[memory_25].Twist));
			high_ = kernel_stirVector(kernel_stir(high_, floatBitsToUint(world_Memories[memory_25].Impulses[0])), vec3(world_Memories[memory_25].Impulses[1], world_Memories[memory_25].Impulses[2], world_Memories[memory_25].Impulses[3]));
		}
	}
	atomicAdd(world_Counters[8], kernel_stir(low_, high_));
	atomicAdd(world_Counters[9], kernel_stir((high_ + 1u), (low_ * 3u)));
}

void kernel_writeVector(uint at_, vec3 v_) {
	world_Reports[at_] = floatBitsToUint(v_.x);
	world_Reports[(at_ + 1u)] = floatBitsToUint(v_.y);
	world_Reports[(at_ + 2u)] = floatBitsToUint(v_.z);
}

void kernel_write(uint i_, uint fired_, uint contents_) {
	uint b_26 = i_;
	if ((world_Bodies[b_26].Still >= 30u)) {
		contents_ |= 4u;
	}
	uint at_ = atomicAdd(world_Counters[7], ((5u + (7u * (contents_ & 1u))) + (3u * (contents_ & 2u))));
	world_Reports[at_] = i_;
	world_Reports[(at_ + 1u)] = world_Bodies[b_26].Generation;
	world_Reports[(at_ + 2u)] = fired_;
	world_Reports[(at_ + 3u)] = world_Bodies[b_26].Touched;
	world_Reports[(at_ + 4u)] = contents_;
	at_ += 5u;
	if (((contents_ & 1u) != 0u)) {
		kernel_writeVector(at_, world_Bodies[b_26].Position);
		kernel_writeVector((at_ + 3u), kernel_axisOf(world_Bodies[b_26].Rotation));
		world_Reports[(at_ + 6u)] = floatBitsToUint(world_Bodies[b_26].Rotation.w);
		at_ += 7u;
	}
	if (((contents_ & 2u) != 0u)) {
		kernel_writeVector(at_, world_Bodies[b_26].Velocity);
		kernel_writeVector((at_ + 3u), world_Bodies[b_26].Spin);
	}
}

void kernel_Report(uint i_) {
	uint b_23 = i_;
	if ((i_ == 0u)) {
		world_Counters[10] = 1u;
	}
	if ((world_Bodies[b_23].Generation == 0u)) {
		return;
	}
	uint met_ = 0u;
	for (uint bit_ = 0u; (bit_ < world_Step.Conditions); bit_++) {
		if ((((world_Bodies[b_23].Traits.Flags & 16u) != 0u) && kernel_meets(i_, bit_))) {
			met_ |= (1u << bit_);
		}
	}
	uint fired_ = (met_ & ~(world_Bodies[b_23].Met & ~world_Step.Forget));
	world_Bodies[b_23].Met = met_;
	kernel_digest(i_);
	uint contents_ = 0u;
	if ((world_Movers[i_].InverseMass != 0.0)) {
		contents_ = ((world_Bodies[b_23].Traits.Flags / 32u) & 3u);
	}
	if ((world_Movers[i_].Crossed != 0u)) {
		contents_ |= 1u;
	}
	if ((world_Movers[i_].Asked != 0u)) {
		contents_ |= 8u;
	}
	if (((fired_ != 0u) || ((contents_ & 8u) != 0u))) {
		contents_ |= 3u;
	}
	if ((contents_ != 0u)) {
		kernel_write(i_, fired_, contents_);
	}
}

uint kernel_TileOf(float x_) {
	return (kernel_RegionOf(x_) / 2u);
}

Kernel_place kernel_tileAt(vec3 p_) {
	return Kernel_place(kernel_TileOf(p_.x), kernel_TileOf(p_.y), kernel_TileOf(p_.z));
}

uint kernel_TileHash(uint x_, uint y_, uint z_) {
	return kernel_stir(kernel_stir(kernel_stir(0u, x_), y_), z_);
}

Kernel_Tile kernel_findTile(Kernel_place at_) {
	uint index_ = kernel_TileHash(at_.X, at_.Y, at_.Z);
	Kernel_Tile tile_ = world_Tiles[(index_ & world_Step.TileMask)];
	for (; ((tile_.Nodes != 0u) && (((tile_.X != at_.X) || (tile_.Y != at_.Y)) || (tile_.Z != at_.Z))); ) {
		index_++;
		tile_ = world_Tiles[(index_ & world_Step.TileMask)];
	}
	return tile_;
}

Kernel_place kernel_after(Kernel_place at_, Kernel_place first_, Kernel_place last_) {
	if ((at_.X < last_.X)) {
		return Kernel_place((at_.X + 1u), at_.Y, at_.Z);
	}
	if ((at_.Z < last_.Z)) {
		return Kernel_place(first_.X, at_.Y, (at_.Z + 1u));
	}
	return Kernel_place(first_.X, (at_.Y + 1u), first_.Z);
}

uint kernel_rank(float share_) {
	return uint(int((min(max(share_, 0.0), 1.0) * 4095.0)));
}

void kernel_keep(uint i_, uint found_, Kernel_Candidate candidate_) {
	uint first_ = (i_ * 24u);
	uint at_ = (first_ + min(found_, 23u));
	if (((found_ >= 24u) && (world_Candidates[at_].Order <= candidate_.Order))) {
		return;
	}
	for (; ((at_ > first_) && (world_Candidates[(at_ - 1u)].Order > candidate_.Order)); ) {
		world_Candidates[at_] = world_Candidates[(at_ - 1u)];
		at_--;
	}
	world_Candidates[at_] = candidate_;
}

uint kernel_meetPart(uint i_, uint index_, uint found_, float reach_) {
	uint b_31 = i_;
	uint part_32 = index_;
	if ((((world_Parts[part_32].Layer & world_Bodies[b_31].Traits.Mask) == 0u) || ((world_Parts[part_32].Mask & world_Bodies[b_31].Traits.Layer) == 0u))) {
		return found_;
	}
	float distance_ = 0.0;
	if ((world_Parts[part_32].Kind == 2u)) {
		distance_ = kernel_nearTriangle(world_Bodies[b_31].Position, world_Parts[part_32].A, world_Parts[part_32].B, world_Parts[part_32].C, world_Parts[part_32].Sharp).Gap;
	}
	if (((distance_ >= reach_) && (world_Parts[part_32].Moving == 0u))) {
		return found_;
	}
	uint order_ = ((kernel_rank(Divide(distance_, reach_)) << 19) | (world_Parts[part_32].Key % 524288u));
	for (uint k_ = 0u; (k_ < min(found_, 24u)); k_++) {
		uint other_33 = ((i_ * 24u) + k_);
		if (((world_Candidates[other_33].Order == order_) && (world_Parts[(world_Candidates[other_33].ID - 1073741824u)].Key == world_Parts[part_32].Key))) {
			return found_;
		}
	}
	kernel_keep(i_, found_, Kernel_Candidate(order_, (1073741824u | index_)));
	return (found_ + 1u);
}

uint kernel_findParts(uint i_) {
	uint b_28 = i_;
	uint m_29 = i_;
	vec3 ahead_ = (kernel_inBox((world_Movers[m_29].Velocity + (world_Movers[m_29].Gain * 6.0)), kernel_splat(200.0)) * 0.008333333767950535);
	vec3 extent_ = ((world_Bounds[i_].Extent + abs(ahead_)) + kernel_splat(min(world_Movers[m_29].Whirl, world_Bodies[b_28].Traits.Radius)));
	vec3 low_ = kernel_flushed(((world_Bodies[b_28].Position + ahead_) - extent_));
	vec3 high_ = kernel_flushed(((world_Bodies[b_28].Position + ahead_) + extent_));
	float reach_ = ((world_Bodies[b_28].Traits.Radius + (2.0 * kernel_norm(ahead_))) + 0.019999999552965164);
	Kernel_place first_ = kernel_tileAt(low_);
	Kernel_place last_ = kernel_tileAt(high_);
	Kernel_place next_ = first_;
	Kernel_Tile tree_ = Kernel_Tile(uint(0), uint(0), uint(0), world_Step.Moving, world_Step.MovingNodes);
	uint[12] near_ = uint[12](uint(0), uint(0), uint(0), uint(0), uint(0), uint(0), uint(0), uint(0), uint(0), uint(0), uint(0), uint(0));
	uint found_ = uint(0);
	uint at_ = uint(0);
	uint visits_ = uint(0);
	for (; ((visits_ < 4096u) && ((at_ < tree_.Nodes) || (next_.Y <= last_.Y))); ) {
		uint count_ = 0u;
		for (; (((count_ < 12u) && (visits_ < 4096u)) && ((at_ < tree_.Nodes) || (next_.Y <= last_.Y))); ) {
			if ((at_ >= tree_.Nodes)) {
				tree_ = kernel_findTile(next_);
				next_ = kernel_after(next_, first_, last_);
				at_ = 0u;
				continue;
			}
			uint node_30 = ((2u * tree_.First) + at_);
			at_++;
			visits_++;
			if (((!kernel_ordered(world_Nodes[node_30].Min, high_)) || (!kernel_ordered(low_, world_Nodes[node_30].Max)))) {
				at_ = world_Nodes[node_30].Skip;
			} else {
				if ((world_Nodes[node_30].Part != 0u)) {
					near_[count_] = ((tree_.First + world_Nodes[node_30].Part) - 1u);
					count_++;
				}
			}
		}
		for (uint k_ = 0u; (k_ < count_); k_++) {
			found_ = kernel_meetPart(i_, near_[k_], found_, reach_);
		}
	}
	if ((visits_ == 4096u)) {
		atomicAdd(world_Counters[5], 1u);
	}
	return found_;
}

bool kernel_reaches(uint j_, vec3 center_, float radius_) {
	float reach_ = (radius_ + world_Bounds[j_].Radius);
	return (LengthSquared((world_Bounds[j_].Center - center_)) <= (reach_ * reach_));
}

uint kernel_meet(uint i_, uint j_, uint found_) {
	uint own_34 = i_;
	uint other_35 = j_;
	float distance_ = LengthSquared((world_Bounds[other_35].Center - world_Bounds[own_34].Center));
	float reach_ = (world_Bounds[own_34].Radius + world_Bounds[other_35].Radius);
	if ((((!kernel_overlap((world_Bounds[other_35].Center - world_Bounds[own_34].Center), (world_Bounds[other_35].Extent + world_Bounds[own_34].Extent))) || ((world_Bounds[own_34].Layer & world_Bounds[other_35].Mask) == 0u)) || ((world_Bounds[own_34].Mask & world_Bounds[other_35].Layer) == 0u))) {
		return found_;
	}
	if ((world_Step.Phase == 1u)) {
		if (((world_Bounds[other_35].Asleep == 0u) || ((j_ <= i_) && (world_Movers[j_].Woken != 0u)))) {
			return found_;
		}
	} else {
		if (((world_Bounds[other_35].Asleep != 0u) && (world_Bodies[i_].Still == 0u))) {
			atomicExchange(world_Movers[j_].Woken, 1u);
		}
	}
	kernel_keep(i_, found_, Kernel_Candidate((((4096u + kernel_rank(Divide(distance_, (reach_ * reach_)))) << 19) | j_), j_));
	return (found_ + 1u);
}

uint kernel_findBodies(uint i_, uint before_) {
	vec3 center_ = world_Bounds[i_].Center;
	vec3 extent_ = world_Bounds[i_].Extent;
	vec3 low_ = ((center_ - extent_) - kernel_splat(world_Step.Reach));
	vec3 high_ = ((center_ + extent_) + kernel_splat(world_Step.Reach));
	if ((world_Cells[(world_Bounds[i_].Cell - 1u)].Count > 200u)) {
		atomicAdd(world_Counters[5], 1u);
	}
	Kernel_place first_ = Kernel_place(kernel_column(low_.x), kernel_column(low_.y), kernel_column(low_.z));
	Kernel_place last_ = Kernel_place(kernel_column(high_.x), kernel_column(high_.y), kernel_column(high_.z));
	float radius_ = world_Bounds[i_].Radius;
	uint[12] near_ = uint[12](uint(0), uint(0), uint(0), uint(0), uint(0), uint(0), uint(0), uint(0), uint(0), uint(0), uint(0), uint(0));
	uint link_ = uint(0);
	uint found_ = before_;
	Kernel_place at_ = first_;
	for (; ((link_ != 0u) || (at_.Y <= last_.Y)); ) {
		uint count_ = 0u;
		for (; ((count_ < 12u) && ((link_ != 0u) || (at_.Y <= last_.Y))); ) {
			if ((link_ == 0u)) {
				link_ = kernel_firstIn(kernel_cellAt(at_.X, at_.Y, at_.Z));
				at_ = kernel_after(at_, first_, last_);
			}
			if ((link_ != 0u)) {
				uint j_ = ((link_ & ~2147483648u) - 1u);
				if (((link_ > (i_ + 1u)) && kernel_reaches(j_, center_, radius_))) {
					near_[count_] = j_;
					count_++;
				}
				link_ = world_Bounds[j_].Next;
			}
		}
		for (uint k_ = 0u; (k_ < count_); k_++) {
			found_ = kernel_meet(i_, near_[k_], found_);
		}
	}
	return found_;
}

void kernel_Pair(uint i_) {
	uint b_27 = i_;
	if (((world_Bodies[b_27].Generation == 0u) || (world_Bounds[i_].Asleep != world_Step.Phase))) {
		return;
	}
	if ((world_Step.Phase == 1u)) {
		if ((world_Movers[i_].Woken == 0u)) {
			return;
		}
		world_Bodies[b_27].Still = 20u;
		kernel_rouse(i_);
	}
	uint found_ = 0u;
	if (((world_Bodies[b_27].Traits.Flags & 2u) != 0u)) {
		found_ = kernel_findParts(i_);
	}
	if (((world_Bodies[b_27].Traits.Flags & 4u) != 0u)) {
		found_ = kernel_findBodies(i_, found_);
	}
	world_Movers[i_].Owned = found_;
	atomicAdd(world_Counters[0], min(found_, 24u));
}

void kernel_Place(uint i_) {
	uint m_36 = i_;
	uint limit_ = 24u;
	if ((world_Counters[0] > ((world_Step.Bodies + 24u) * 12u))) {
		limit_ = 12u;
	}
	if ((world_Movers[m_36].Owned > limit_)) {
		atomicAdd(world_Counters[5], (world_Movers[m_36].Owned - limit_));
		world_Movers[m_36].Owned = limit_;
	}
	if ((world_Movers[m_36].Owned == 0u)) {
		return;
	}
	world_Movers[m_36].First = atomicAdd(world_Counters[1], world_Movers[m_36].Owned);
	for (uint k_ = 0u; (k_ < world_Movers[m_36].Owned); k_++) {
		world_Memories[((world_Step.Current + world_Movers[m_36].First) + k_)] = Kernel_Memory(i_, world_Candidates[((i_ * 24u) + k_)].ID, uint(0), uint(0), vec3(0), float(0), float[4](float(0), float(0), float(0), float(0)));
	}
}

int kernel_fixed(float x_) {
	return int((kernel_within(x_, 1000.0) * 262144.0));
}

vec3 kernel_floating(Kernel_Sum s_) {
	return (vec3(float(s_.X), float(s_.Y), float(s_.Z)) * 3.814697265625e-06);
}

void kernel_load(inout Kernel_side s_, uint i_, uint extra_) {
	uint m_37 = i_;
	float shares_ = float((world_Movers[m_37].Touching + extra_));
	s_.Velocity = world_Movers[m_37].Velocity;
	s_.Spin = world_Movers[m_37].Spin;
	s_.Diagonal = (world_Movers[m_37].Diagonal * shares_);
	s_.Skew = (world_Movers[m_37].Skew * shares_);
	s_.InverseMass = (world_Movers[m_37].InverseMass * shares_);
}

vec3 kernel_symmetric(vec3 diagonal_, vec3 skew_, vec3 v_) {
	return vec3((((diagonal_.x * v_.x) + (skew_.z * v_.y)) + (skew_.y * v_.z)), (((skew_.z * v_.x) + (diagonal_.y * v_.y)) + (skew_.x * v_.z)), (((skew_.y * v_.x) + (skew_.x * v_.y)) + (diagonal_.z * v_.z)));
}

vec3 kernel_yield(inout Kernel_side s_, vec3 torque_) {
	return kernel_symmetric(s_.Diagonal, s_.Skew, torque_);
}

void kernel_deliver(uint i_, uint to_, vec3 impulse_, vec3 moment_) {
	uint m_38 = i_;
	if ((world_Movers[m_38].InverseMass == 0.0)) {
		return;
	}
	vec3 linear_ = (impulse_ * world_Movers[m_38].InverseMass);
	vec3 angular_ = kernel_symmetric(world_Movers[m_38].Diagonal, world_Movers[m_38].Skew, moment_);
	Kernel_Sum push_ = Kernel_Sum(kernel_fixed(linear_.x), kernel_fixed(linear_.y), kernel_fixed(linear_.z));
	Kernel_Sum turn_ = Kernel_Sum(kernel_fixed(angular_.x), kernel_fixed(angular_.y), kernel_fixed(angular_.z));
	switch (to_) {
	case 0u: {
		GATHER_SUM(world_Movers[m_38].Push, push_);
		GATHER_SUM(world_Movers[m_38].Turn, turn_);
	} break;
	case 1u: {
		GATHER_SUM(world_Movers[m_38].Shock, push_);
		GATHER_SUM(world_Movers[m_38].Shake, turn_);
	} break;
	default: {
		GATHER_SUM(world_Movers[m_38].Hold, push_);
		GATHER_SUM(world_Movers[m_38].Brace, turn_);
	} break;
	}
}

void kernel_exchange(uint slot_, uint to_, vec3 impulse_, vec3 moment_) {
	uint c_39 = slot_;
	kernel_deliver(world_Contacts[c_39].A, to_, impulse_, moment_);
	if ((world_Contacts[c_39].B < 1073741824u)) {
		kernel_deliver(world_Contacts[c_39].B, to_, (-impulse_), (-(moment_ + Cross(world_Contacts[c_39].Offset, impulse_))));
	}
}

void kernel_Warm(uint index_) {
	uint slot_ = kernel_contactAt(index_);
	uint c_40 = slot_;
	uint memory_41 = world_Contacts[c_40].Memory;
	Kernel_side a_ = Kernel_side(vec3(0), vec3(0), vec3(0), vec3(0), float(0));
	Kernel_side b_ = Kernel_side(vec3(0), vec3(0), vec3(0), vec3(0), float(0));
	kernel_load(a_, world_Contacts[c_40].A, world_Contacts[c_40].Extra);
	if ((world_Contacts[c_40].B < 1073741824u)) {
		kernel_load(b_, world_Contacts[c_40].B, world_Contacts[c_40].Extra);
		if ((world_Contacts[c_40].Extra == 0u)) {
			atomicMax(world_Movers[world_Contacts[c_40].A].Restless, (30u - world_Bodies[world_Contacts[c_40].B].Still));
			atomicMax(world_Movers[world_Contacts[c_40].B].Restless, (30u - world_Bodies[world_Contacts[c_40].A].Still));
		}
	}
	vec3 normal_ = world_Contacts[c_40].Normal;
	vec3 across_ = Cross(world_Contacts[c_40].Offset, normal_);
	vec3 middle_ = vec3(0);
	vec3 moment_ = vec3(0);
	float count_ = float(0);
	float total_ = float(0);
	uint used_ = (world_Memories[memory_41].Feature & 15u);
	for (uint k_ = 0u; ((used_ >> k_) != 0u); k_++) {
		if ((((used_ >> k_) & 1u) != 0u)) {
			vec3 arm_ = world_Contacts[c_40].Points[k_].Arm;
			vec3 leverA_ = Cross(arm_, normal_);
			vec3 leverB_ = (leverA_ + across_);
			world_Contacts[c_40].Masses[k_] = Divide(1.0, (((a_.InverseMass + b_.InverseMass) + Dot(leverA_, kernel_yield(a_, leverA_))) + Dot(leverB_, kernel_yield(b_, leverB_))));
			moment_ = (moment_ + (leverA_ * world_Memories[memory_41].Impulses[k_]));
			total_ += world_Memories[memory_41].Impulses[k_];
			middle_ = (middle_ + arm_);
			count_++;
		}
	}
	world_Contacts[c_40].Middle = (middle_ * Divide(1.0, count_));
	if ((count_ > 1.0)) {
		world_Contacts[c_40].Spread = kernel_norm((world_Contacts[c_40].Points[0].Arm - world_Contacts[c_40].Middle));
	}
	if ((total_ > 0.0)) {
		moment_ = ((moment_ + Cross(world_Contacts[c_40].Middle, world_Memories[memory_41].Friction)) + (normal_ * world_Memories[memory_41].Twist));
		kernel_exchange(slot_, 2u, ((normal_ * total_) + world_Memories[memory_41].Friction), moment_);
	}
}

float kernel_impulseFor(float old_, float mass_, float speed_, float gap_, float approach_, float restitution_) {
	float excess_ = (speed_ + (gap_ * 360.0));
	if (((approach_ > 0.0) && (gap_ < (approach_ * 0.0027777778450399637)))) {
		excess_ = (speed_ - (approach_ * restitution_));
	} else {
		if ((gap_ < (-9.999999960041972e-13))) {
			excess_ = ((speed_ + max((gap_ * 10.800000190734863), (-2.0))) * 0.9599999785423279);
			old_ = (old_ * 0.9599999785423279);
		}
	}
	return Flush(max((old_ - (mass_ * excess_)), 0.0));
}

Kernel_pressure kernel_remember(uint slot_, uint points_, float[4] impulses_) {
	uint c_46 = slot_;
	uint memory_47 = world_Contacts[c_46].Memory;
	Kernel_pressure p_ = Kernel_pressure(float(0), float(0), float(0), vec3(0), vec3(0));
	for (uint k_ = 0u; (k_ < points_); k_++) {
		float old_ = world_Memories[memory_47].Impulses[k_];
		if (((impulses_[k_] == 0.0) && (old_ == 0.0))) {
			continue;
		}
		float kept_ = Flush(min(impulses_[k_], (old_ + (world_Contacts[c_46].Masses[k_] * 0.30000001192092896))));
		world_Memories[memory_47].Impulses[k_] = kept_;
		p_.Total += impulses_[k_];
		p_.Added += (impulses_[k_] - old_);
		p_.Shock += (impulses_[k_] - kept_);
		p_.Moment = (p_.Moment + (world_Contacts[c_46].Points[k_].Arm * (impulses_[k_] - old_)));
		p_.ShockMoment = (p_.ShockMoment + (world_Contacts[c_46].Points[k_].Arm * (impulses_[k_] - kept_)));
	}
	p_.Moment = Cross(p_.Moment, world_Contacts[c_46].Normal);
	p_.ShockMoment = Cross(p_.ShockMoment, world_Contacts[c_46].Normal);
	return p_;
}

Kernel_pressure kernel_press(uint slot_, inout Kernel_side a_, inout Kernel_side b_) {
	uint c_44 = slot_;
	uint memory_45 = world_Contacts[c_44].Memory;
	vec3 normal_ = world_Contacts[c_44].Normal;
	vec3 across_ = Cross(world_Contacts[c_44].Offset, normal_);
	vec3 moved_ = (world_Movers[world_Contacts[c_44].A].Moved - (world_Contacts[c_44].Surface * (float(world_Step.Phase) * 0.0027777778450399637)));
	vec3 turn_ = world_Movers[world_Contacts[c_44].A].Turned;
	float opened_ = 0.0010000000474974513;
	if ((world_Contacts[c_44].B < 1073741824u)) {
		moved_ = (moved_ - world_Movers[world_Contacts[c_44].B].Moved);
		turn_ = (turn_ - world_Movers[world_Contacts[c_44].B].Turned);
		opened_ -= Dot(across_, world_Movers[world_Contacts[c_44].B].Turned);
	}
	opened_ += Dot(moved_, normal_);
	float parting_ = Dot((a_.Velocity - b_.Velocity), normal_);
	float[4] impulses_ = world_Memories[memory_45].Impulses;
	uint points_ = 1u;
	if ((world_Contacts[c_44].Spread > 0.0)) {
		points_ = 4u;
	}
	uint end_ = points_;
	for (uint at_ = 0u; (at_ < end_); at_++) {
		uint k_ = (at_ % 4u);
		float mass_ = world_Contacts[c_44].Masses[k_];
		if ((mass_ == 0.0)) {
			continue;
		}
		vec3 leverA_ = Cross(world_Contacts[c_44].Points[k_].Arm, normal_);
		vec3 leverB_ = (leverA_ + across_);
		float speed_ = ((parting_ + Dot(a_.Spin, leverA_)) - Dot(b_.Spin, leverB_));
		float impulse_ = kernel_impulseFor(impulses_[k_], mass_, speed_, ((world_Contacts[c_44].Points[k_].Gap + opened_) + Dot(turn_, leverA_)), world_Contacts[c_44].Approach, world_Contacts[c_44].Restitution);
		if ((impulse_ == impulses_[k_])) {
			continue;
		}
		float added_ = (impulse_ - impulses_[k_]);
		impulses_[k_] = impulse_;
		parting_ += (added_ * (a_.InverseMass + b_.InverseMass));
		a_.Spin = (a_.Spin + (kernel_yield(a_, leverA_) * added_));
		b_.Spin = (b_.Spin - (kernel_yield(b_, leverB_) * added_));
		if (((points_ > 1u) && (added_ > mass_))) {
			end_ = 16u;
		}
	}
	return kernel_remember(slot_, points_, impulses_);
}

void kernel_touch(uint i_, uint other_) {
	if ((other_ >= 1073741824u)) {
		atomicOr(world_Movers[i_].Touched, world_Parts[(other_ - 1073741824u)].Layer);
		return;
	}
	atomicOr(world_Movers[i_].Touched, world_Bounds[other_].Layer);
	atomicOr(world_Movers[other_].Touched, world_Bounds[i_].Layer);
}

vec3 kernel_grip(inout Kernel_side a_, inout Kernel_side b_, vec3 normal_, vec3 armA_, vec3 armB_) {
	vec3 slip_ = (((a_.Velocity - b_.Velocity) + Cross(a_.Spin, armA_)) - Cross(b_.Spin, armB_));
	slip_ = (slip_ - (normal_ * Dot(slip_, normal_)));
	float square_ = Dot(slip_, slip_);
	if ((square_ < 9.999999960041972e-13)) {
		return vec3(float(0), float(0), float(0));
	}
	vec3 leverA_ = Cross(armA_, slip_);
	vec3 leverB_ = Cross(armB_, slip_);
	float give_ = (((square_ * (a_.InverseMass + b_.InverseMass)) + Dot(leverA_, kernel_yield(a_, leverA_))) + Dot(leverB_, kernel_yield(b_, leverB_)));
	return (slip_ * Divide((-square_), give_));
}

void kernel_Solve(uint index_) {
	uint slot_ = kernel_contactAt(index_);
	uint c_42 = slot_;
	uint memory_43 = world_Contacts[c_42].Memory;
	Kernel_side a_ = Kernel_side(vec3(0), vec3(0), vec3(0), vec3(0), float(0));
	Kernel_side b_ = Kernel_side(vec3(0), vec3(0), vec3(0), vec3(0), float(0));
	kernel_load(a_, world_Contacts[c_42].A, world_Contacts[c_42].Extra);
	b_.Velocity = world_Contacts[c_42].Surface;
	if ((world_Contacts[c_42].B < 1073741824u)) {
		kernel_load(b_, world_Contacts[c_42].B, world_Contacts[c_42].Extra);
	}
	Kernel_pressure p_ = kernel_press(slot_, a_, b_);
	if (((p_.Total == 0.0) && (p_.Added == 0.0))) {
		return;
	}
	if (((p_.Shock > 0.0) || ((p_.Total > 0.0) && (world_Step.Phase == 5u)))) {
		kernel_touch(world_Contacts[c_42].A, world_Contacts[c_42].B);
	}
	float limit_ = (world_Contacts[c_42].Friction * p_.Total);
	vec3 friction_ = kernel_flushed(kernel_capped((world_Memories[memory_43].Friction + kernel_grip(a_, b_, world_Contacts[c_42].Normal, world_Contacts[c_42].Middle, (world_Contacts[c_42].Middle + world_Contacts[c_42].Offset))), limit_));
	vec3 added_ = (friction_ - world_Memories[memory_43].Friction);
	float twist_ = 0.0;
	if ((world_Contacts[c_42].Spread > 0.0)) {
		float give_ = Dot(world_Contacts[c_42].Normal, (kernel_yield(a_, world_Contacts[c_42].Normal) + kernel_yield(b_, world_Contacts[c_42].Normal)));
		twist_ = Flush(kernel_within((world_Memories[memory_43].Twist - Divide(Dot((a_.Spin - b_.Spin), world_Contacts[c_42].Normal), give_)), (limit_ * world_Contacts[c_42].Spread)));
	}
	kernel_exchange(slot_, 0u, ((world_Contacts[c_42].Normal * p_.Added) + added_), ((p_.Moment + Cross(world_Contacts[c_42].Middle, added_)) + (world_Contacts[c_42].Normal * (twist_ - world_Memories[memory_43].Twist))));
	if ((p_.Shock > 0.0)) {
		float share_ = Divide(p_.Shock, p_.Total);
		vec3 lost_ = (friction_ * share_);
		float lostTwist_ = (twist_ * share_);
		kernel_exchange(slot_, 1u, ((world_Contacts[c_42].Normal * p_.Shock) + lost_), ((p_.ShockMoment + Cross(world_Contacts[c_42].Middle, lost_)) + (world_Contacts[c_42].Normal * lostTwist_)));
		friction_ = kernel_flushed((friction_ - lost_));
		twist_ = Flush((twist_ - lostTwist_));
	}
	world_Memories[memory_43].Friction = friction_;
	world_Memories[memory_43].Twist = twist_;
}

Kernel_Sum kernel_carried(Kernel_Sum hold_, Kernel_Sum push_, Kernel_Sum shock_) {
	return Kernel_Sum(((hold_.X + push_.X) - shock_.X), ((hold_.Y + push_.Y) - shock_.Y), ((hold_.Z + push_.Z) - shock_.Z));
}

void kernel_Advance(uint i_) {
	uint m_48 = i_;
	if ((world_Movers[m_48].InverseMass == 0.0)) {
		return;
	}
	if ((world_Step.Phase > 0u)) {
		world_Movers[m_48].Velocity = kernel_capped((world_Movers[m_48].Velocity + kernel_floating(world_Movers[m_48].Push)), 200.0);
		world_Movers[m_48].Spin = kernel_capped((world_Movers[m_48].Spin + kernel_floating(world_Movers[m_48].Turn)), 45.0);
		world_Movers[m_48].Moved = (world_Movers[m_48].Moved + (world_Movers[m_48].Velocity * 0.0027777778450399637));
		world_Movers[m_48].Turned = (world_Movers[m_48].Turned + (world_Movers[m_48].Spin * 0.0027777778450399637));
		world_Movers[m_48].Hold = kernel_carried(world_Movers[m_48].Hold, world_Movers[m_48].Push, world_Movers[m_48].Shock);
		world_Movers[m_48].Brace = kernel_carried(world_Movers[m_48].Brace, world_Movers[m_48].Turn, world_Movers[m_48].Shake);
		world_Movers[m_48].Push = Kernel_Sum(int(0), int(0), int(0));
		world_Movers[m_48].Turn = Kernel_Sum(int(0), int(0), int(0));
		world_Movers[m_48].Shock = Kernel_Sum(int(0), int(0), int(0));
		world_Movers[m_48].Shake = Kernel_Sum(int(0), int(0), int(0));
	}
	if ((world_Step.Phase < 6u)) {
		world_Movers[m_48].Velocity = ((world_Movers[m_48].Velocity + world_Movers[m_48].Gain) + kernel_floating(world_Movers[m_48].Hold));
		world_Movers[m_48].Spin = (world_Movers[m_48].Spin + kernel_floating(world_Movers[m_48].Brace));
	}
}
