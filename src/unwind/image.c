#include "unwind/image.h"

#include <errno.h>
#include <gelf.h>
#include <search.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/shortage.h"
#include "mappings/elf_file.h"
#include "unwind/sources.h"
#include "unwind/symbols.h"

struct image {
	Elf *parts[FILE_PARTS];
	GElf_Phdr *segments;
	size_t segment_count;
	Dwarf_CFI *eh_frame;
	struct symbols symbols;
	/* NULL without debug info. */
	struct sources *sources;
	/* A tree of the sites that were asked for. A program has few that lead to a call. */
	void *sites;
};

static void read_code_segments(struct image *image)
{
	GElf_Phdr header;

	for (int i = 0; gelf_getphdr(image->parts[PART_OBJECT], i, &header); i++) {
		if (header.p_type != PT_LOAD || !(header.p_flags & PF_X))
			continue;
		image->segments = must_reallocarray(image->segments, image->segment_count + 1,
						    sizeof(header));
		image->segments[image->segment_count++] = header;
	}
}

static void *image_read(const int parts[FILE_PARTS])
{
	struct image *image = must_calloc(1, sizeof(*image));
	Elf **elf = image->parts;

	for (size_t part = 0; part < FILE_PARTS; part++)
		elf[part] = elf_of(parts[part], ELF_C_READ_MMAP_PRIVATE);
	if (!elf[PART_OBJECT]) {
		image_reader.free(image);
		return NULL;
	}
	image->eh_frame = dwarf_getcfi_elf(elf[PART_OBJECT]);
	read_code_segments(image);
	symbols_read(&image->symbols, elf[PART_OBJECT], elf[PART_DEBUG]);
	image->sources = sources_read(elf[PART_OBJECT], elf[PART_SHARED_DEBUG]) ?:
				 sources_read(elf[PART_DEBUG], elf[PART_SHARED_DEBUG]);
	for (size_t part = 0; part < FILE_PARTS; part++)
		elf_cntl(elf[part], ELF_C_FDDONE);
	return image;
}

static void free_site(void *site)
{
	free(((struct code_site *)site)->rules);
	free(site);
}

static void image_free(void *contents)
{
	struct image *image = contents;

	tdestroy(image->sites, free_site);
	sources_free(image->sources);
	symbols_free(&image->symbols);
	if (image->eh_frame)
		dwarf_cfi_end(image->eh_frame);
	for (size_t part = 0; part < FILE_PARTS; part++)
		elf_end(image->parts[part]);
	free(image->segments);
	free(image);
}

const struct file_reader image_reader = { image_read, image_free };

static int compare_sites(const void *a, const void *b)
{
	u64 first = ((const struct code_site *)a)->file_offset;
	u64 second = ((const struct code_site *)b)->file_offset;

	return (first > second) - (first < second);
}

static Dwarf_Frame *rules_in(Dwarf_CFI *table, u64 address)
{
	Dwarf_Frame *rules;

	return table && !dwarf_cfi_addrframe(table, address, &rules) ? rules : NULL;
}

static struct code_site *describe(struct image *image, u64 file_offset, u64 address)
{
	const struct symbol *symbol = symbols_find(&image->symbols, address);
	struct position positions[POSITIONS_MAX] = { 0 };
	size_t count = image->sources ? sources_find(image->sources, address, positions) : 1;
	struct code_site *site = must_calloc(1, sizeof(*site) + count * sizeof(*positions));

	site->file_offset = file_offset;
	site->rules = rules_in(image->eh_frame, address);
	if (!site->rules && image->sources)
		site->rules = rules_in(sources_debug_frame(image->sources), address);
	if (symbol) {
		positions[count - 1].function = symbol->name;
		site->symbol_offset = address - symbol->start;
	}
	site->count = count;
	memcpy(site->positions, positions, count * sizeof(*positions));
	return site;
}

const struct code_site *image_site(struct image *image, u64 file_offset)
{
	struct code_site **known = tfind(&(struct code_site){ .file_offset = file_offset },
					 &image->sites, compare_sites);

	if (known)
		return *known;
	for (size_t i = 0; i < image->segment_count; i++) {
		const GElf_Phdr *segment = &image->segments[i];
		struct code_site *site;

		if (file_offset - segment->p_offset >= segment->p_filesz)
			continue;
		errno = 0;
		site = describe(image, file_offset,
				file_offset - segment->p_offset + segment->p_vaddr);
		shortage_note();
		if (tsearch(site, &image->sites, compare_sites))
			return site;
		free_site(site);
	}
	return NULL;
}
