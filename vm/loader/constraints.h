/* constraints.h: loader constraints (JVMS 5.3.4). The checks throw LinkageError. */
#pragma once

#include "vm/core/thread.h"

/* The loaders of `from` and of the member's owner must agree on each class that its descriptor names. */
MUST_CHECK bool constraints_check_field(Thread *t, Class *from, const Field *field);
MUST_CHECK bool constraints_check_method(Thread *t, Class *from, const Class *named, const Method *method);
/* The same for each method of a class that is being linked and those that it overrides or implements. */
MUST_CHECK bool constraints_check_overrides(Thread *t, Class *klass);
/* Before `loader` records `klass` under its name. */
MUST_CHECK bool constraints_check_record(Thread *t, Loader *loader, Class *klass);
/* Before the loaders that are neither permanent nor marked are freed. */
void constraints_forget_unmarked(void);
