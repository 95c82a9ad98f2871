check "rows have the arguments of this kernel's formats" "$PROGRAMS/check_rows" arguments
! has_btf || check "structs have the layouts of this kernel's BTF" "$PROGRAMS/check_rows" structs
