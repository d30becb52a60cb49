/* The case loader, from text to cases or messages. */
#include "harness/cases/case.h"
#include "harness/support/str.h"
#include "harness/support/units.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#define CASE "cases:\n- name: a\n  program: {main: A}\n"

static Pool pool;
static const char *messages;

static CaseFile *parse_bytes(const char *text, size_t length) {
    char *printed;
    size_t size;
    FILE *stream = open_memstream(&printed, &size);
    CaseFile *file =
        case_file_parse(&pool, "t.yaml", "/", (Bytes){pool_copy_bytes(&pool, text, length), length}, stream);
    fclose(stream);
    file->diag.stream = stderr;
    messages = pool_copy(&pool, printed);
    free(printed);
    return file;
}

static const Case *load(const char *text) {
    CaseFile *file = parse_bytes(text, strlen(text));
    assert_string_equal(messages, "");
    return file->cases.items;
}

static void assert_refused(const char *text, const char *message) {
    assert_true(parse_bytes(text, strlen(text))->diag.errors > 0);
    if (!strstr(messages, message)) fail_msg("wanted \"%s\" in:\n%s", message, messages);
}

static const char *repeat(const char *text, size_t times) {
    TextList copies = {0};
    while (times--) str_add(&pool, &copies, text);
    return text_join(&pool, copies, "");
}

static void a_mistake_is_shown_with_its_place_and_a_suggestion(void **state) {
    assert_refused(CASE "  expect:\n    error: OutOfMemoryError\n    region: metaspce\n", "metaspce");
    assert_string_equal(messages, "t.yaml:6:13: error: unknown region `metaspce`\n"
                                  "    6 |     region: metaspce\n"
                                  "      |             ^^^^^^^^\n"
                                  "help: did you mean `metaspace`?\n");
}

static void every_mistake_is_reported_once(void **state) {
    assert_refused("defaults: {timeout: soon, program: {main: A}}\ncases: [{name: a, gc: fast}, {name: b}]", "`fast`");
    assert_null(strstr(strstr(messages, "error: `soon`") + 1, "error: `soon`"));
}

