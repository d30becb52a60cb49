#include "harness/cases/lesson.h"

#include "harness/cases/field.h"
#include "harness/support/str.h"

#include <string.h>

static const char *required_text(Diag *diag, const Node *node, const char *key) {
    if (!node_get(node, key)) diag_error(diag, node->span, "`%s` is missing here", key);
    return field_text(diag, node, key);
}

static CaseList find_cases(CaseFile *file, const Node *node, const char *key) {
    Diag *diag = &file->diag;
    const char *name = required_text(diag, node, key);
    CaseList found = {0};
    TextList names = {0};
    FOR_EACH (c, file->cases) {
        if (!c->sweep && (str_equal(c->base_name, name) || str_equal(c->name, name))) *LIST_ADD(diag->pool, found) = c;
        if (!c->sweep) str_add(diag->pool, &names, c->base_name);
    }
    if (found.count || !name) return found;
    str_add(diag->pool, &names, NULL);
    diag_error(diag, node_get(node, key)->span, "this file has no case named `%s` that a lesson can run", name);
    if (names.count > 1) diag_help_choose(diag, name, names.items);
    return found;
}

static void parse_question(Diag *diag, const Node *node, LessonPart *part) {
    part->choices = field_texts(diag, node, "choices");
    if (!part->choices.count && !node_get(node, "answer")) {
        part->question = field_text(diag, node, "ask");
        return;
    }
    part->question = required_text(diag, node, "ask");
    if (part->choices.count && node_get(node, "answer")) {
        part->answer = field_integer(diag, node, "answer", 1, (int64_t)part->choices.count, 0);
        return;
    }
    diag_error(diag, node->span, "`choices` and `answer` go together");
    diag_help(diag, "list the `choices`, and give the number of the right one, from 1, as `answer`");
}

static LessonPart parse_part(CaseFile *file, const Node *node) {
    Diag *diag = &file->diag;
    LessonPart part = {.heading = field_text(diag, node, "heading"),
                       .text = field_text(diag, node, "text"),
                       .cases = find_cases(file, node, "case"),
                       .vms = field_words(diag, node, "vms", "VM", vocabulary_lesson_vms),
                       .shows = field_words(diag, node, "show", "view", vocabulary_lesson_views),
                       .explanation = field_text(diag, node, "then")};
    if (!part.vms.count) str_add(diag->pool, &part.vms, vocabulary_lesson_vms[0]);
    parse_question(diag, node, &part);
    return part;
}

static Exercise *parse_exercise(CaseFile *file, const Node *node) {
    Diag *diag = &file->diag;
    CaseList broken = find_cases(file, node, "broken"), check = find_cases(file, node, "check");
    Exercise *exercise = POOL_NEW(diag->pool, Exercise);
    *exercise = (Exercise){required_text(diag, node, "task"), broken.count ? broken.items[0] : NULL,
                           check.count ? check.items[0] : NULL};
    if (exercise->broken && !exercise->broken->program.sources.count)
        diag_error(diag, node_get(node, "broken")->span, "this case has no source to hand out");
    return exercise;
}

Lesson *lesson_parse(CaseFile *file, const Node *written) {
    Diag *diag = &file->diag;
    const Node *node = field_as_mapping(diag, written, "a lesson", vocabulary_lesson_keys);
    if (!node) return NULL;
    Lesson *lesson = POOL_NEW(diag->pool, Lesson);
    const char *name = disk_name_of(diag->path), *dot = strrchr(name, '.');
    lesson->name = pool_copy_bytes(diag->pool, name, dot && dot != name ? (size_t)(dot - name) : strlen(name));
    lesson->title = required_text(diag, node, "title");
    lesson->summary = field_text(diag, node, "summary");
    NodeList parts = node_items(diag->pool, node_get(node, "parts"));
    if (!parts.count) diag_error(diag, node->span, "this lesson has no `parts`");
    FOR_EACH (part, parts)
        if (field_as_mapping(diag, *part, "a part", vocabulary_lesson_part_keys))
            *LIST_ADD(diag->pool, lesson->parts) = parse_part(file, *part);
    const Node *exercise = field_mapping(diag, node, "exercise", vocabulary_exercise_keys);
    if (exercise) lesson->exercise = parse_exercise(file, exercise);
    return lesson;
}
