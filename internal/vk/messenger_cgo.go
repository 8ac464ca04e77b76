package vk

/*
#include <stdatomic.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

// Layers report from any thread, in the middle of calls that may not re-enter
// Go. So messages wait on a lock-free stack for Go to collect them.
typedef struct message { struct message* next; char* text; } message;
typedef struct { int32_t type; void* next; uint32_t flags; char* id_name; int32_t id; char* text; } callback_data;
typedef struct { int32_t type; void* next; uint32_t flags, severities, kinds; void* callback; void* user; } messenger_info;
typedef void* (*finder)(uint64_t, const char*);

static uint32_t on_message(uint32_t severity, uint32_t kind, const callback_data* data, void* inbox) {
	message* m = malloc(sizeof *m);
	if (!m) return 0;
	m->text = strdup(data->text);
	m->next = NULL;
	while (!atomic_compare_exchange_weak((_Atomic(message*)*)inbox, &m->next, m)) {}
	return 0;
}

static message* take_messages(void* inbox) { return atomic_exchange((_Atomic(message*)*)inbox, NULL); }

static void* new_info(void* inbox) {
	enum { create_info = 1000128004, warning = 0x100, error = 0x1000, validation = 2, performance = 4 };
	messenger_info* info = calloc(1, sizeof *info);
	*info = (messenger_info){create_info, NULL, 0, warning | error, validation | performance, on_message, inbox};
	return info;
}

static uint64_t create_messenger(uintptr_t find, uint64_t instance, void* info) {
	int32_t (*create)(uint64_t, void*, void*, uint64_t*) = ((finder)find)(instance, "vkCreateDebugUtilsMessengerEXT");
	uint64_t handle = 0;
	if (create) create(instance, info, NULL, &handle);
	return handle;
}

static void destroy_messenger(uintptr_t find, uint64_t instance, uint64_t handle) {
	void (*destroy)(uint64_t, uint64_t, void*) = ((finder)find)(instance, "vkDestroyDebugUtilsMessengerEXT");
	destroy(instance, handle, NULL);
}
*/
import "C"

import (
	"errors"
	"slices"
	"unsafe"
)

// A Messenger collects the warnings and errors of an instance's layers.
type Messenger struct {
	instance    Instance
	handle      C.uint64_t
	inbox, info unsafe.Pointer
}

// NewMessenger listens to an instance that has VK_EXT_debug_utils.
func NewMessenger(instance Instance) (*Messenger, error) {
	m := &Messenger{instance: instance, inbox: C.calloc(1, C.size_t(unsafe.Sizeof(uintptr(0))))}
	m.info = C.new_info(m.inbox)
	m.handle = C.create_messenger(C.uintptr_t(getInstanceProcAddr), C.uint64_t(instance), m.info)
	if m.handle == 0 {
		m.free()
		return nil, errors.New("the instance cannot report validation messages")
	}
	return m, nil
}

// Take returns the messages since the last call, oldest first.
func (m *Messenger) Take() []string {
	var texts []string
	for message := C.take_messages(m.inbox); message != nil; {
		next := message.next
		texts = append(texts, C.GoString(message.text))
		C.free(unsafe.Pointer(message.text))
		C.free(unsafe.Pointer(message))
		message = next
	}
	slices.Reverse(texts)
	return texts
}

// Destroy stops listening. Call Take first.
func (m *Messenger) Destroy() {
	C.destroy_messenger(C.uintptr_t(getInstanceProcAddr), C.uint64_t(m.instance), m.handle)
	m.free()
}

func (m *Messenger) free() {
	C.free(m.info)
	C.free(m.inbox)
}
