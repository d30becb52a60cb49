#include "vm/core/options.h"

Options options;
