package engine

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"rengine/internal/storage"
)

// Binding lets one key push an action one way.
type Binding struct {
	Key      Key
	Negative bool
}

// String returns the form that files store: the key's name, after a minus sign if the binding is negative.
func (b Binding) String() string {
	if b.Negative {
		return "-" + b.Key.String()
	}
	return b.Key.String()
}

// ParseBinding reads what String writes, in any letter case.
func ParseBinding(text string) (Binding, error) {
	name, negative := strings.CutPrefix(strings.TrimPrefix(strings.TrimSpace(text), "+"), "-")
	key, ok := keyNamed(name)
	if !ok {
		return Binding{}, fmt.Errorf("%.40q is not a key; keys are named as in A, 7, Space, LeftShift, MouseLeft, PadA and PadLeftStickUp", text)
	}
	return Binding{key, negative}, nil
}

// binding is one that code declared. Its key may be KeyUnknown, to declare only the action or its direction.
type binding struct {
	Binding
	owner  storage.Owner
	action string
}

// keyMap holds the three layers of bindings. For each action, the last layer that has it counts.
type keyMap struct {
	bindings        []binding
	project, player map[string][]Binding
	stale           bool // the trackers must be made again
}

// BindButton declares an action that is 1 while any of the keys is down. Calling it again adds keys.
func (a *App) BindButton(action string, keys ...Key) {
	a.bindKey(action, KeyUnknown, false)
	for _, key := range keys {
		a.bindKey(action, key, false)
	}
}

// BindAxis declares an action that goes from -1 to 1 with two keys, and follows sticks and triggers
// part of the way. Either key may be KeyUnknown. Calling it again adds keys.
func (a *App) BindAxis(action string, negative, positive Key) {
	a.bindKey(action, negative, true)
	a.bindKey(action, positive, false)
}

func (a *App) bindKey(action string, key Key, negative bool) {
	if action == "" || key >= keyCount {
		a.Fail(fmt.Errorf("the action %q has no name, or an unknown key", action))
		return
	}
	a.input.bindings, a.input.stale = append(a.input.bindings, binding{Binding{key, negative}, a.plugins.owner(), action}), true
}

// SetProjectBindings takes the "input" of rengine.json, which declares actions and replaces the
// keys that code gave them. Hosts call it. After an error nothing has changed.
func (a *App) SetProjectBindings(actions map[string][]string) error {
	parsed := map[string][]Binding{}
	for _, action := range slices.Sorted(maps.Keys(actions)) {
		parsed[action] = []Binding{}
		for _, text := range actions[action] {
			b, err := ParseBinding(text)
			if err != nil {
				return fmt.Errorf("the action %q: %w", action, err)
			}
			parsed[action] = append(parsed[action], b)
		}
	}
	a.input.project, a.input.stale = parsed, true
	return nil
}

// Rebind gives an action the player's own keys, in place of the game's. They outlast a reload.
// The package stdlib/settings saves them.
func (a *App) Rebind(action string, bindings ...Binding) {
	if a.input.player == nil {
		a.input.player = map[string][]Binding{}
	}
	a.input.player[action] = slices.DeleteFunc(slices.Clone(bindings), func(b Binding) bool { return b.Key == KeyUnknown || b.Key >= keyCount })
	a.input.stale = true
}

// Rebound returns the names of the actions that Rebind was given, in order.
func (a *App) Rebound() []string { return slices.Sorted(maps.Keys(a.input.player)) }

// ResetBindings undoes every Rebind.
func (a *App) ResetBindings() { a.input.player, a.input.stale = nil, true }

// Actions returns the names of the actions that are declared, in order.
func (a *App) Actions() []string { return a.input.actions() }

func (m *keyMap) actions() []string {
	names := slices.Collect(maps.Keys(m.project))
	for _, b := range m.bindings {
		names = append(names, b.action)
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// Bindings returns the keys that an action has now. Presentation systems may call it.
func (a *App) Bindings(action string) []Binding { return a.input.keysOf(action) }

func (m *keyMap) keysOf(action string) (keys []Binding) {
	for _, layer := range [...]map[string][]Binding{m.player, m.project} {
		if keys, ok := layer[action]; ok {
			return slices.Clone(keys)
		}
	}
	for _, b := range m.bindings {
		if b.action == action && b.Key != KeyUnknown {
			keys = append(keys, b.Binding)
		}
	}
	return keys
}

// IsAxis reports whether an action was declared with a negative direction. Presentation systems may call it.
func (a *App) IsAxis(action string) bool { return a.input.isAxis(action) }

func (m *keyMap) isAxis(action string) bool {
	return slices.ContainsFunc(m.bindings, func(b binding) bool { return b.action == action && b.Negative }) ||
		slices.ContainsFunc(m.project[action], func(b Binding) bool { return b.Negative })
}

func (m *keyMap) bound(action string) bool {
	_, inProject := m.project[action]
	return inProject || slices.ContainsFunc(m.bindings, func(b binding) bool { return b.action == action })
}

// Prompt names the keys of some actions for a hint on the screen, such as "Space", "W/S A/D" for two axes, or
// "Left Stick". It follows rebinding and the keyboard's layout, and prefers the device that was used last.
func (f *Frame) Prompt(actions ...string) string {
	var prompts []string
	for _, action := range actions {
		f.action(action) // fails for one that is not bound
		prompts = append(prompts, f.Keys().prompt(f.app.Bindings(action)))
	}
	return strings.Join(slices.Compact(prompts), " ")
}

func (k *Keys) prompt(all []Binding) string {
	if handy := slices.DeleteFunc(slices.Clone(all), func(b Binding) bool { return b.Key.OnGamepad() != k.onPad }); len(handy) > 0 {
		all = handy
	}
	var labels []string
	for _, negative := range [...]bool{true, false} {
		if i := slices.IndexFunc(all, func(b Binding) bool { return b.Negative == negative }); i >= 0 {
			labels = append(labels, k.Label(all[i].Key))
		}
	}
	for _, stick := range [...]string{"Left Stick", "Right Stick"} {
		if len(labels) == 2 && strings.HasPrefix(labels[0], stick) && strings.HasPrefix(labels[1], stick) {
			return stick
		}
	}
	return strings.Join(labels, "/")
}
