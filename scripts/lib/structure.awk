# Reads scripts/lib/layers and then the product's C files. Says where a folder includes one that is
# not below it, and where two structs or enums share a name.

function complain(text) {
	printf "%s:%d: %s\n", FILENAME, FNR, text
	failed = 1
}

FNR == NR {
	if ($1 != "#")
		for (i = 1; i <= NF; i++)
			layer[$i] = NR
	next
}

FNR == 1 {
	depth = split(FILENAME, part, "/")
	folder = part[1] == "src" && depth > 2 ? part[2] : ""
	if (folder != "" && !(folder in layer))
		complain("add the folder " folder " to scripts/lib/layers")
}

/^#include "[a-z_]+\// {
	split($2, included, /["\/]/)
	if (!(included[2] in layer)) {
		if (part[1] == "src" && included[2] != "augtrace")
			complain("src/ knows the beautifiers only through include/")
	} else if (part[1] != "src") {
		complain(part[1] "/ may not include src/")
	} else if (folder != "" && folder != included[2] && layer[included[2]] >= layer[folder]) {
		complain(folder "/ may not include " included[2] "/, which is not below it")
	}
}

# The hooks declare the kernel's structs under the kernel's names.
/^(struct|enum|union) [a-z_0-9]+ \{/ && FILENAME !~ /^bpf\/(kernel\.h|examples\/)/ {
	if ($2 in defined_in && defined_in[$2] != FILENAME)
		complain($1 " " $2 " is also in " defined_in[$2] "; rename one")
	defined_in[$2] = FILENAME
}

END { exit failed }
