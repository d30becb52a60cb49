#include "vm/tools/map/map_code.h"

#include "vm/base/text_stream.h"
#include "vm/classfile/bytecode.h"
#include "vm/tools/json_text.h"
#include "vm/tools/trace/trace_text.h"

enum { MOST_BYTECODES = 120, MOST_CONSTANTS = 40 };

static void put_bytecodes(FILE *out, const Method *method) {
    CodeAttribute code = method_bytecode(method);
    JsonList list = json_list_open(out, "code");
    Bytecode instruction;
    for (uint32_t bci = 0;
         bci < code.length && list.count < MOST_BYTECODES && bytecode_decode(&code, bci, &instruction);
         bci += instruction.length) {
        AUTO_FREE char *text = trace_text_instruction(method, bci);
        fprintf(json_list_next(&list), "{\"pc\":%u,\"text\":", bci);
        json_text_put(out, text);
        fputc('}', out);
    }
    fputs("],", out);
}

/* Those that are resolved on first use. */
static void put_constants(FILE *out, const Class *klass) {
    static const char *const kinds[] = {"class", "string", "field", "method", "method"};
    JsonList list = json_list_open(out, "constants");
    for (uint16_t index = 1; index < klass->file.constant_count && list.count < MOST_CONSTANTS; index++) {
        ConstantTag tag = classfile_tag(&klass->file, index);
        if (tag < CONSTANT_CLASS || tag > CONSTANT_INTERFACE_METHOD) continue;
        TextStream stream;
        trace_text_constant(text_stream_open(&stream), &klass->file, index);
        AUTO_FREE char *text = text_stream_close(&stream);
        fprintf(json_list_next(&list), "{\"index\":%u,\"kind\":\"%s\",\"resolved\":%d,\"text\":", index,
                kinds[tag - CONSTANT_CLASS], klass->constants[index] != 0);
        json_text_put(out, text);
        fputc('}', out);
    }
    fputs("],", out);
}

void map_code_put(FILE *out, const Method *method) {
    put_bytecodes(out, method);
    put_constants(out, method->owner);
}
