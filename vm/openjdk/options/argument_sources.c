#include "vm/openjdk/options/argument_sources.h"

#include "vm/base/prefix.h"
#include "vm/openjdk/options/complaint.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

/* Spaces part words except inside quotes, which are dropped. `prefix` goes before each word. */
static bool split(const char *text, const char *source, const char *prefix, Words *words) {
    for (;;) {
        while (isspace((unsigned char)*text)) text++;
        if (!*text) return true;
        AUTO_FREE char *word = checked_strdup(text);
        char *end = word, quote = 0;
        for (; *text && (quote || !isspace((unsigned char)*text)); text++) {
            if (quote ? *text == quote : *text == '"' || *text == '\'')
                quote ^= *text;
            else
                *end++ = *text;
        }
        if (quote) return complaint_refuse("Unmatched quote in %s", source);
        VEC_PUSH(*words, checked_format("%s%.*s", prefix, (int)(end - word), word));
    }
}

static bool add_file(const char *path, bool is_flags_file, Words *words) {
    FILE *file = fopen(path, "re");
    if (!file) return complaint_refuse("Could not open %s file '%s'", is_flags_file ? "flags" : "options", path);
    AUTO_FREE char *line = NULL;
    size_t capacity = 0;
    bool fine = true;
    while (fine && getline(&line, &capacity, file) >= 0) {
        if (is_flags_file) line[strcspn(line, "#")] = 0;
        fine = split(line, path, is_flags_file ? "-XX:" : "", words);
    }
    if (fine && !feof(file)) fatal_if_out_of_memory(path, capacity);
    fclose(file);
    return fine;
}

static bool add_word(const char *word, Words *words) {
    const char *options_file = after_prefix(word, "-XX:VMOptionsFile="), *flags_file = after_prefix(word, "-XX:Flags=");
    if (options_file) return add_file(options_file, false, words);
    if (flags_file) return add_file(flags_file, true, words);
    VEC_PUSH(*words, checked_strdup(word));
    return true;
}

static bool add_variable(const char *name, Words *words) {
    const char *text = secure_getenv(name);
    if (!text) return true;
    fprintf(stderr, "Picked up %s: %s\n", name, text);
    Words found = {0};
    bool fine = split(text, name, "", &found);
    FOR_EACH (word, found) {
        fine = fine && add_word(*word, words);
        free(*word);
    }
    VEC_FREE(found);
    return fine;
}

bool argument_sources_gather(const JavaVMInitArgs *invocation, Words *words) {
    if (!add_variable("JAVA_TOOL_OPTIONS", words)) return false;
    for (jint i = 0; i < invocation->nOptions; i++)
        if (!add_word(invocation->options[i].optionString, words)) return false;
    return add_variable("_JAVA_OPTIONS", words);
}