static void bad_input_is_refused_with_its_cause(void **state) {
    static const char *const rows[][2] = {
        {"", "1:1: error: this file has no `cases`"},
        {"- name: a", "a case file must be a mapping"},
        {"cases:\n\t- name: a", "2:1: error: this line is indented with a tab"},
        {"cases: [\xFF]", "1:9: error: this is not text"},
        {"cases: [{name: a", "bad YAML"},
        {"cases: *missing", "has no anchor"},
        {"cases: &self [*self]", "has no anchor"},
        {"cases: [{name: a}]", "no `program`"},
        {"cases: [{program: {main: A}}]", "no `name`"},
        {"cases: [{name: a, program: {java: x, jasm: y}}]", "both `java` and `jasm`"},
        {"cases: [{name: a, program: {files: Absent.java}}]", "cannot read `Absent.java`"},
        {"cases: [{name: a, program: {main: -version}}]", "not the name of a class"},
        {"defaults: {gc: g1}\n---\n" CASE, "have no `cases`"},
        {CASE "  name: b", "4:3: error: repeated key `name`"},
        {CASE "- {name: a, program: {main: B}}", "repeated case name"},
        {CASE "  expects: {}", "did you mean `expect`?"},
        {CASE "  limits: {heap:16m}", "put a space after each `:`"},
        {CASE "  limits: {heap: 16}", "as in `16m`"},
        {CASE "  limits: {heap: -1m}", "not a possible size"},
        {CASE "  limits: {heap: 99999999999999g}", "not a possible size"},
        {CASE "  limits: {heap: 16 parsecs}", "not a possible size"},
        {CASE "  limits: {direct: 1.024}", "not a possible size"},
        {CASE "  limits: {heap: 8m, young: 9m}", "larger than `heap`"},
        {CASE "  timeout: 0", "not a possible time"},
        {CASE "  expect: {region: heap}", "none is expected"},
        {CASE "  expect: {error: NullPointerException}", "with `stderr` and `exit`"},
        {CASE "  expect:\n    stdout: # done", "`stdout` has no value"},
        {CASE "  expect:\n    stdout:\n    - size: 3", "put quotes around"},
        {CASE "  expect: {exit: 256}", "from 0 to 255"},
        {CASE "  faults: {exhaust: heap, fail: heap}", "exactly one of"},
        {CASE "  faults: {exhaust: heap, times: 2}", "`times` has no meaning"},
        {CASE "  faults: {exhaust: native}", "unknown region to exhaust"},
        {CASE "  faults: {fail: heap, at: {method: put}}", "not the name of a method"},
        {CASE "  faults: {fail: heap, at: {line: 12}}", "not a line of a file"},
        {CASE "  faults: {fail: heap, at: {method: A.b, call: 0}}", "`call` cannot be `0`"},
        {CASE "  requires: {java: new}", "no Java version matches"},
        {CASE "  requires: {vm: !zero }", "as a tag"},
        {CASE "  overrides: [{expect: {exit: 1}}]", "which VMs"},
        {CASE "  overrides: [{vm: openj9, expect: {exit: never}}]", "`exit` cannot be"},
        {CASE "  matrix: {gc: []}", "from 1 to 1000 variants"},
        {CASE "  known-failure: true", "needs a reason"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) assert_refused(rows[i][0], rows[i][1]);
}

static void sizes_and_words_may_be_spelled_many_ways(void **state) {
    const char *const *sizes =
        WORDS("16m", "16M", "16MB", "16 MiB", "16Mi", "'16mb'", "16384k", "16777216", "\"16777216\"", "0.015625g");
    for (; *sizes; sizes++)
        assert_int_equal(load(pool_format(&pool, CASE "  limits: {heap: %s}", *sizes))->limits[LIMIT_HEAP], 16 * MIB);
    const Case *c =
        load(CASE "  gc: G1GC\n  timeout: 2 min\n  flags: -Xint -Da='b c'\n"
                  "  expect: {error: java.lang.OutOfMemoryError, region: Heap, caught: 'True', stdout: null}");
    assert_string_equal(c->gc, "g1");
    assert_int_equal(c->timeout, 120);
    assert_string_equal(text_join(&pool, c->flags, "|"), "-Xint|-Da=b c");
    assert_string_equal(c->expect.error, "OutOfMemoryError");
    assert_string_equal(c->expect.region, "heap");
    assert_int_equal(c->expect.caught, true);
    assert_string_equal(c->expect.out.items[0], "null");
}

static void a_file_reads_the_same_however_it_was_saved(void **state) {
    static const char clean[] = "cases:\n- name: a\n  program:\n    java: |\n      one\n      two\n";
    const char *crlf = text_join(&pool, str_split(&pool, clean, "\n"), "\r\n");
    assert_string_equal(
        load(pool_format(&pool, "\xEF\xBB\xBF---\r\n%s\r\n...\r\n", crlf))->program.sources.items->node->text,
        "one\ntwo\n");
    char wide[2 * sizeof clean] = "\xFF\xFE";
    for (size_t i = 0; clean[i]; i++) wide[2 + 2 * i] = clean[i];
    assert_string_equal(parse_bytes(wide, sizeof wide)->cases.items->program.sources.items->node->text, "one\ntwo\n");
    assert_string_equal(messages, "");
}

static void defaults_merge_key_by_key_within_their_document(void **state) {
    const Case *c = load("x-small: &small {heap: 8m, stack: 1m}\n"
                         "defaults: {limits: {<<: *small, heap: 9m}, program: {java: x}, tags: old,\n"
                         "           expect: {error: OutOfMemoryError, region: heap}}\n"
                         "cases:\n"
                         "- {name: a, limits: {stack: ~, direct: 0}, tags: new}\n"
                         "- {name: b, program: {jasm: y}, expect: {error: none}}\n"
                         "---\n"
                         "cases: {name: c, program: {main: C}}\n");
    assert_int_equal(c[0].limits[LIMIT_HEAP], 9 * MIB);
    assert_int_equal(c[0].limits[LIMIT_STACK], CASE_UNSET);
    assert_int_equal(c[0].limits[LIMIT_DIRECT], 0);
    assert_string_equal(text_join(&pool, c[0].tags, " "), "new");
    assert_string_equal(c[0].expect.region, "heap");
    assert_int_equal(c[1].program.sources.count, 1);
    assert_null(c[1].expect.region);
    assert_int_equal(c[2].limits[LIMIT_HEAP], CASE_UNSET);
}

static void a_matrix_is_the_product_of_its_lists(void **state) {
    const Case *c =
        load(CASE "  flags: -ea\n  matrix: {gc: [serial, g1], limits: {heap: [8m, 9m]}, flags: [[], [-Xint, -Da]]}");
    assert_int_equal(c->file->cases.count, 8);
    assert_string_equal(c[0].name, "a [gc=serial, heap=8m, flags=none]");
    assert_string_equal(c[7].name, "a [gc=g1, heap=9m, flags=-Xint -Da]");
    assert_int_equal(c[7].limits[LIMIT_HEAP], 9 * MIB);
    assert_string_equal(text_join(&pool, c[7].flags, " "), "-ea -Xint -Da");
    assert_string_equal(load(CASE "  matrix: {limits: [{heap: 8m, young: 2m}]}")->name, "a [heap=8m, young=2m]");
}

static Platform hotspot(int java) {
    Platform platform = {.java = java, .gc = "serial"};
    str_add_words(&pool, &platform.vm_names, WORDS("hotspot", "stock"));
    return platform;
}

static void a_requirement_admits_the_versions_that_it_names(void **state) {
    static const char *const rows[][2] = {
        {"{java: 11}", "11 17 21"},      {"{java: 11+}", "11 17 21"},
        {"{java: '=11'}", "11"},         {"{java: '<17'}", "8 11"},
        {"{java: '> 11, <= 17'}", "17"}, {"{java: 1.8-11}", "8 11"},
        {"{java: [8, 17+]}", "8 17 21"}, {"{java: {min: 9, max: 17}}", "11 17"},
        {"{vm: builtin}", ""},           {"[zero, hotspot]", "8 11 17 21"},
        {"{vm: not hotspot}", ""},       {"{gc: [g1, serial], java: 21}", "21"},
    };
    static const int versions[] = {8, 11, 17, 21};
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        const Case *c = load(pool_format(&pool, CASE "  requires: %s", rows[i][0]));
        TextList admitted = {0};
        for (size_t v = 0; v < COUNT_OF(versions); v++) {
            Platform platform = hotspot(versions[v]);
            if (!condition_unmet(&pool, &c->requirement, &platform)) STR_ADDF(&pool, &admitted, "%d", versions[v]);
        }
        assert_string_equal(text_join(&pool, admitted, " "), rows[i][1]);
    }
}

