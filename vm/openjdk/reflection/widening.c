#include "vm/openjdk/reflection/widening.h"

#include "vm/core/exception.h"
#include "vm/exec/boxing.h"

#include <string.h>

static bool widens(char from, char to) {
    const char *rank = from == 'C' ? "SIJFD" : from ? strchr("BSIJFD", from) : NULL;
    return rank && strchr(rank + 1, to);
}

bool widening_convert(Thread *t, Value *value, char from, char to) {
    if (from == to) return true;
    if (!widens(from, to)) return exception_throw(t, EXC_IllegalArgumentException, "argument type mismatch");
    int64_t whole = from == 'J' ? value->j : value->i;
    if (to == 'J') value->j = whole;
    if (to == 'F') value->f = (float)whole;
    if (to == 'D') value->d = from == 'F' ? value->f : (double)whole;
    return true;
}

bool widening_unbox(Thread *t, const Object *box, char to, Value *value) {
    if (!box) return exception_throw_plain(t, EXC_IllegalArgumentException);
    return widening_convert(t, value, box_open(box, value), to);
}
