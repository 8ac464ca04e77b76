package machine

import "reflect"

// MakeMap makes an empty map.
func (b *Builder) MakeMap(dst *Var) {
	b.step(func() { dst.value.Set(reflect.MakeMap(dst.Type.Reflect)) }, dst)
}

// keyOf views key as the map wants it.
func keyOf(table, key *Var) reflect.Value {
	value := key.as(table.Type.Reflect.Key())
	if value.Kind() == reflect.Interface {
		if box, ok := unwrap(value.Interface()); ok && !box.typ.Reflect.Comparable() {
			panic(runtimeError("runtime error: hash of unhashable type " + box.typ.Name))
		}
	}
	return value
}

// Lookup computes dst, ok = table[key]; ok may be nil.
func (b *Builder) Lookup(dst, ok, table, key *Var) {
	b.failingStep(func() {
		value := table.value.MapIndex(keyOf(table, key))
		if value.IsValid() {
			dst.set(value)
		} else {
			dst.value.SetZero()
		}
		if ok != nil {
			*in[bool](ok) = value.IsValid()
		}
	}, dst, ok, table, key)
}

// Update does table[key] = value.
func (b *Builder) Update(table, key, value *Var) {
	element := table.Type.Reflect.Elem()
	b.failingStep(func() { table.value.SetMapIndex(keyOf(table, key), value.as(element)) }, table, key, value)
}

// Delete does delete(table, key).
func (b *Builder) Delete(table, key *Var) {
	b.failingStep(func() { table.value.SetMapIndex(keyOf(table, key), reflect.Value{}) }, table, key)
}

// Count computes len(x) for a map or a channel.
func (b *Builder) Count(dst, x *Var) {
	b.step(func() { *in[int](dst) = x.value.Len() }, dst, x)
}

// CloneMap computes dst = maps.Clone(table).
func (b *Builder) CloneMap(dst, table *Var) {
	b.step(func() {
		dst.value.SetZero()
		if !table.value.IsNil() {
			dst.value.Set(reflect.MakeMapWithSize(dst.Type.Reflect, table.value.Len()))
			for key, value := range table.value.Seq2() {
				dst.value.SetMapIndex(key, value)
			}
		}
	}, dst, table)
}

// RangeMap begins a range loop. The iterator is a variable of any pointer type.
func (b *Builder) RangeMap(iterator, table *Var) {
	b.step(func() { *in[*reflect.MapIter](iterator) = reflect.ValueOf(table.value.Interface()).MapRange() }, iterator, table)
}

// NextEntry advances a range loop over a map of the given type.
func (b *Builder) NextEntry(ok, key, value, iterator *Var, table *Type) {
	keyLayout, valueLayout := table.Reflect.Key(), table.Reflect.Elem()
	b.step(func() {
		entries := *in[*reflect.MapIter](iterator)
		if *in[bool](ok) = entries.Next(); *in[bool](ok) {
			key.as(keyLayout).SetIterKey(entries)
			value.as(valueLayout).SetIterValue(entries)
		}
	}, ok, key, value, iterator)
}
