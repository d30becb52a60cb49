/* html_data.h: what index.html shows. It is results.json, thinned for size, with the files that it names put in. */
#pragma once

#include "reports/view.h"

#include <jansson.h>

json_t *html_data(const View *view);
