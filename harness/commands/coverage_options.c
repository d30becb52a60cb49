#include "harness/commands/coverage_options.h"

#include "harness/support/str.h"

bool coverage_options_read_floor(const Arguments *arguments, CoverageFloor *floor) {
    const char *problem = coverage_parse_floor(floor, command_value(arguments, "fail-under", "0"));
    if (problem) command_misuse(arguments->command, "--fail-under: %s", problem);
    return !problem;
}

bool coverage_options_read(const Arguments *arguments, RunOptions *run) {
    TextList paths = command_values(arguments, "source-path");
    FOR_EACH (path, paths) str_add_all(arguments->pool, &run->source_path, str_split(arguments->pool, *path, ":"));
    FOR_EACH (root, run->source_path) {
        if (disk_is_folder(*root)) continue;
        command_misuse(arguments->command, "--source-path: `%s` is not a folder", *root);
        return false;
    }
    run->coverage =
        paths.count || command_values(arguments, "coverage").count || command_values(arguments, "fail-under").count;
    return coverage_options_read_floor(arguments, &run->floor);
}
