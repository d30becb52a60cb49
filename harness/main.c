/* main.c: chooses the command. */
#include "harness/commands/command.h"
#include "harness/support/str.h"

#include <fcntl.h>
#include <jansson.h>
#include <malloc.h>
#include <signal.h>
#include <sys/stat.h>
#include <unistd.h>

#define AS_ADDRESS(name) &command_##name,
#define AS_NAME(name) #name,
static const Command *const commands[] = {COMMANDS(AS_ADDRESS)};
static const char *const names[] = {COMMANDS(AS_NAME) NULL};

static void show_help(FILE *stream) {
    fputs("Usage: spillway COMMAND [ARGUMENT]...\n"
          "Make a JVM run out of each kind of memory, and prove that the right error arose in the right region.\n"
          "\nCommands:\n",
          stream);
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        fprintf(stream, "  %-9s %s\n", commands[i]->name, commands[i]->summary);
    fputs("\nExamples:\n"
          "  spillway init && spillway run cases.yaml\n"
          "  spillway run cases.yaml --vm builtin --vm java\n"
          "\nExit status: 0 nothing failed; 1 a case failed; 2 bad input, or nothing was run; 3 Spillway is broken.\n"
          "`spillway COMMAND --help` tells more, and `spillway --version` gives the version.\n",
          stream);
}

static Status dispatch(int count, char **words) {
    int index = str_index(words[0], names);
    if (index >= 0) return command_invoke(commands[index], count, words);
    if (str_equal(words[0], "help") && count > 1) return dispatch(2, (char *[]){words[1], "--help", NULL});
    if (str_index(words[0], WORDS("help", "--help", "-h")) >= 0) {
        show_help(stdout);
        return STATUS_OK;
    }
    if (str_index(words[0], WORDS("version", "--version", "-V")) >= 0) {
        puts("spillway " SPILLWAY_VERSION);
        return STATUS_OK;
    }
    const char *nearest = str_nearest(words[0], names);
    if (nearest)
        return status_report(STATUS_BAD_INPUT, "unknown command `%s`\nhelp: did you mean `%s`?", words[0], nearest);
    return status_report(STATUS_BAD_INPUT, "unknown command `%s`\nhelp: `spillway --help` lists them", words[0]);
}

/* A file that we open must not become a standard stream that the caller left closed. */
static void occupy_standard_streams(void) {
    int fd;
    while ((fd = open("/dev/null", O_RDWR)) >= 0 && fd <= STDERR_FILENO) continue;
    close(fd);
}

/* Jansson would otherwise leave a part out of a plan or a report, and say nothing. */
static void *allocate_or_exit(size_t bytes) { return pool_require(malloc(bytes)); }

/* A reader that has left, such as `head`, wanted no more; output lost in any other way is a failure. */
static Status check_output(Status status) {
    struct stat out;
    if (fflush(stdout) == 0 && !ferror(stdout)) return status;
    if (fstat(STDOUT_FILENO, &out) == 0 && (S_ISFIFO(out.st_mode) || S_ISSOCK(out.st_mode))) return status;
    return status_report(STATUS_BROKEN, "cannot write the standard output; its disk may be full");
}

int main(int argc, char **argv) {
    mallopt(M_MXFAST, 0); /* with fast bins, freeing large JSON trees takes a quarter of a merge */
    json_set_alloc_funcs(allocate_or_exit, free);
    signal(SIGXFSZ, SIG_IGN); /* a file past its limit is then an error to report */
    occupy_standard_streams();
    if (argc < 2) {
        show_help(stderr);
        return STATUS_BAD_INPUT;
    }
    return check_output(dispatch(argc - 1, argv + 1));
}
