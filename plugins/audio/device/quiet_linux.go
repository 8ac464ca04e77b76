package device

/*
#cgo pkg-config: alsa
#include <alsa/asoundlib.h>

static void ignore(const char *file, int line, const char *function, int error, const char *format, ...) {}
static void quieten(void) { snd_lib_error_set_handler(ignore); }
*/
import "C"

// quieten stops ALSA from printing a screenful for a missing card. The warning has the cause.
func quieten() { C.quieten() }
