#include "decode/demangle.h"

/* Or else libiberty declares its own. */
#define HAVE_DECL_BASENAME 1
#include <libiberty/demangle.h>
#include <setjmp.h>
#include <stdlib.h>

#include "base/memory.h"

#define SYMBOL_SIZE_MAX 4096
#define DEMANGLED_SIZE_MAX 2048
#define KEPT_BYTES_MAX (8 << 20)
#define ELLIPSIS "..."

struct spelling {
	char text[DEMANGLED_SIZE_MAX + sizeof(ELLIPSIS)];
	size_t size;
	jmp_buf when_full;
};

/* A short symbol can stand for a name of any length, so the library is not left to finish. */
static void append(const char *part, size_t size, void *context)
{
	struct spelling *spelling = context;
	size_t room = DEMANGLED_SIZE_MAX - spelling->size;

	memcpy(spelling->text + spelling->size, part, size < room ? size : room);
	spelling->size += size < room ? size : room;
	if (size > room)
		longjmp(spelling->when_full, 1);
}

/* Rust's older names are also valid C++ ones. */
static bool spell(struct spelling *spelling, const char *symbol)
{
	if (setjmp(spelling->when_full)) {
		memcpy(spelling->text + DEMANGLED_SIZE_MAX, ELLIPSIS, sizeof(ELLIPSIS));
		return true;
	}
	if (rust_demangle_callback(symbol, 0, append, spelling))
		return true;
	memset(spelling->text, 0, spelling->size);
	spelling->size = 0;
	return cplus_demangle_v3_callback(symbol, DMGL_PARAMS | DMGL_ANSI, append, spelling);
}

static void release_name(void *name)
{
	free(*(char **)name);
}

struct view demangle(struct demangler *demangler, struct view symbol)
{
	char **name;

	if (symbol.size < 3 || symbol.size > SYMBOL_SIZE_MAX || symbol.data[0] != '_' ||
	    (symbol.data[1] != 'Z' && symbol.data[1] != 'R'))
		return (struct view){ 0 };
	if (!demangler->names.count)
		demangler->names =
			(struct table){ sizeof(char *), release_name, .bytes = &demangler->bytes };
	name = table_get(&demangler->names, symbol);
	if (!*name) {
		char *text = must_format("%.*s", (int)symbol.size, symbol.data);
		struct spelling spelling = { .size = 0 };

		*name = must_strdup(spell(&spelling, text) ? spelling.text : "");
		demangler->bytes += strlen(*name);
		free(text);
	}
	return text_view(*name);
}

void demangler_trim(struct demangler *demangler)
{
	if (demangler->bytes > KEPT_BYTES_MAX)
		demangler_clear(demangler);
}

void demangler_clear(struct demangler *demangler)
{
	table_clear(&demangler->names);
	demangler->bytes = 0;
}
