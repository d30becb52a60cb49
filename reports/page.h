/* page.h: what Spillway's web pages share. A page is one file that holds its files from html/ and its data as JSON.
 * Its script puts every text into it as a text node, and its policy forbids all network use. */
#pragma once

#include <jansson.h>
#include <stdio.h>

#define PAGE_EMBED(symbol, file)                                                                              \
    __asm__(".pushsection .rodata\n" #symbol ": .incbin \"" HTML_FOLDER "/" file "\"\n.byte 0\n.popsection"); \
    extern const char symbol[] __attribute__((visibility("hidden")))

/* Up to and with <body>. `style` follows the theme's. */
void page_begin(FILE *stream, const char *title, const char *style);

/* `scripts` follow dom.js, and end with NULL. */
void page_end(FILE *stream, const json_t *data, const char *const *scripts);
