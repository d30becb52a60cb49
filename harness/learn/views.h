/* views.h: the steps of a recorded run as tables of text. */
#pragma once

#include "reports/pool.h"

#include <jansson.h>

/* The lines of the view with this name in a part's `show`; none if it is not drawn from steps, or there are none. */
TextList views_draw(Pool *pool, const char *view, const json_t *steps);
