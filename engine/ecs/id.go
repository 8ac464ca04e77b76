package ecs

import "rengine/internal/schema"

// Entity identifies an entity in one world. Zero is never an entity, and a
// value never recurs: a reused slot has a new generation.
type Entity = schema.Entity

// AssetID is the identity of an asset, the same on every machine and in every
// run. Zero is no asset. A struct whose only field is an AssetID counts as one.
type AssetID = schema.AssetID
