#include "harness/learn/terminal.h"

#include "harness/learn/views.h"
#include "harness/support/interrupt.h"
#include "harness/support/str.h"
#include "harness/support/units.h"

#include <poll.h>
#include <string.h>
#include <unistd.h>

enum { PAGE_WIDTH = 88, LONGEST_REPLY = 256 };

typedef struct {
    Pool *pool;
    const Course *course;
    TextList answers;
    size_t answers_used;
    bool interactive;
    const Build *shown; /* the program of the part before */
    int asked, right;
    bool surprised;
} Classroom;

static void put_line(const char *indent, const char *line) {
    fputs(indent, stdout);
    text_put(stdout, line, TEXT_BLOCK, NULL);
    putchar('\n');
}

static void put_lines(const char *indent, TextList lines) {
    FOR_EACH (line, lines) put_line(**line ? indent : "", *line);
}

void terminal_put_prose(const char *text) {
    Pool pool = {0};
    TextList paragraphs = str_split(&pool, text ? text : "", "\n");
    FOR_EACH (paragraph, paragraphs) {
        TextList words = str_split(&pool, *paragraph, " ");
        size_t column = PAGE_WIDTH;
        FOR_EACH (word, words) {
            bool fits = column + 1 + strlen(*word) <= PAGE_WIDTH;
            putchar(fits ? ' ' : '\n');
            text_put(stdout, *word, TEXT_LINE, NULL);
            column = (fits ? column + 1 : 0) + strlen(*word);
        }
        putchar('\n');
    }
    pool_free(&pool);
}

/* NULL at the end of the input, or after an interrupt. */
static const char *read_reply(Classroom *room, const char *prompt) {
    if (!room->interactive) return NULL;
    printf("\n%s", prompt);
    fflush(stdout);
    struct pollfd sources[] = {{STDIN_FILENO, POLLIN, 0}, {interrupt_descriptor(), POLLIN, 0}};
    char *reply = pool_alloc(room->pool, LONGEST_REPLY);
    room->interactive = poll(sources, COUNT_OF(sources), -1) > 0 && !interrupt_signal() &&
                        read(STDIN_FILENO, reply, LONGEST_REPLY - 1) > 0;
    if (!room->interactive) return NULL;
    TextList words = str_split(room->pool, reply, " .\t\r\n");
    return words.count ? words.items[0] : "";
}

static TextList earlier_lines(const Classroom *room, const SourceReport *source) {
    if (room->shown)
        FOR_EACH (earlier, room->shown->sources)
            if (str_equal(earlier->name, source->name)) return text_lines(room->pool, earlier->text);
    return (TextList){0};
}

/* Lines that the part before did not have are marked. */
static void show_program(Classroom *room, const Build *build) {
    if (!build || build == room->shown) return;
    FOR_EACH (source, build->sources) {
        TextList lines = text_lines(room->pool, source->text), earlier = earlier_lines(room, source);
        put_line("\n  ", source->name);
        for (size_t i = 0; i < lines.count; i++) {
            bool changed = earlier.count && !str_listed(earlier, lines.items[i]);
            put_line(pool_format(room->pool, "  %c%3zu  ", changed ? '+' : ' ', i + 1), lines.items[i]);
        }
    }
    room->shown = build;
}

/* The number chosen, or 0. */
static int64_t ask(Classroom *room, const LessonPart *part) {
    terminal_put_prose(pool_format(room->pool, "Predict: %s", part->question));
    for (size_t i = 0; i < part->choices.count; i++)
        put_line(pool_format(room->pool, "  %zu. ", i + 1), part->choices.items[i]);
    if (!part->choices.count) {
        read_reply(room, "Decide, then press Enter to run it. ");
        return 0;
    }
    const char *prompt = pool_format(room->pool, "Your answer (1 to %zu, or Enter to skip): ", part->choices.count);
    const char *reply =
        room->answers_used < room->answers.count ? room->answers.items[room->answers_used++] : read_reply(room, prompt);
    int64_t choice = 0;
    while (reply && *reply && !units_parse_integer(reply, 1, (int64_t)part->choices.count, &choice))
        reply = read_reply(room, prompt);
    return choice;
}

static void reveal(Classroom *room, const LessonPart *part, int64_t choice) {
    if (!part->answer) return;
    room->asked += choice != 0;
    room->right += choice == part->answer;
    const char *remark = !choice ? "" : choice == part->answer ? "Right. " : "Not quite. ";
    terminal_put_prose(pool_format(room->pool, "%sThe answer is %jd: %s", remark, (intmax_t)part->answer,
                                   part->choices.items[part->answer - 1]));
}

static void show_run(Classroom *room, const LessonPart *part, const LessonRun *run) {
    put_line("\nRun: ", run->label);
    put_lines("  | ", text_lines(room->pool, run->out));
    put_lines("  ! ", text_lines(room->pool, run->err));
    put_line("  ", run->outcome);
    FOR_EACH (view, part->shows) {
        TextList lines = views_draw(room->pool, *view, run->steps);
        if (lines.count) putchar('\n');
        put_lines("  ", lines);
    }
    if (run->diagnosis) {
        putchar('\n');
        put_lines("  ", text_lines(room->pool, run->diagnosis));
    }
    if (run->surprise) put_line("\nThis run did not go as the lesson says: ", run->surprise);
    room->surprised |= run->surprise != NULL;
}

static bool teach_part(Classroom *room, const LessonPart *part) {
    Jobs jobs = course_jobs(room->course, part);
    if (part->heading) put_line("\n## ", part->heading);
    terminal_put_prose(part->text);
    show_program(room, course_program(room->course, part));
    if (part->question) {
        putchar('\n');
        FOR_EACH (job, jobs) put_line("  It will run on: ", course_label(room->pool, job));
    }
    int64_t choice = part->question ? ask(room, part) : 0;
    FOR_EACH (job, jobs) {
        LessonRun run;
        fflush(stdout);
        if (interrupt_signal() || !course_run(room->course, part, job, false, &run)) return false;
        show_run(room, part, &run);
        json_decref(run.steps);
    }
    reveal(room, part, choice);
    terminal_put_prose(part->explanation);
    return true;
}

Status terminal_teach(const Course *course, const Lesson *lesson, TextList answers) {
    Classroom room = {.pool = course->pool,
                      .course = course,
                      .answers = answers,
                      .interactive = isatty(STDIN_FILENO) && isatty(STDOUT_FILENO)};
    put_line("# ", lesson->title);
    FOR_EACH (part, lesson->parts) {
        if (part != lesson->parts.items) read_reply(&room, "Press Enter to go on. ");
        if (!teach_part(&room, part)) return STATUS_BROKEN;
    }
    if (lesson->summary) puts("\n## Remember");
    terminal_put_prose(lesson->summary);
    if (room.asked) printf("\nYou predicted %d of %d.\n", room.right, room.asked);
    return room.surprised ? STATUS_FAILED : STATUS_OK;
}
