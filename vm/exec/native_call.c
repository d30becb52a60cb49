#include "vm/exec/native_call.h"

#include "vm/classfile/descriptor.h"
#include "vm/core/hooks.h"

#include <ffi.h>

/* The ABI fills the registers for words and those for floating-point numbers each in their own order. A function whose
 * arguments all fit needs no libffi, which costs fifty times as much as the call. */
enum { REGISTER_WORDS = 6, REGISTER_FLOATS = 4 };
#define WORD_PARAMETERS uint64_t, uint64_t, uint64_t, uint64_t, uint64_t, uint64_t
#define SIX_WORDS(w) (w)[0].bits, (w)[1].bits, (w)[2].bits, (w)[3].bits, (w)[4].bits, (w)[5].bits
typedef uint64_t (*WordFunction)(WORD_PARAMETERS);
typedef double (*FloatingFunction)(WORD_PARAMETERS, double, double, double, double);

typedef enum { CALL_WITH_WORDS, CALL_FOR_FLOAT, CALL_THROUGH_LIBFFI } CallKind;

typedef struct {
    ffi_cif interface;
    uint32_t count; /* of C arguments; 0 until the first call */
    CallKind kind;
    ffi_type *types[];
} NativeSignature;

static uint32_t c_argument_count(const Method *method) { return method->argument_count + 1 + method_is_static(method); }

size_t native_signature_bytes(const Method *method) {
    return sizeof(NativeSignature) + c_argument_count(method) * sizeof(ffi_type *);
}

static ffi_type *ffi_type_of(char type) {
    switch (type) {
    case 'L': return &ffi_type_pointer;
    case 'J': return &ffi_type_sint64;
    case 'F': return &ffi_type_float;
    case 'D': return &ffi_type_double;
    default: return &ffi_type_sint32;
    }
}

static bool is_floating(char type) { return type == 'F' || type == 'D'; }

static void describe(NativeSignature *signature, const Method *method) {
    signature->types[0] = signature->types[1] = &ffi_type_pointer;
    signature->count = 2;
    uint32_t floats = 0;
    for (const char *p = method->descriptor->text + 1; *p != ')'; p = descriptor_skip(p)) {
        signature->types[signature->count++] = ffi_type_of(descriptor_type(p));
        floats += is_floating(*p);
    }
    bool fits = signature->count - floats <= REGISTER_WORDS && floats <= REGISTER_FLOATS;
    signature->kind = fits && is_floating(method->result_type) ? CALL_FOR_FLOAT
                      : fits && !floats                        ? CALL_WITH_WORDS
                                                               : CALL_THROUGH_LIBFFI;
    if (ffi_prep_cif(&signature->interface, FFI_DEFAULT_ABI, signature->count, ffi_type_of(method->result_type),
                     signature->types) != FFI_OK)
        fatal("libffi refused %s%s", method->name->text, method->descriptor->text);
}

/* A float lies in the low half of its register, as it does in a Value. */
static Value call_for_float(const NativeSignature *signature, FloatingFunction function, const Value *arguments) {
    Value words[REGISTER_WORDS] = {0}, floats[REGISTER_FLOATS] = {0}, *word = words, *number = floats;
    for (uint32_t i = 0; i < signature->count; i++) {
        bool floating = signature->types[i] == &ffi_type_double || signature->types[i] == &ffi_type_float;
        *(floating ? number++ : word++) = arguments[i];
    }
    return (Value){.d = function(SIX_WORDS(words), floats[0].d, floats[1].d, floats[2].d, floats[3].d)};
}

static Value call_function(NativeSignature *signature, void *function, Value *words) {
    if (signature->kind == CALL_WITH_WORDS) return (Value){.bits = ((WordFunction)function)(SIX_WORDS(words))};
    if (signature->kind == CALL_FOR_FLOAT) return call_for_float(signature, function, words);
    void *addresses[signature->count];
    for (uint32_t i = 0; i < signature->count; i++) addresses[i] = &words[i];
    Value result = {0};
    ffi_call(&signature->interface, FFI_FN(function), &result, addresses);
    return result;
}

/* C leaves the bits above a narrow result undefined. */
static Value java_result(Value raw, char type) {
    switch (type) {
    case 'L': return REF_VALUE(handle_get((Handle)raw.l));
    case 'Z': return INT_VALUE((uint8_t)raw.i != 0);
    case 'B': return INT_VALUE((int8_t)raw.i);
    case 'C': return INT_VALUE((uint16_t)raw.i);
    case 'S': return INT_VALUE((int16_t)raw.i);
    default: return raw;
    }
}

bool native_call(Thread *t, void *signature_memory, Value *result) {
    NativeSignature *signature = signature_memory;
    Method *method = frame_method(t->frame);
    if (unlikely(!signature->count)) describe(signature, method);
    if (unlikely(!method->native_function) && !(method->native_function = upcalls.find_native(t, method))) return false;

    HANDLE_SCOPE(t);
    Value words[MAX(signature->count, REGISTER_WORDS)];
    const Value *argument = t->frame->registers;
    words[0].bits = (uintptr_t)t;
    for (uint32_t i = 1; i < signature->count; i++) {
        words[i] = i == 1 && method_is_static(method) ? REF_VALUE(class_mirror(method->owner)) : *argument++;
        if (signature->types[i] == &ffi_type_pointer) words[i].bits = (uintptr_t)handle_new(t, words[i].l);
    }
    Value raw = call_function(signature, method->native_function, words);
    if (t->exception) return false;
    *result = java_result(raw, method->result_type);
    return true;
}
