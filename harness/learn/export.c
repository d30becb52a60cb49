#include "harness/learn/export.h"

#include "harness/learn/views.h"
#include "harness/support/str.h"
#include "reports/lesson_page.h"
#include "reports/outdir.h"
#include "reports/results_json.h"

#include <errno.h>
#include <stdlib.h>

#define INDEX_PAGE "index.html"

typedef struct {
    Pool *pool;
    const Course *course;
    OutDir *out;
    bool surprised, stopped;
} Press;

static const char *page_of(Pool *pool, const Lesson *lesson) {
    return pool_format(pool, "lesson-%s.html", lesson->name);
}

static json_t *run_data(Press *press, const LessonPart *part, const Job *job) {
    Pool *pool = press->pool;
    LessonRun run;
    press->stopped = press->stopped || !course_run(press->course, part, job, true, &run);
    if (press->stopped) return NULL;
    if (run.surprise)
        status_report(STATUS_FAILED, "`%s` did not go as its lesson says: %s", job->c->name, run.surprise);
    press->surprised |= run.surprise != NULL;
    json_t *views = json_object();
    FOR_EACH (view, part->shows)
        json_object_set_new(views, *view, results_json_texts(views_draw(pool, *view, run.steps)));
    return json_pack("{so so so so so so so so}", "label", results_json_text(run.label), "outcome",
                     results_json_text(run.outcome), "out", results_json_text(run.out), "err",
                     results_json_text(run.err), "diagnosis", results_json_text(run.diagnosis), "surprise",
                     results_json_text(run.surprise), "views", views, "steps", run.steps);
}

static json_t *part_data(Press *press, const LessonPart *part) {
    json_t *sources = json_array(), *runs = json_array();
    const Build *build = course_program(press->course, part);
    if (build)
        FOR_EACH (source, build->sources)
            json_array_append_new(sources, json_pack("{so so}", "name", results_json_text(source->name), "text",
                                                     results_json_text(source->text)));
    Jobs jobs = course_jobs(press->course, part);
    FOR_EACH (job, jobs) json_array_append_new(runs, run_data(press, part, job));
    return json_pack("{so so so so so sI so so}", "heading", results_json_text(part->heading), "text",
                     results_json_text(part->text), "sources", sources, "question", results_json_text(part->question),
                     "choices", results_json_texts(part->choices), "answer", (json_int_t)part->answer, "explanation",
                     results_json_text(part->explanation), "runs", runs);
}

static void write_page(Press *press, const char *name, const char *title, json_t *data) {
    size_t length;
    char *page = lesson_page(title, data, &length);
    press->stopped = press->stopped || !outdir_write(press->out, name, page, length);
    free(page);
    json_decref(data);
}

static void write_lesson(Press *press, const Lesson *lesson, json_t *next) {
    Pool *pool = press->pool;
    json_t *parts = json_array();
    FOR_EACH (part, lesson->parts) json_array_append_new(parts, part_data(press, part));
    write_page(press, page_of(pool, lesson), lesson->title,
               json_pack("{so so so sO?}", "title", results_json_text(lesson->title), "summary",
                         results_json_text(lesson->summary), "parts", parts, "next", next));
    if (!press->stopped)
        printf("%s\n", text_as(pool, disk_join(pool, outdir_path(press->out), page_of(pool, lesson)), TEXT_LINE));
    fflush(stdout);
}

Status export_lessons(const Course *course, Lessons lessons, const char *folder) {
    Pool *pool = course->pool;
    TextList pages = {0};
    json_t *index = json_array();
    FOR_EACH (lesson, lessons) {
        const char *page = page_of(pool, *lesson);
        if (str_listed(pages, page))
            return status_report(STATUS_BAD_INPUT, "two lessons are named `%s`", (*lesson)->name);
        str_add(pool, &pages, page);
        json_array_append_new(
            index, json_pack("{so so}", "page", results_json_text(page), "title", results_json_text((*lesson)->title)));
    }
    str_add(pool, &pages, INDEX_PAGE);
    str_add(pool, &pages, NULL);
    Press press = {.pool = pool, .course = course, .out = outdir_open(folder, pages.items)};
    if (!press.out) return status_of_cause(errno);
    for (size_t i = 0; i < lessons.count && !press.stopped; i++)
        write_lesson(&press, lessons.items[i], json_array_get(index, i + 1));
    write_page(&press, INDEX_PAGE, "Lessons", json_pack("{so}", "lessons", index));
    if (!outdir_close(press.out) || press.stopped) return STATUS_BROKEN;
    printf("Open %s\n", text_as(pool, disk_join(pool, folder, INDEX_PAGE), TEXT_LINE));
    return press.surprised ? STATUS_FAILED : STATUS_OK;
}
