// Package compat gives Dear ImGui the C functions that older systems lack. It is apart from
// package view so that the C compiler does not run whenever that changes.
package compat

/*
// The archive that cimgui-go ships was built against newer C libraries than some systems have.
#include <stdarg.h>
#include <stdio.h>
#include <ctype.h>

#ifdef __linux__
extern int plain_vsscanf(const char*, const char*, va_list) __asm__("__isoc99_vsscanf");
__attribute__((weak)) int __isoc23_sscanf(const char* text, const char* format, ...) {
	va_list arguments;
	va_start(arguments, format);
	int count = plain_vsscanf(text, format, arguments);
	va_end(arguments);
	return count;
}
#endif

#ifdef _WIN32
static int is_blank(int c) { return c == ' ' || c == '\t'; }
__attribute__((selectany)) int (*__imp_isblank)(int) = is_blank;
#endif
*/
import "C"
