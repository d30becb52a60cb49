#include "vm/core/known.h"

Known known;
