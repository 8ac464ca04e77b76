package ecs

import (
	"errors"

	"rengine/internal/schema"
	"rengine/internal/storage"
)

// Errors that this package wraps; test for them with errors.Is.
var (
	// ErrWorldClosed refuses a change to a closed world.
	ErrWorldClosed = storage.ErrWorldClosed
	// ErrWorldLocked refuses a change that the running system did not declare.
	ErrWorldLocked = storage.ErrWorldLocked
	// ErrEntityNotFound says that an entity never existed or was destroyed.
	ErrEntityNotFound = storage.ErrEntityNotFound
	// ErrEntityExists refuses an ID that is or was in use.
	ErrEntityExists = storage.ErrEntityExists
	// ErrEntityIDExhausted refuses more than MaxEntities entities.
	ErrEntityIDExhausted = storage.ErrEntityIDExhausted
	// ErrForeignComponent refuses a store of another world.
	ErrForeignComponent = storage.ErrForeignComponent
	// ErrNilComponent refuses a nil store.
	ErrNilComponent = storage.ErrNilComponent
	// ErrPresentation refuses whatever would let presentation affect the simulation.
	ErrPresentation = storage.ErrPresentation
	// ErrHierarchyCycle refuses a parent that descends from the child.
	ErrHierarchyCycle = storage.ErrHierarchyCycle
	// ErrInvalidSchema refuses a schema or Go type that cannot be a component.
	ErrInvalidSchema = schema.ErrInvalidSchema
	// ErrSchemaConflict refuses a second, different component under one name.
	ErrSchemaConflict = storage.ErrSchemaConflict
	// ErrSchemaVersion refuses a migration that does not raise the version.
	ErrSchemaVersion = storage.ErrSchemaVersion
	// ErrFieldNotFound says that a schema has no field of a name.
	ErrFieldNotFound = schema.ErrFieldNotFound
	// ErrInvalidFieldValue refuses a value of the wrong type or out of range.
	ErrInvalidFieldValue = schema.ErrInvalidFieldValue

	// ErrComponentNotFound says that an entity lacks a component.
	ErrComponentNotFound = errors.New("ecs: entity does not have component")
	// ErrComponentReference says that a component was removed or replaced since the reference was taken.
	ErrComponentReference = errors.New("ecs: component reference is stale")
	// ErrNilSystem refuses a nil system.
	ErrNilSystem = errors.New("ecs: system is nil")
	// ErrSystemIDExhausted says that every system ID has been given out.
	ErrSystemIDExhausted = errors.New("ecs: system ID space exhausted")
	// ErrCommandBufferApplied refuses to apply a buffer twice.
	ErrCommandBufferApplied = errors.New("ecs: command buffer already applied")
)
