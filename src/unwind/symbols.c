#include "unwind/symbols.h"

#include <gelf.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/table.h"

static bool is_code(const GElf_Sym *entry)
{
	int type = GELF_ST_TYPE(entry->st_info);

	if (entry->st_shndx == SHN_UNDEF)
		return false;
	return type == STT_FUNC || type == STT_GNU_IFUNC || (type == STT_NOTYPE && entry->st_size);
}

static void read_table(struct symbols *symbols, Elf *elf, Elf_Scn *section, size_t names)
{
	Elf_Data *data = elf_getdata(section, NULL);
	GElf_Ehdr header;
	GElf_Sym entry;
	u64 thumb_bit;

	if (!data || !gelf_getehdr(elf, &header))
		return;
	thumb_bit = header.e_machine == EM_ARM;
	symbols->list = must_reallocarray(symbols->list,
					  symbols->count + data->d_size / sizeof(Elf32_Sym) + 1,
					  sizeof(struct symbol));
	for (int i = 0; gelf_getsym(data, i, &entry); i++) {
		const char *name = is_code(&entry) ? elf_strptr(elf, names, entry.st_name) : NULL;

		if (name && *name)
			symbols->list[symbols->count++] =
				(struct symbol){ entry.st_value & ~thumb_bit, entry.st_size, name,
						 GELF_ST_BIND(entry.st_info) == STB_LOCAL };
	}
}

static void read_tables(struct symbols *symbols, Elf *elf, GElf_Word type)
{
	GElf_Shdr header;

	for (Elf_Scn *section = NULL; elf && (section = elf_nextscn(elf, section));)
		if (gelf_getshdr(section, &header) && header.sh_type == type)
			read_table(symbols, elf, section, header.sh_link);
}

/* Of several names for one function, the one that a programmer calls it by comes first. */
static int compare_symbols(const void *first, const void *second)
{
	const struct symbol *a = first, *b = second;
	int order = COMPARE(a->start, b->start);

	order = order ?: COMPARE(!a->size, !b->size);
	order = order ?: COMPARE(a->is_local, b->is_local);
	order = order ?: COMPARE(strspn(a->name, "_"), strspn(b->name, "_"));
	order = order ?: COMPARE(strcspn(a->name, "@"), strcspn(b->name, "@"));
	return order ?: strcmp(b->name, a->name);
}

void symbols_read(struct symbols *symbols, Elf *elf, Elf *debug_elf)
{
	size_t kept = 1;

	*symbols = (struct symbols){ 0 };
	read_tables(symbols, elf, SHT_SYMTAB);
	if (!symbols->count)
		read_tables(symbols, debug_elf, SHT_SYMTAB);
	read_tables(symbols, elf, SHT_DYNSYM);
	if (!symbols->count)
		return;
	qsort(symbols->list, symbols->count, sizeof(struct symbol), compare_symbols);
	for (size_t i = 1; i < symbols->count; i++) {
		const struct symbol *last = &symbols->list[kept - 1], *next = &symbols->list[i];

		/* A bare label would hide the rest of the function that it is in. */
		if (next->start != last->start &&
		    (next->size || next->start - last->start >= last->size))
			symbols->list[kept++] = *next;
	}
	symbols->count = kept;
	symbols->list = must_reallocarray(symbols->list, kept, sizeof(struct symbol));
}

void symbols_free(struct symbols *symbols)
{
	free(symbols->list);
}

static int compare_with_symbol(const void *key, const void *element)
{
	const struct symbol *symbol = element;
	u64 address = *(const u64 *)key;

	return address < symbol->start ? -1 : address - symbol->start >= (symbol->size ?: 1);
}

const struct symbol *symbols_find(const struct symbols *symbols, u64 address)
{
	if (!symbols->count)
		return NULL;
	return bsearch(&address, symbols->list, symbols->count, sizeof(struct symbol),
		       compare_with_symbol);
}
