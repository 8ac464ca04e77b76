package engine

import "rengine/internal/schema"

// Link is a field of a simulation resource that no schema, hash or snapshot sees. Its one field, To,
// leads systems to what a compiled plugin keeps outside the world and covers itself with App.AddState.
// Restoring gives it the resource's initial value.
type Link = schema.Link
