// A Vulkan layer that counts live objects, of one instance and device at a time.
// It keeps the counts as text in the file that COUNT_FILE names.
#include <fcntl.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <vulkan/vk_layer.h>

// Descriptor sets and command buffers are not counted: they lie in pools, which are.
#define PLAIN(X) X(Buffer) X(Image) X(ImageView) X(Sampler) X(Semaphore) X(Fence) X(QueryPool) X(ShaderModule) \
	X(PipelineLayout) X(DescriptorSetLayout) X(DescriptorPool) X(CommandPool)
#define KINDS(X) PLAIN(X) X(Memory) X(Pipeline)

#define NUMBER(kind) kind,
#define NAME(kind) #kind,
enum { KINDS(NUMBER) kinds };
static const char *names[] = {KINDS(NAME)};

static PFN_vkGetInstanceProcAddr next_instance;
static PFN_vkGetDeviceProcAddr next_device;
#define NEXT(command) ((PFN_##command)next_device(device, #command))

static void count(int kind, int change) {
	static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
	static int live[kinds], file = -1;
	char text[1024];
	int size = 0;
	pthread_mutex_lock(&lock);
	if (file < 0) file = open(getenv("COUNT_FILE"), O_WRONLY | O_CREAT, 0600);
	live[kind] += change;
	for (int i = 0; i < kinds; i++) size += sprintf(text + size, "Vk%s=%09d ", names[i], live[i]);
	if (pwrite(file, text, size, 0) != size) abort();
	pthread_mutex_unlock(&lock);
}

#define MAKER(command, kind) \
	static VkResult counted_##command(VkDevice device, const void *info, const void *allocator, void *made) { \
		count(kind, 1); \
		return NEXT(command)(device, info, allocator, made); \
	}
#define PIPELINE_MAKER(command) \
	static VkResult counted_##command(VkDevice device, void *cache, uint32_t many, const void *infos, const void *allocator, void *made) { \
		count(Pipeline, many); \
		return NEXT(command)(device, cache, many, infos, allocator, made); \
	}
#define DESTROYER(command, kind) \
	static void counted_##command(VkDevice device, void *object, const void *allocator) { \
		count(kind, object ? -1 : 0); \
		NEXT(command)(device, object, allocator); \
	}
#define PAIR(kind) MAKER(vkCreate##kind, kind) DESTROYER(vkDestroy##kind, kind)
PLAIN(PAIR)
MAKER(vkAllocateMemory, Memory)
DESTROYER(vkFreeMemory, Memory)
PIPELINE_MAKER(vkCreateGraphicsPipelines)
PIPELINE_MAKER(vkCreateComputePipelines)
DESTROYER(vkDestroyPipeline, Pipeline)

static VkResult counted_vkCreateInstance(const VkInstanceCreateInfo *info, const void *allocator, VkInstance *made) {
	VkLayerInstanceCreateInfo *chain = (void *)info->pNext;
	while (chain->sType != VK_STRUCTURE_TYPE_LOADER_INSTANCE_CREATE_INFO || chain->function != VK_LAYER_LINK_INFO) chain = (void *)chain->pNext;
	next_instance = chain->u.pLayerInfo->pfnNextGetInstanceProcAddr;
	chain->u.pLayerInfo = chain->u.pLayerInfo->pNext;
	return ((PFN_vkCreateInstance)next_instance(NULL, "vkCreateInstance"))(info, allocator, made);
}

static VkResult counted_vkCreateDevice(VkPhysicalDevice adapter, const VkDeviceCreateInfo *info, const void *allocator, VkDevice *made) {
	VkLayerDeviceCreateInfo *chain = (void *)info->pNext;
	while (chain->sType != VK_STRUCTURE_TYPE_LOADER_DEVICE_CREATE_INFO || chain->function != VK_LAYER_LINK_INFO) chain = (void *)chain->pNext;
	next_device = chain->u.pLayerInfo->pfnNextGetDeviceProcAddr;
	chain->u.pLayerInfo = chain->u.pLayerInfo->pNext;
	return ((PFN_vkCreateDevice)next_instance(NULL, "vkCreateDevice"))(adapter, info, allocator, made);
}

#define OFFER(command) if (!strcmp(name, #command)) return (PFN_vkVoidFunction)counted_##command;
#define OFFER_PAIR(kind) OFFER(vkCreate##kind) OFFER(vkDestroy##kind)

PFN_vkVoidFunction counted_vkGetDeviceProcAddr(VkDevice device, const char *name) {
	PLAIN(OFFER_PAIR)
	OFFER(vkGetDeviceProcAddr) OFFER(vkAllocateMemory) OFFER(vkFreeMemory)
	OFFER(vkCreateGraphicsPipelines) OFFER(vkCreateComputePipelines) OFFER(vkDestroyPipeline)
	return next_device(device, name);
}

PFN_vkVoidFunction counted_vkGetInstanceProcAddr(VkInstance instance, const char *name) {
	OFFER(vkGetInstanceProcAddr) OFFER(vkGetDeviceProcAddr) OFFER(vkCreateInstance) OFFER(vkCreateDevice)
	return next_instance ? next_instance(instance, name) : NULL;
}
