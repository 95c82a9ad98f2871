#include "base/errors.h"

#include "errno_names.h"

struct error error_by_number(int number)
{
	struct errno_words words = errno_words(number);

	return (struct error){ words.name, words.text,
			       number == ERESTARTSYS || number == ERESTARTNOINTR ||
				       number == ERESTARTNOHAND ||
				       number == ERESTART_RESTARTBLOCK };
}
