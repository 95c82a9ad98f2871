/* The input of the `recording` target: a mode, a layer, and then bytes for that layer. */
#ifndef AUGTRACE_FUZZ_RECORDING_INPUT_H
#define AUGTRACE_FUZZ_RECORDING_INPUT_H

#define RECORDING_HEAD_SIZE 2

enum layer {
	LAYER_FILE,
	/* A file whose checksums are made right first. */
	LAYER_BLOCKS,
	/* The packed records of a file's only block. */
	LAYER_PACKED,
	LAYERS,
};

#endif
