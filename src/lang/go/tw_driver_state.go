// Puts the package's variables back between sessions, with all that they lead to. Everything is
// restored in its own place, so variables that shared memory at the start still do.
package main

import (
	twreflect "reflect"
	twruntime "runtime"
	twunsafe "unsafe"
)

// Copying more than this for each session would cost more than a new process does.
const twMostStateBytes = 4 << 20

type twPlace struct {
	kind    twreflect.Type
	address uintptr
	length  int
}

type twState struct {
	restorers []func()
	seen      map[twPlace]bool
	bytes     uintptr
	// It holds something that cannot be put back, such as a closure or a channel.
	isLost bool
}

// The argument has a pointer to each variable.
func twSaveState(variables []interface{}) *twState {
	state := &twState{seen: map[twPlace]bool{}, isLost: twruntime.NumGoroutine() > 1}
	for _, pointer := range variables {
		state.follow(twCopy(twreflect.ValueOf(pointer)))
	}
	return state
}

// Whether the next session would start as in a new process.
func (state *twState) restore() bool {
	if state.isLost || twruntime.NumGoroutine() > 1 {
		return false
	}
	for _, restorer := range state.restorers {
		restorer()
	}
	return true
}

func twCopy(value twreflect.Value) twreflect.Value {
	copied := twreflect.New(value.Type()).Elem()
	copied.Set(value)
	return copied
}

// Whether the memory that `value` refers to is yet to be saved, and small enough.
func (state *twState) admits(value twreflect.Value, length int) bool {
	place := twPlace{value.Type(), value.Pointer(), length}
	if value.IsNil() || state.seen[place] {
		return false
	}
	state.seen[place] = true
	state.bytes += value.Type().Elem().Size() * uintptr(length)
	state.isLost = state.isLost || state.bytes > twMostStateBytes
	return !state.isLost
}

// Saves what `value` refers to. It must have an address.
func (state *twState) follow(value twreflect.Value) {
	// Reflection changes an unexported field only by way of its address.
	value = twreflect.NewAt(value.Type(), twunsafe.Pointer(value.UnsafeAddr())).Elem()
	switch value.Kind() {
	case twreflect.Pointer:
		if state.admits(value, 1) {
			target, saved := value.Elem(), twCopy(value.Elem())
			state.restorers = append(state.restorers, func() { target.Set(saved) })
			state.follow(saved)
		}
	case twreflect.Slice:
		if length := value.Cap(); state.admits(value, length) {
			target, saved := value.Slice(0, length), twreflect.MakeSlice(value.Type(), length, length)
			twreflect.Copy(saved, target)
			state.restorers = append(state.restorers, func() { twreflect.Copy(target, saved) })
			state.followItems(saved)
		}
	case twreflect.Map:
		if state.admits(value, value.Len()) {
			state.saveMap(twCopy(value))
		}
	case twreflect.Array:
		state.followItems(value)
	case twreflect.Struct:
		for index := 0; index < value.NumField(); index++ {
			state.follow(value.Field(index))
		}
	case twreflect.Interface:
		if !value.IsNil() {
			state.follow(twCopy(value.Elem()))
		}
	case twreflect.Func, twreflect.Chan, twreflect.UnsafePointer:
		state.isLost = state.isLost || !value.IsNil()
	}
}

func (state *twState) followItems(list twreflect.Value) {
	// The kinds before this one are numbers, which refer to nothing.
	if list.Type().Elem().Kind() >= twreflect.Array {
		for index := 0; index < list.Len(); index++ {
			state.follow(list.Index(index))
		}
	}
}

func (state *twState) saveMap(target twreflect.Value) {
	var keys, values []twreflect.Value
	for entries := target.MapRange(); entries.Next(); {
		keys, values = append(keys, twCopy(entries.Key())), append(values, twCopy(entries.Value()))
		state.follow(keys[len(keys)-1])
		state.follow(values[len(values)-1])
	}
	state.restorers = append(state.restorers, func() {
		for _, key := range target.MapKeys() {
			target.SetMapIndex(key, twreflect.Value{})
		}
		for index, key := range keys {
			target.SetMapIndex(key, values[index])
		}
	})
}