static void each_form_of_override_applies_only_where_it_matches(void **state) {
    const char *const *forms =
        WORDS("[{when: {java: 11}, expect: {exit: 4}}]", "[{java: '<17', vm: hotspot, expect: {exit: 4}}]",
              "{java: 11, exit: 4}", "{hotspot: {java: 11, exit: 4}, zero: {exit: 5}}");
    Platform old = hotspot(11), current = hotspot(17);
    for (; *forms; forms++) {
        const Case *c = load(pool_format(&pool, CASE "  expect: {stdout: kept}\n  overrides: %s", *forms));
        assert_int_equal(case_for_platform(c, &old)->expect.exit, 4);
        assert_int_equal(case_for_platform(c, &old)->expect.out.count, 1);
        assert_int_equal(case_for_platform(c, &current)->expect.exit, CASE_UNSET);
    }
}

static void a_file_past_a_limit_is_refused(void **state) {
    assert_refused(repeat("[", 100000), "64 levels of nesting");
    const char *laughs = "x-0: &a0 [ha, ha]\n", *tower = "x-0: &a0 []\n";
    for (int i = 1; i < 70; i++) {
        laughs = pool_format(&pool, "%sx-%d: &a%d [*a%d, *a%d]\n", laughs, i, i, i - 1, i - 1);
        tower = pool_format(&pool, "%sx-%d: &a%d [*a%d]\n", tower, i, i, i - 1);
    }
    assert_refused(laughs, "2000000 values");
    assert_refused(tower, "64 levels of nesting");
    assert_refused(pool_format(&pool, "x-a: &a %s\nx-b: [%s]", repeat("x", 100000), repeat("*a,", 3000)),
                   "256 MiB of text");
    const char *many = repeat("1m,", 40);
    assert_refused(pool_format(&pool, CASE "  matrix: {heap: [%s], stack: [%s]}", many, many), "1000 variants");
    assert_refused(pool_format(&pool, "x-a: [%s]", repeat("&a a,", 50001)), "50000 anchors");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_mistake_is_shown_with_its_place_and_a_suggestion),
        cmocka_unit_test(every_mistake_is_reported_once),
        cmocka_unit_test(bad_input_is_refused_with_its_cause),
        cmocka_unit_test(sizes_and_words_may_be_spelled_many_ways),
        cmocka_unit_test(a_file_reads_the_same_however_it_was_saved),
        cmocka_unit_test(defaults_merge_key_by_key_within_their_document),
        cmocka_unit_test(a_matrix_is_the_product_of_its_lists),
        cmocka_unit_test(a_requirement_admits_the_versions_that_it_names),
        cmocka_unit_test(each_form_of_override_applies_only_where_it_matches),
        cmocka_unit_test(a_file_past_a_limit_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
