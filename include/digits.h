/* Numbers as text for the hot path, where printf would cost more than all the rest of a line. */
#ifndef AUGTRACE_DIGITS_H
#define AUGTRACE_DIGITS_H

#include <string.h>

#include "integers.h"

/* Each writes at most this, with no NUL, and returns the end of what it wrote. */
#define DIGITS_MAX 24

static inline unsigned int decimal_length(u64 number)
{
	unsigned int length = 1;

	for (; number >= 10000; number /= 10000)
		length += 4;
	return length + (number >= 10) + (number >= 100) + (number >= 1000);
}

/* `number` is below 100. */
static inline char *put_digit_pair(char *at, unsigned int number)
{
	static const char pairs[] = "00010203040506070809101112131415161718192021222324"
				    "25262728293031323334353637383940414243444546474849"
				    "50515253545556575859606162636465666768697071727374"
				    "75767778798081828384858687888990919293949596979899";

	return mempcpy(at, pairs + (size_t)2 * number, 2);
}

/* The last `length` digits, with leading zeroes. */
static inline char *put_digits(char *at, u64 number, unsigned int length)
{
	unsigned int left = length;

	for (; left >= 2; number /= 100) {
		left -= 2;
		put_digit_pair(at + left, number % 100);
	}
	if (left)
		*at = (char)('0' + number % 10);
	return at + length;
}

static inline char *put_unsigned(char *at, u64 number)
{
	if (number >= 10)
		return put_digits(at, number, decimal_length(number));
	*at = (char)('0' + number);
	return at + 1;
}

static inline char *put_signed(char *at, s64 number)
{
	if (number >= 0)
		return put_unsigned(at, number);
	*at = '-';
	return put_unsigned(at + 1, -(u64)number);
}

static inline char *put_in_base(char *at, u64 number, unsigned int digit_bits)
{
	unsigned int length = (63 - __builtin_clzll(number | 1)) / digit_bits + 1;

	for (unsigned int i = length; i--; number >>= digit_bits)
		at[i] = "0123456789abcdef"[number & ((1u << digit_bits) - 1)];
	return at + length;
}

static inline char *put_hex(char *at, u64 number)
{
	at[0] = '0';
	at[1] = 'x';
	return put_in_base(at + 2, number, 4);
}

static inline char *put_octal(char *at, u64 number)
{
	*at = '0';
	return number ? put_in_base(at + 1, number, 3) : at + 1;
}

#define PUT_LITERAL(at, literal) ((char *)mempcpy(at, literal, sizeof(literal) - 1))

#endif
