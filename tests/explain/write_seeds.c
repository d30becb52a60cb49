/* write_seeds.c: the fuzzer's first inputs. Dumps of a real JVM are too large to mutate well. */
#include "tests/explain/dump_writer.h"

#include <sys/stat.h>

static void write_seed(const char *path, unsigned id_size) {
    enum { LIST = DUMP_FIRST_OBJECT, BYTES, FIRST_LINK, SECOND_LINK };
    DumpWriter dump = dump_begin(path, id_size, LIST);
    dump_array(&dump, LIST, (uint64_t[]){BYTES, 0, LIST, FIRST_LINK}, 4);
    dump_bytes(&dump, BYTES, 8);
    dump_instance(&dump, FIRST_LINK, SECOND_LINK);
    dump_instance(&dump, SECOND_LINK, BYTES);
    dump_jni_root(&dump, BYTES);
    dump_thread(&dump, SECOND_LINK);
    dump_end(&dump);
}

int main(void) {
    mkdir("seeds", 0777);
    write_seed("seeds/narrow.hprof", 4);
    write_seed("seeds/wide.hprof", 8);
    return 0;
}
