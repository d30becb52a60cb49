/* command_learn.c: `spillway learn`, which lists, runs, exports and hands out lessons. */
#include "harness/commands/command.h"
#include "harness/learn/export.h"
#include "harness/learn/handout.h"
#include "harness/learn/terminal.h"
#include "harness/support/interrupt.h"
#include "harness/support/place.h"
#include "harness/support/str.h"
#include "harness/support/units.h"

#include <string.h>

#define SHIPPED_LESSONS "share/spillway/suites/lessons"

static const Option options[] = {
    {"list", NULL, "list the lessons instead of running them; the default if none is named", 0},
    {"answer", "N", "give this choice for the next question, without being asked; repeatable", 0},
    {"html", "DIR", "run the lessons (default: all that Spillway ships) and write them there as web pages", 0},
    {"handout", "DIR", "write the lesson's broken program there, with a case that checks its repair", 0},
    {0},
};

static bool load(Pool *pool, const char *path, Lessons *lessons) {
    CaseFiles files = {0};
    size_t before = lessons->count;
    if (!case_file_load_all(pool, (TextList){&path, 1, 1}, &files)) return false;
    FOR_EACH (file, files)
        if ((*file)->lesson) *LIST_ADD(pool, *lessons) = (*file)->lesson;
    if (lessons->count == before) status_report(STATUS_BAD_INPUT, "there is no `lesson` in %s", path);
    return lessons->count > before;
}

/* Shipped lessons are named like 09-heap-leak. */
static const char *short_name(const Lesson *lesson) {
    size_t digits = strspn(lesson->name, "0123456789");
    return digits && lesson->name[digits] == '-' ? lesson->name + digits + 1 : lesson->name;
}

/* The lesson's number among those shipped, or 0. */
static int64_t number_named(Lessons shipped, const char *name) {
    int64_t number = 0;
    if (units_parse_integer(name, 1, (int64_t)shipped.count, &number)) return number;
    for (size_t i = 0; i < shipped.count; i++)
        if (str_equal(name, shipped.items[i]->name) || str_equal(name, short_name(shipped.items[i])))
            return (int64_t)i + 1;
    return 0;
}

/* A folder from --handout may well have its lesson's name, so names come before paths. */
static bool choose(Pool *pool, Lessons shipped, const char *name, Lessons *chosen) {
    int64_t number = number_named(shipped, name);
    if (number) *LIST_ADD(pool, *chosen) = shipped.items[number - 1];
    if (number || disk_exists(name)) return number || load(pool, name, chosen);
    status_report(STATUS_BAD_INPUT, "there is no lesson or file `%s`\nhelp: `spillway learn` lists the lessons", name);
    return false;
}

static Status list(Pool *pool, Lessons lessons, Lessons shipped) {
    FOR_EACH (lesson, lessons)
        printf("%3zu  %-16s %s%s\n", (size_t)(lesson - lessons.items) + 1,
               text_as(pool, short_name(*lesson), TEXT_LINE), text_as(pool, (*lesson)->title, TEXT_LINE),
               (*lesson)->exercise ? " [exercise]" : "");
    if (lessons.items == shipped.items) puts("\nStart with: spillway learn 1");
    return STATUS_OK;
}

static Status hand_out(const Arguments *arguments, Lessons lessons, const char *folder) {
    if (lessons.count != 1) return command_misuse(arguments->command, "--handout takes one lesson");
    if (!lessons.items[0]->exercise)
        return status_report(STATUS_BAD_INPUT,
                             "this lesson has no `exercise`\nhelp: `spillway learn` marks those that do");
    return handout_write(arguments->pool, lessons.items[0]->exercise, folder);
}

static void suggest_more(const Lesson *lesson, Lessons shipped) {
    for (size_t i = 0; i < shipped.count; i++) {
        if (shipped.items[i] != lesson) continue;
        if (lesson->exercise)
            printf("\nRepair it yourself: spillway learn %zu --handout %s", i + 1, short_name(lesson));
        printf("\nStep through it in a browser: spillway learn %zu --html lessons\n", i + 1);
        if (i + 1 < shipped.count) printf("Next: spillway learn %zu\n", i + 2);
    }
}

static Status teach(const Course *course, Lessons lessons, Lessons shipped, TextList answers) {
    Status worst = STATUS_OK;
    FOR_EACH (lesson, lessons) {
        if (lesson != lessons.items) putchar('\n');
        Status status = terminal_teach(course, *lesson, answers);
        if (status == STATUS_BROKEN) return status;
        if (status != STATUS_OK) worst = status;
    }
    suggest_more(lessons.items[lessons.count - 1], shipped);
    return worst;
}

static bool check_answers(const Arguments *arguments) {
    TextList answers = command_values(arguments, "answer");
    int64_t number;
    FOR_EACH (answer, answers) {
        if (units_parse_integer(*answer, 1, INT32_MAX, &number)) continue;
        command_misuse(arguments->command, "--answer takes the number of a choice, not `%s`", *answer);
        return false;
    }
    return true;
}

static Status learn(const Arguments *arguments) {
    Pool *pool = arguments->pool;
    const char *html = command_value(arguments, "html", NULL), *handout = command_value(arguments, "handout", NULL);
    if (html && handout) return command_misuse(arguments->command, "give --html or --handout, not both");
    if (!check_answers(arguments)) return STATUS_BAD_INPUT;
    Lessons shipped = {0}, chosen = {0};
    if (!load(pool, place_installed(pool, SHIPPED_LESSONS), &shipped)) return STATUS_BROKEN;
    FOR_EACH (name, arguments->operands)
        if (!choose(pool, shipped, *name, &chosen)) return STATUS_BAD_INPUT;
    bool lists = command_values(arguments, "list").count || (!chosen.count && !html && !handout);
    if (!chosen.count) chosen = shipped;
    if (lists) return list(pool, chosen, shipped);
    interrupt_catch();
    if (handout) return hand_out(arguments, chosen, handout);
    Course course = {.pool = pool};
    Status status = course_prepare(&course, chosen);
    if (status != STATUS_OK) return status;
    return html ? export_lessons(&course, chosen, html)
                : teach(&course, chosen, shipped, command_values(arguments, "answer"));
}

const Command command_learn = {
    .name = "learn",
    .operands = "[LESSON...]",
    .summary = "List and run lessons on the JVM's memory, by number, name, file or folder",
    .examples = "spillway learn\n"
                "spillway learn 1\n"
                "spillway learn --html lessons\n"
                "spillway learn heap-leak --handout homework\n",
    .options = options,
    .most_operands = COMMAND_ANY_NUMBER,
    .run = learn,
};
